// Which moves are legal. The table has the last word; a test holds this file to the Python rules.
import { RANKS, isJoker, isRed } from "./cards.js";
import { sizeOf, topOf } from "./view.js";
/** @import { Rules, View } from "./view.js" */

/** @typedef {{from: number, to: number}} Shift A card moved between two stacks. */

/**
 * Whether `card` may be played on a pile that shows `top`.
 * @param {Rules} rules
 * @param {string} card
 * @param {string | null} top
 */
export function fits({ fitting }, card, top) {
  if (!top) return false;
  if (isJoker(card) || isJoker(top)) return true;
  if (fitting.other_colour_only && isRed(card) === isRed(top)) return false;
  const distance = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  if (distance === RANKS.length - 1) return fitting.king_joins_ace;
  return distance === 1 || (distance === 0 && fitting.own_rank);
}

/**
 * The piles on which `card` may be played.
 * @param {View} view
 * @param {string} card
 */
export function fittingPiles(view, card) {
  return [0, 1].filter((pile) => fits(view.rules, card, view.piles[pile].top));
}

/**
 * Whether a stack shows no card, and has one to turn up or draw.
 * @param {View} view
 * @param {number} seat
 * @param {number} stack
 */
export function canTurn(view, seat, stack) {
  const { stacks, draw } = view.sides[seat];
  return !topOf(stacks[stack]) && stacks[stack].down + draw > 0;
}

/**
 * Whether a stack's top card may go to an empty stack, or onto a card of its own rank.
 * @param {View} view
 * @param {number} seat
 * @param {Shift} shift
 */
export function canShift(view, seat, { from, to }) {
  const { stacks } = view.sides[seat];
  const card = topOf(stacks[from]);
  if (view.rules.in_hand || card === null || from === to) return false;
  return sizeOf(stacks[to]) === 0 || topOf(stacks[to])?.[0] === card[0];
}

/**
 * Whether a player may take a pile at the end of a round.
 * @param {View} view
 * @param {number} seat
 */
export function mayChoose(view, seat) {
  return view.chooser === seat || (view.chooser !== null && view.rules.either_chooses);
}
