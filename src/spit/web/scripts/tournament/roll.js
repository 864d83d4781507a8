// The list of players, which is the standings once the tournament has begun.
import { make, setAttribute, setText } from "../dom.js";
import { say, written } from "../words.js";
import { faceOf, makeFace, nameIn } from "./people.js";
/** @import { Row } from "../protocol.js" */

/** What a player is doing is said only where it explains why they are not playing. */
const SAID = ["resting", "missing", "away", "left"];

/**
 * A row keeps its elements, so that a tap or the focus outlasts a change of the standings.
 * @param {HTMLElement} list
 * @param {Row[]} rows
 * @param {object} [as]
 * @param {number} [as.mine] the number of the player who looks at it
 * @param {boolean} [as.isEditable]
 * @param {boolean} [as.isOver]
 */
export function drawRoll(list, rows, { mine, isEditable = false, isOver = false } = {}) {
  const known = new Map([...list.children].map((item) => [item.getAttribute("data-number"), item]));
  rows.forEach((row, at) => {
    const item = known.get(String(row.number)) ?? makeItem(row);
    if (list.children[at] !== item) list.insertBefore(item, list.children[at] ?? null);
    const [place, face, name, doing, sheet, points] = item.firstElementChild?.children ?? [];
    setAttribute(item, "aria-current", row.number === mine ? "true" : null);
    setAttribute(item, "data-doing", row.doing);
    setAttribute(/** @type {Element} */ (face.querySelector("use")), "href", faceOf(row));
    setText(place, written(row.place));
    setText(name, nameIn(row));
    const notes = [
      row.bot && say("online.bot"),
      !isOver && SAID.includes(row.doing) && say(`tournament.doing.${row.doing}`),
    ];
    setText(doing, notes.filter(Boolean).join(" · "));
    setText(sheet, row.sheet.join(" "));
    setText(points, written(row.points));
    const button = /** @type {HTMLButtonElement} */ (item.firstElementChild);
    button.disabled = !(isEditable ? row.name : row.game);
  });
  while (list.children.length > rows.length) list.lastElementChild?.remove();
}

/** @param {Row} row */
function makeItem(row) {
  const sheet = make("span", "sheet-of-points");
  sheet.setAttribute("aria-hidden", "true");
  const parts = [make("b", "rank"), makeFace(row), make("bdi", ""), make("small", ""), sheet];
  const item = make("li", "", make("button", "", ...parts, make("b", "points")));
  item.dataset.number = String(row.number);
  return item;
}
