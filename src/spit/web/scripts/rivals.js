// The characters who play for the computer: their names, faces and lines.
import { find, make, makeSvg, setAttribute } from "./dom.js";
import { LOWEST, RIVALS } from "./engine/constants.js";
import { say } from "./words.js";

/** How many lines a rival has for each moment. */
const LINES = 2;

/** @param {number} level */
export function rivalAt(level) {
  return RIVALS[(Math.round(level) - LOWEST) >> 1];
}

/** @param {number} level */
export function rivalName(level) {
  return say(`rival.${rivalAt(level)}`);
}

/**
 * Which line the rival says, such as "nawab.2". It ends the key of a message in rival-lines.json,
 * where a moment's "won" and "lost" are the rival's.
 * @param {number} level
 * @param {number} seed the same number gives the same line, and the next number another
 */
export function lineOf(level, seed) {
  return `${rivalAt(level)}.${(Math.abs(Math.trunc(seed)) % LINES) + 1}`;
}

/**
 * Has a face show the rival who holds this level. The class "beaten" gives the beaten look.
 * @param {HTMLElement} face
 * @param {number} level
 */
export function showRival(face, level) {
  const picture = new URL(`../pictures/rival-${rivalAt(level)}.svg#face`, import.meta.url);
  face.classList.add("rival");
  setAttribute(find("use", face), "href", picture.href);
  return face;
}

/**
 * A new face. The rival macro in templates/parts/draw.html draws the same.
 * @param {number} level
 */
export function makeRival(level) {
  const picture = makeSvg("svg", { "aria-hidden": "true" });
  picture.append(makeSvg("use", {}));
  return showRival(make("span", "face", picture), level);
}
