// A tournament's players, as the lists, the bracket and the podium all show them.
import { table } from "../board/places.js";
import { make, makeSvg } from "../dom.js";
import { say } from "../words.js";
/** @import { Row } from "../protocol.js" */
/** @import { Entry } from "./entry.js" */

/** @param {Row | undefined} row */
export function nameIn(row) {
  return row?.name ?? say("tournament.somebody");
}

/** @param {Row} row */
export function faceOf({ face }) {
  return `${table.dataset.faces}#${face}`;
}

/** @param {Row} row */
export function makeFace(row) {
  const picture = makeSvg("svg", { "aria-hidden": "true" });
  picture.append(makeSvg("use", { href: faceOf(row) }));
  return make("span", "face", picture);
}

/**
 * Such as "Place 3 of 28 · 8 points". It is empty until the player has played.
 * @param {Entry} entry
 */
export function placeInWords({ row, standings }) {
  if (!row || !standings || !(row.games || standings.stage === "over")) return "";
  const isKnockout = standings.terms.format === "knockout";
  const place = say("tournament.place", { place: row.place, count: standings.count });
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
