// Makes the element for one card. The card macro in templates/parts/draw.html draws the same.
import { make, makeSvg } from "../dom.js";
import { isJoker } from "../engine/rules/cards.js";
import { settings } from "../settings.js";

/** @typedef {(id: string, transform?: string, kind?: string) => void} Draw Adds a shape. */

/** Where each pack puts the index's shapes, from templates/parts/card-art.svg, on 100 by 140. */
const BOLD = { rank: "", suit: "translate(67 11) scale(.25)" };
const TRADITIONAL = { rank: "translate(0 -2) scale(.76 1)", suit: "translate(13 72) scale(.18)" };
const FIGURE = "translate(30 73) scale(.57)";
const TURNED = "rotate(180 50 70)";

/**
 * A number card's pips, as the rows of those that lie in pairs and of those in the middle. The rows
 * run from -6 to 6, and the pips below 0 stand upright.
 * @type {Record<string, number[][]>}
 */
// prettier-ignore
const PIPS = {
  2: [[], [-6, 6]], 3: [[], [-6, 0, 6]], 4: [[-6, 6], []], 5: [[-6, 6], [0]], 6: [[-6, 0, 6], []],
  7: [[-6, 0, 6], [-3]], 8: [[-6, 0, 6], [-3, 3]], 9: [[-6, -2, 2, 6], [0]],
  T: [[-6, -2, 2, 6], [-4, 4]],
};

/**
 * @param {string | null} card null for the back
 * @param {boolean} [readsBothWays] adds an upside-down index, for a player across the table
 */
export function makeCard(card, readsBothWays = false) {
  const picture = makeSvg("svg", { viewBox: "0 0 100 140", "aria-hidden": "true" });
  /** @type {Draw} */
  const draw = (id, transform, kind) => {
    const more = { ...(transform && { transform }), ...(kind && { class: kind }) };
    picture.append(makeSvg("use", { href: `#${id}`, ...more }));
  };
  if (card === null) {
    draw("back");
    return make("span", "card back", picture);
  }
  const [rank, suit] = card;
  const index = settings.traditionalPack && !isJoker(card) ? TRADITIONAL : BOLD;
  draw("blank");
  draw(`rank-${rank}`, index.rank);
  if (!isJoker(card)) draw(`suit-${suit}`, index.suit);
  if (index === TRADITIONAL) drawTraditionalFigure(draw, card);
  else if ("JQKX".includes(rank)) draw(`court-${rank}`, "", "figure");
  else draw(`suit-${suit}`, FIGURE, "figure");
  if (readsBothWays) {
    if (index === BOLD) draw("divider", "", "foot");
    draw(`rank-${rank}`, `${TURNED} ${index.rank}`, "foot");
    if ("69".includes(rank)) {
      draw("underline", index.rank, "underline");
      draw("underline", `${TURNED} ${index.rank}`, "foot");
    }
    if (!isJoker(card)) draw(`suit-${suit}`, `${TURNED} ${index.suit}`, "foot");
  }
  return make("span", `card suit-${suit}`, picture);
}

/**
 * The pips, or a court card's two heads. They lie beside the index, which keeps its full height.
 * @param {Draw} draw
 * @param {string} card
 */
function drawTraditionalFigure(draw, [rank, suit]) {
  /** @type {(x: number, row: number, size: number) => void} */
  const pip = (x, row, size) => {
    const placed = `translate(${x} ${70 + row * 8.4}) scale(${row > 0 ? -size : size})`;
    draw(`suit-${suit}`, `${placed} translate(-50 -50)`, "figure");
  };
  if (rank === "A") return pip(66, 0, 0.52);
  if (rank in PIPS) {
    const [paired, middle] = PIPS[rank];
    const size = paired.length > 3 ? 0.185 : paired.length ? 0.215 : 0.27;
    for (const row of paired) for (const x of [59, 84]) pip(x, row, size);
    return middle.forEach((row) => pip(71.5, row, size));
  }
  draw("frame", "", "figure");
  for (const size of [0.74, -0.74]) {
    draw(`court-${rank}`, `translate(71.5 70) scale(${size}) translate(-58 -130)`, "figure");
  }
}
