// The elements in which cards lie.
import { find, findAll } from "../dom.js";
import { settings } from "../settings.js";

/** @typedef {ReturnType<typeof side>} Side */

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

/**
 * @param {number} seat
 * @param {number} mySeat
 */
export function sideOf(seat, mySeat) {
  return seat === mySeat ? mine : theirs;
}

/** @param {number} count */
export function layOutStacks(count) {
  if (board.dataset.stacks === String(count)) return;
  board.dataset.stacks = String(count);
  for (const { stacks } of [mine, theirs])
    stacks.forEach((place, index) => (place.hidden = index >= count));
}

export function stackCount() {
  return Number(board.dataset.stacks);
}

/**
 * Turns a stack's number into its place from the left, and back.
 * @param {number} index
 * @param {Side} [row]
 */
export function fromLeft(index, row = mine) {
  const isMirrored = settings.leftHanded !== (row === theirs);
  return isMirrored && index < stackCount() ? stackCount() - 1 - index : index;
}

/** @param {Element} element */
export function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}
