// Makes the element for one card. The card macro in templates/parts/draw.html draws the same.
import { make, makeSvg } from "../dom.js";
import { isJoker } from "../engine/rules/cards.js";

// Where the shapes of templates/parts/card-art.svg go on a card of 100 by 140.
const CORNER = "translate(67 11) scale(.25)";
const FIGURE = "translate(30 73) scale(.57)";
const TURNED = "rotate(180 50 70)";

/**
 * @param {string | null} card null for the back
 * @param {boolean} [readsBothWays] adds an upside-down index, for a player across the table
 */
export function makeCard(card, readsBothWays = false) {
  const picture = makeSvg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  /** @type {(id: string, more?: Record<string, string>) => void} */
  const use = (id, more) => picture.append(makeSvg("use", { href: `#${id}`, ...more }));
  if (card === null) {
    use("back");
    return make("span", "card back", picture);
  }
  const [rank, suit] = card;
  use("blank");
  use(`rank-${rank}`);
  if (!isJoker(card)) use(`suit-${suit}`, { transform: CORNER });
  if ("JQKX".includes(rank)) use(`court-${rank}`, { class: "figure" });
  else use(`suit-${suit}`, { class: "figure", transform: FIGURE });
  if (readsBothWays) {
    use("divider", { class: "foot" });
    use(`rank-${rank}`, { class: "foot", transform: TURNED });
    if ("69".includes(rank)) {
      use("underline", { class: "underline" });
      use("underline", { class: "foot", transform: TURNED });
    }
    if (!isJoker(card)) use(`suit-${suit}`, { class: "foot", transform: `${TURNED} ${CORNER}` });
  }
  return make("span", `card suit-${suit}`, picture);
}
