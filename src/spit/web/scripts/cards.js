// The same drawing as the card macro in templates/parts/draw.html.
import { make, makeSvg } from "./dom.js";

/** @param {string | null} card `null` draws the back. */
export function drawCard(card) {
  const picture = makeSvg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  /** @type {(id: string, transform?: string) => void} */
  const use = (id, transform) => picture.append(makeSvg("use", { href: `#${id}`, ...(transform && { transform }) }));
  if (card === null) {
    use("back");
    return make("span", "card back", picture);
  }
  const [rank, suit] = card;
  use("blank");
  use(`rank-${rank}`);
  use(`suit-${suit}`, "translate(67 11) scale(.25)");
  if ("JQK".includes(rank)) use(`court-${rank}`);
  else use(`suit-${suit}`, "translate(30 73) scale(.57)");
  return make("span", `card suit-${suit}`, picture);
}
