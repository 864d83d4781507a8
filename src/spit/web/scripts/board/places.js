// The elements in which cards lie, and where they are on the screen.
import { find, findAll } from "../dom.js";
import { settings } from "../settings.js";

/** @typedef {ReturnType<typeof side>} Side One player's half of the board. */
/** @typedef {{x: number, y: number, width: number}} Spot An element's centre and width. */

/** @param {"mine" | "theirs"} name */
function side(name) {
  const root = find(`[data-side="${name}"]`);
  return { root, stacks: findAll("[data-stack]", root), deck: find("[data-deck]", root) };
}

export const table = find("#table");
export const board = find("#board");
export const piles = findAll("[data-pile]");
export const sideStacks = findAll("[data-side-stack]");
export const mine = side("mine");
export const theirs = side("theirs");
export const sides = { mine, theirs };

/**
 * The element that holds a place's cards.
 * @param {HTMLElement} place
 */
export function cardsIn(place) {
  return /** @type {HTMLElement} */ (place.firstElementChild);
}

/**
 * The half on which a seat is drawn.
 * @param {number} seat
 * @param {number} mySeat
 */
export function sideOf(seat, mySeat) {
  return seat === mySeat ? mine : theirs;
}

/**
 * Shows this many stacks on each side.
 * @param {number} count
 */
export function layOutStacks(count) {
  if (board.dataset.stacks === String(count)) return;
  board.dataset.stacks = String(count);
  for (const { stacks } of [mine, theirs]) {
    stacks.forEach((place, index) => (place.hidden = index >= count));
  }
}

/**
 * Turns a stack's number into its place from the left, or the reverse. The far row runs from right
 * to left, and a left-handed table mirrors both rows.
 * @param {number} index
 * @param {number} count how many stacks a row has
 * @param {Side} [row]
 */
export function fromLeft(index, count, row = mine) {
  const isMirrored = settings.leftHanded !== (row === theirs);
  return isMirrored && index < count ? count - 1 - index : index;
}

/**
 * @param {Element} element
 * @returns {Spot}
 */
export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}
