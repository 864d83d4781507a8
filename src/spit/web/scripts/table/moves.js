// The little of the rules that the page needs. A test compares it with the Python rules.
/** @import { StackView, View } from "../protocol.js" */

const RANKS = "A23456789TJQK";

/** @typedef {{from: number, to: number}} Shift A card moved between two stacks. */

/**
 * @param {string} card
 * @param {string | null} top
 */
export function fits(card, top) {
  if (!top) return false;
  const distance = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  return distance === 1 || distance === RANKS.length - 1;
}

/** @param {StackView} stack */
export function topOf(stack) {
  return stack.up.at(-1) ?? null;
}

/** @param {StackView} stack */
export function sizeOf(stack) {
  return stack.down + stack.up.length;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function cardsInStacks(view, seat) {
  return view.sides[seat].stacks.reduce((sum, stack) => sum + sizeOf(stack), 0);
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function cardsHeld(view, seat) {
  return cardsInStacks(view, seat) + view.sides[seat].deck;
}

/**
 * @param {View} view
 * @param {string} card
 */
export function fittingPiles(view, card) {
  return [0, 1].filter((pile) => fits(card, view.piles[pile].top));
}

/**
 * @param {StackView[]} stacks
 * @param {number} from
 * @param {number} to
 */
export function canShift(stacks, from, to) {
  const card = topOf(stacks[from]);
  return card !== null && from !== to && (sizeOf(stacks[to]) === 0 || topOf(stacks[to])?.[0] === card[0]);
}

/**
 * The merge or move that a tap on this stack makes to get at a face-down card.
 * @param {StackView[]} stacks
 * @param {number} tapped
 * @returns {Shift | null}
 */
export function uncoveringShift(stacks, tapped) {
  if (!stacks.some((stack) => stack.down)) return null;
  const targets = [...stacks.keys()].filter((to) => canShift(stacks, tapped, to));
  const gap = targets.find((to) => sizeOf(stacks[to]) === 0);
  const twins = targets.filter((to) => sizeOf(stacks[to]) > 0).sort((a, b) => stacks[a].down - stacks[b].down);
  if (stacks[tapped].down) {
    const to = twins[0] ?? gap;
    return to === undefined ? null : { from: tapped, to };
  }
  const deepest = twins.at(-1);
  if (deepest === undefined) return null;
  // Nothing lies under the tapped card, so it is its twin that has to come over.
  if (stacks[deepest].down) return { from: deepest, to: tapped };
  const smaller = stacks[tapped].up.length <= stacks[deepest].up.length;
  return smaller ? { from: tapped, to: deepest } : { from: deepest, to: tapped };
}

/**
 * A stack worth tapping, and why.
 * @param {View} view
 * @param {number} seat
 * @returns {{stack: number, kind: "play" | "turn" | "merge" | "fill"} | null}
 */
export function suggestion(view, seat) {
  const { stacks } = view.sides[seat];
  const deepestFirst = [...stacks.keys()].sort((a, b) => stacks[b].down - stacks[a].down);
  for (const stack of deepestFirst) {
    const card = topOf(stacks[stack]);
    if (card && fittingPiles(view, card).length) return { stack, kind: "play" };
  }
  const unturned = deepestFirst.find((stack) => stacks[stack].down && !topOf(stacks[stack]));
  if (unturned !== undefined) return { stack: unturned, kind: "turn" };
  // Fewest face-up cards first: that is the shortest way to a face-down one.
  const cost = (/** @type {number} */ stack) => (stacks[stack].down ? 0 : 9) + stacks[stack].up.length;
  for (const stack of deepestFirst.sort((a, b) => cost(a) - cost(b))) {
    const shift = uncoveringShift(stacks, stack);
    if (shift) return { stack, kind: sizeOf(stacks[shift.to]) ? "merge" : "fill" };
  }
  return null;
}
