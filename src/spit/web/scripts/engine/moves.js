// The little of the rules that the page needs. A test compares it with the Python rules.
import { isOn } from "./rules.js";
/** @import { StackView, View } from "../protocol.js" */

const RANKS = "A23456789TJQK";

/** @typedef {{from: number, to: number}} Shift A card moved between two stacks. */

/** @param {string} card */
export function isJoker(card) {
  return card[0] === "X";
}

/** @param {string} card */
export function isRed(card) {
  return "DH".includes(card[1]);
}

/**
 * @param {View} view
 * @param {string} card
 * @param {string | null} top
 */
export function fits(view, card, top) {
  if (!top) return false;
  if (isJoker(card) || isJoker(top)) return true;
  if (isOn(view, "alternate") && isRed(card) === isRed(top)) return false;
  const distance = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  if (distance === RANKS.length - 1) return !isOn(view, "no-wrap");
  return distance === 1 || (distance === 0 && isOn(view, "doubles"));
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
 * The cards that a player must shed to finish first.
 * @param {View} view
 * @param {number} seat
 */
export function cardsToShed(view, seat) {
  return view.sides[seat].stacks.reduce((sum, stack) => sum + sizeOf(stack), view.sides[seat].draw);
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function cardsHeld(view, seat) {
  return cardsToShed(view, seat) + (isOn(view, "speed") ? 0 : view.sides[seat].deck);
}

/**
 * What lies beside a player's row: the deck, or in Speed the draw pile.
 * @param {View} view
 * @param {number} seat
 */
export function cardsBeside(view, seat) {
  return view.sides[seat][isOn(view, "speed") ? "draw" : "deck"];
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {number} stack
 */
export function canTurn(view, seat, stack) {
  const { stacks, draw } = view.sides[seat];
  return !topOf(stacks[stack]) && stacks[stack].down + draw > 0;
}

/**
 * @param {View} view
 * @param {string} card
 */
export function fittingPiles(view, card) {
  return [0, 1].filter((pile) => fits(view, card, view.piles[pile].top));
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {Shift} shift
 */
export function canShift(view, seat, { from, to }) {
  const { stacks } = view.sides[seat];
  const card = topOf(stacks[from]);
  return (
    !isOn(view, "speed") &&
    card !== null &&
    from !== to &&
    (sizeOf(stacks[to]) === 0 || topOf(stacks[to])?.[0] === card[0])
  );
}

/**
 * The merge or move that a tap on this stack makes to get at a covered card.
 * @param {View} view
 * @param {number} seat
 * @param {number} tapped
 * @returns {Shift | null}
 */
export function uncoveringShift(view, seat, tapped) {
  const { stacks } = view.sides[seat];
  const hasFaceDown = stacks.some((stack) => stack.down);
  const buried = hasFaceDown ? undefined : buriedFit(view, seat);
  if (!hasFaceDown && buried === undefined) return null;
  const targets = [...stacks.keys()].filter((to) => canShift(view, seat, { from: tapped, to }));
  const gap = targets.find((to) => sizeOf(stacks[to]) === 0);
  const twins = targets
    .filter((to) => sizeOf(stacks[to]) > 0)
    .sort((a, b) => stacks[a].down - stacks[b].down);
  if (stacks[tapped].down || tapped === buried) {
    const to = twins[0] ?? gap;
    return to === undefined ? null : { from: tapped, to };
  }
  const deepest = twins.at(-1);
  if (deepest === undefined) return null;
  // Nothing lies under the tapped card, so it is its twin that has to come over.
  if (stacks[deepest].down || deepest === buried) return { from: deepest, to: tapped };
  const smaller = stacks[tapped].up.length <= stacks[deepest].up.length;
  return smaller ? { from: tapped, to: deepest } : { from: deepest, to: tapped };
}

/**
 * When colours matter, a card may fit though the twin that lies on it does not.
 * @param {View} view
 * @param {number} seat
 */
function buriedFit(view, seat) {
  const depths = view.sides[seat].stacks.map(({ up }) => {
    const at = up.findLastIndex((card) => fittingPiles(view, card).length);
    return at < 0 ? Infinity : up.length - 1 - at;
  });
  const least = Math.min(...depths);
  return least > 0 && least < Infinity ? depths.indexOf(least) : undefined;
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
  const unturned = deepestFirst.find((stack) => canTurn(view, seat, stack));
  if (unturned !== undefined) return { stack: unturned, kind: "turn" };
  // Fewest face-up cards first: that is the shortest way to a face-down one.
  const buried = buriedFit(view, seat);
  const cost = (/** @type {number} */ stack) =>
    (stacks[stack].down ? 0 : stack === buried ? 9 : 18) + stacks[stack].up.length;
  for (const stack of deepestFirst.sort((a, b) => cost(a) - cost(b))) {
    const shift = uncoveringShift(view, seat, stack);
    if (shift) return { stack, kind: sizeOf(stacks[shift.to]) ? "merge" : "fill" };
  }
  return null;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function mayChoose(view, seat) {
  return view.chooser === seat || (view.chooser !== null && isOn(view, "slap"));
}
