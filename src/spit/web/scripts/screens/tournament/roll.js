// A tournament's players: their names, faces and places, and the list that becomes the standings.
import { make, makeSvg, setAttribute, setText } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { say, written } from "../../words.js";
import { scoresOf } from "./progress.js";
/** @import { Row, Standings } from "../../protocol.js" */
/** @import { Entry } from "./entry.js" */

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
    setText(doing, notesOn(row, { isOver }));
    setText(sheet, scoresInWords(row, row.sheet.length));
    setText(points, written(row.points));
    const button = /** @type {HTMLButtonElement} */ (item.firstElementChild);
    setAttribute(button, "data-opens", isEditable ? `player ${row.number}` : null);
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

/**
 * That they are a bot, and why they are not playing.
 * @param {Row} row
 */
export function notesOn({ bot, doing }, { isOver = false } = {}) {
  const notes = [
    bot && say("online.bot"),
    !isOver && SAID.includes(doing) && say(`tournament.doing.${doing}`),
  ];
  return notes.filter(Boolean).join(" · ");
}

/**
 * Such as "12 + 2 0 2 4", where 12 is all that came before. It adds up to the player's points.
 * @param {Row} row
 * @param {number} most
 */
export function scoresInWords(row, most) {
  const { earlier, latest } = scoresOf(row, most);
  return [...(earlier ? [written(earlier), "+"] : []), ...latest].join(" ");
}

/** @param {Row | undefined} row */
export function nameIn(row) {
  return row?.name ?? say("tournament.somebody");
}

/** @param {{face: string}} row */
export function faceOf({ face }) {
  return `${FACES}#${face}`;
}

/** @param {{face: string}} row */
export function makeFace(row) {
  const picture = makeSvg("svg", { "aria-hidden": "true" });
  picture.append(makeSvg("use", { href: faceOf(row) }));
  return make("span", "face", picture);
}

/** @param {Standings} standings */
export function hasNoWinner({ stage, winner }) {
  return stage === "over" && winner === null;
}

/**
 * Such as "Place 3 of 28 · 8 points". It is empty until the player has played.
 * @param {Entry} entry
 */
export function placeInWords({ row, standings }) {
  if (!row || !standings || !(row.games || standings.stage === "over")) return "";
  const isKnockout = standings.terms.format === "knockout";
  const place = say("tournament.place", { place: row.place, count: standings.count });
  if (isKnockout && hasNoWinner(standings) && row.place === 1) return say("tournament.still_in");
  if (isKnockout) return row.doing === "done" ? place : say("tournament.through");
  return `${place} · ${say("tournament.points", { count: row.points })}`;
}

/**
 * The game between the best placed players, if any is in play.
 * @param {Entry} entry
 */
export function topGame({ standings }) {
  return standings?.players.find(({ game }) => game)?.game ?? null;
}
