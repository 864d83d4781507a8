// Picks a useful move among the legal ones, for a hint or for a tap on a card that fits no pile.
import { canShift, canTurn, fittingPiles, stackWithBuriedFit } from "./rules/legal-moves.js";
import { sizeOf, topOf } from "./rules/view.js";
/** @import { Shift } from "./rules/legal-moves.js" */
/** @import { View } from "./rules/view.js" */

/**
 * A stack worth tapping and what the tap would do, or null if the player is stuck.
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

  // Stacks with face-down cards come first, then one that buries a fitting card, then the rest.
  // Within each group, the fewest face-up cards are the shortest way down.
  const buried = stackWithBuriedFit(view, seat);
  /** @param {number} stack */
  const cost = (stack) =>
    (stacks[stack].down ? 0 : stack === buried ? 9 : 18) + stacks[stack].up.length;
  for (const stack of deepestFirst.sort((a, b) => cost(a) - cost(b))) {
    const shift = uncoveringShift(view, seat, stack);
    if (shift) return { stack, kind: sizeOf(stacks[shift.to]) ? "merge" : "fill" };
  }
  return null;
}

/**
 * The shift that a tap on this stack makes to get at a covered card, if there is one.
 * A twin is another stack whose top card has the same rank.
 * @param {View} view
 * @param {number} seat
 * @param {number} tapped
 * @returns {Shift | null}
 */
export function uncoveringShift(view, seat, tapped) {
  const stacks = view.sides[seat].stacks.map((stack) =>
    // In a puzzle it is the face-up cards that are to be uncovered.
    view.rules.drill === "shedding"
      ? { down: stack.up.slice(1).length, up: stack.up.slice(-1) }
      : stack,
  );
  const hasFaceDown = stacks.some((stack) => stack.down);
  const buried = hasFaceDown ? undefined : stackWithBuriedFit(view, seat);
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
