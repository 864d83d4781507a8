// What a player could do next, worked out from their view alone.
import { fits, fitsStack } from "./cards.js";
import { PILES } from "./position.js";
import { sizeOf, topOf } from "./view.js";
/** @import { StackView } from "../../protocol.js" */
/** @import { Move, Play, Turn } from "./actions.js" */
/** @import { Card } from "./cards.js" */
/** @import { View } from "./view.js" */

/** @typedef {{from: number, to: number}} Shift A card moved between two stacks. */

/**
 * The piles on which `card` may be played.
 * @param {View} view
 * @param {Card} card
 */
export function fittingPiles(view, card) {
  return PILES.filter((pile) => fits(view.rules, card, view.piles[pile].top));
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
 * Whether a stack's top card may go to another stack.
 * @param {View} view
 * @param {number} seat
 * @param {Shift} shift
 */
export function canShift(view, seat, { from, to }) {
  const { stacks } = view.sides[seat];
  const card = topOf(stacks[from]);
  if (card === null || from === to) return false;
  return fitsStack(view.rules, card, stacks[to].up, stacks[to].down);
}

/**
 * Whether a player may take a pile at the end of a round.
 * @param {View} view
 * @param {number} seat
 */
export function mayChoose(view, seat) {
  return view.chooser === seat || (view.chooser !== null && view.rules.either_chooses);
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {Play[]}
 */
export function plays(view, seat) {
  return view.sides[seat].stacks.flatMap((shown, stack) => {
    const card = topOf(shown);
    return card
      ? fittingPiles(view, card).map((pile) => ({ type: "play", seat, stack, pile }))
      : [];
  });
}

/**
 * @param {View} view
 * @param {number} seat
 * @returns {Turn[]}
 */
export function turns(view, seat) {
  return view.sides[seat].stacks.flatMap((_, stack) =>
    canTurn(view, seat, stack) ? { type: "turn", seat, stack } : [],
  );
}

/**
 * Moves that bring a covered card closer. Repeating them never goes round in circles.
 * @param {View} view
 * @param {number} seat
 * @returns {Move[]}
 */
export function uncoveringMoves(view, seat) {
  const { stacks } = view.sides[seat];
  if (!stacks.some((stack) => stack.down)) return diggingMoves(view, seat);
  const merging = merges(stacks, seat);
  const gap = firstGap(stacks);
  if (gap < 0) return merging;
  const fills = stacks.flatMap(({ down, up }, stack) =>
    down && up.length && !merging.some((each) => each.stack === stack)
      ? move(seat, stack, gap)
      : [],
  );
  return [...merging.filter(({ stack }) => stacks[stack].down), ...fills];
}

/**
 * The stack in which a face-up card that fits lies nearest the top, unless one is on top already.
 * When colours must alternate, a card may fit though the twin that lies on it does not.
 * @param {View} view
 * @param {number} seat
 */
export function stackWithBuriedFit(view, seat) {
  const depths = view.sides[seat].stacks.map(({ up }) => {
    const at = up.findLastIndex((card) => fittingPiles(view, card).length);
    return at < 0 ? Infinity : up.length - 1 - at;
  });
  const least = Math.min(...depths);
  return least > 0 && least < Infinity ? depths.indexOf(least) : undefined;
}

/**
 * Moves that free a face-up card which fits, from under a twin of the wrong colour.
 * @param {View} view
 * @param {number} seat
 */
function diggingMoves(view, seat) {
  const { stacks } = view.sides[seat];
  const source = stackWithBuriedFit(view, seat);
  if (source === undefined) return [];
  const to = twins(stacks, source)[0] ?? firstGap(stacks);
  return to < 0 ? merges(stacks, seat) : [move(seat, source, to)];
}

/**
 * The merges of equal ranks, each towards the stack that is costlier to clear.
 * @param {StackView[]} stacks
 * @param {number} seat
 */
function merges(stacks, seat) {
  return stacks.flatMap((source, from) =>
    twins(stacks, from).flatMap((to) => {
      const target = stacks[to];
      const extraEffort =
        Number(!target.down) - Number(!source.down) ||
        target.up.length - source.up.length ||
        source.down - target.down ||
        to - from;
      return extraEffort > 0 ? move(seat, from, to) : [];
    }),
  );
}

/**
 * The other stacks that show the same rank as this one.
 * @param {StackView[]} stacks
 * @param {number} stack
 */
function twins(stacks, stack) {
  const rank = topOf(stacks[stack])?.[0];
  return [...stacks.keys()].filter((at) => rank && at !== stack && topOf(stacks[at])?.[0] === rank);
}

/**
 * The first empty stack, or -1.
 * @param {StackView[]} stacks
 */
function firstGap(stacks) {
  return stacks.findIndex((stack) => !sizeOf(stack));
}

/**
 * @param {number} seat
 * @param {number} stack
 * @param {number} to
 * @returns {Move}
 */
function move(seat, stack, to) {
  return { type: "move", seat, stack, to };
}
