// The cards that each player holds between rounds, with the piles counted into them.
import { find, findAll, make, setText } from "../dom.js";
import { cardsHeld } from "../engine/rules/view.js";
import { say, written } from "../words.js";
import { GATHER_MS, skippably } from "./effects.js";
import { isStill } from "./motion.js";
import { board } from "./places.js";
/** @import { Scene } from "./scene.js" */

const COUNT_UP = /** @type {const} */ ({ duration: 900, delay: GATHER_MS, fill: "backwards" });

const tally = find("#tally");
/** What the tally shows, so that an unchanged one goes on counting. It is "" while hidden. */
let drawn = "";

/** @param {Scene | null} scene null hides the tally */
export function drawTally(scene) {
  const rows = scene ? rowsOf(scene) : [];
  const signature = scene ? JSON.stringify(rows) : "";
  if (signature === drawn) return;
  drawn = signature;
  tally.hidden = !scene;
  board.classList.toggle("tallying", Boolean(scene));
  tally.replaceChildren(
    ...rows.map(({ whose, name, held, taken, all }) => {
      const bar = make("u", "");
      bar.style.width = `${(100 * held) / all}%`;
      const gain = make("small", "", taken ? sumOf(held - taken, taken) : "");
      const figures = [gain, make("b", "", written(held)), make("i", "", bar)];
      return make("div", whose, make("bdi", "", name), ...figures);
    }),
  );
}

/**
 * Counts each total up by the pile that was taken, once the piles have gone.
 * @param {Scene} scene
 */
export function showCount(scene) {
  if (isStill() || !drawn) return;
  const rows = rowsOf(scene);
  skippably(tally.animate({ opacity: [0, 0, 0, 1] }, GATHER_MS));
  findAll("div", tally).forEach((row, index) => {
    const { held, taken } = rows[index];
    const frames = { transform: [`scaleX(${1 - taken / held})`, "none"] };
    const { effect } = skippably(find("u", row).animate(frames, COUNT_UP));
    const step = () => {
      const progress = effect?.getComputedTiming().progress ?? 1;
      const counted = Math.round(taken * progress);
      if (taken) setText(find("small", row), sumOf(held - taken, counted));
      setText(find("b", row), written(held - taken + counted));
      if (progress < 1) requestAnimationFrame(step);
    };
    step();
  });
}

/**
 * @param {number} kept
 * @param {number} taken
 */
function sumOf(kept, taken) {
  return say("table.taken", { kept, taken });
}

/** @param {Scene} scene */
function rowsOf({ view, seat, names, taken }) {
  return [1 - seat, seat].map((owner) => ({
    whose: owner === seat ? "mine" : "theirs",
    name: names[owner],
    held: cardsHeld(view, owner),
    taken: taken?.[owner] ?? 0,
    all: cardsHeld(view, 0) + cardsHeld(view, 1),
  }));
}
