// The piles at the end of a round: tilted, so that their thickness can be judged by eye.
import { make } from "../dom.js";
import { cardsIn, piles } from "./places.js";
/** @import { PileView } from "../protocol.js" */

/** The layers come from a pile's rough thickness, so they are no count of its cards. */
const LAYERS_PER_THICKNESS = 2;
/** In card widths: how high a layer is, and the most that a whole pile may be. */
const LAYER = 0.05;
const TALLEST = 0.6;

let areShown = false;

/** @param {PileView[] | null} shown null lays the piles flat again */
export function drawHeaps(shown) {
  if (!shown && !areShown) return;
  areShown = Boolean(shown);
  const counts = shown?.map(({ thickness }) => thickness * LAYERS_PER_THICKNESS) ?? [0, 0];
  const step = Math.min(LAYER, TALLEST / Math.max(...counts));
  piles.forEach((pile, index) => {
    const count = counts[index];
    const old = pile.querySelector(".layers");
    pile.classList.toggle("heap", areShown);
    pile.style.setProperty("--rise", String(count * step));
    if (old?.childElementCount === count) return;
    old?.remove();
    const layers = Array.from({ length: count }, (_, layer) => {
      const part = make("i", "");
      part.style.setProperty("--sunk", String(1 - layer / count));
      part.style.setProperty("--askew", `${3 * Math.sin(layer * layer + index)}deg`);
      return part;
    });
    if (count) cardsIn(pile).append(make("span", "layers", ...layers));
  });
}
