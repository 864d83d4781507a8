// The characters who play for the computer: their names and their faces.
import { find, make, makeSvg, setAttribute } from "./dom.js";
import { LOWEST, RIVALS } from "./engine/constants.js";
import { say } from "./words.js";

/** @param {number} level */
export function rivalAt(level) {
  return RIVALS[(Math.round(level) - LOWEST) >> 1];
}

/** @param {number} level */
export function rivalName(level) {
  return say(`rival.${rivalAt(level)}`);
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
