// The frames that spit/server/frames.py sends, as whole views.
/** @import { Event, Phase, PileView, StackView, View } from "../protocol.js" */

/** @typedef {[number, Event[], [number, number, StackView][], [number, number][], [PileView, PileView], number, number | null, number | null]} Change */
/** @typedef {{ms: number, events: Event[], view: View, phase: Phase}} Frame */

/**
 * @param {Change[]} changes
 * @param {string} rules
 * @returns {Frame[]}
 */
export function framesFrom(changes, rules) {
  /** @type {StackView[][]} */
  let stacks = [[], []];
  return changes.map(([ms, events, changed, decks, piles, round, chooser, winner]) => {
    stacks = stacks.map((side) => [...side]);
    for (const [seat, index, stack] of changed) stacks[seat][index] = stack;
    const sides = /** @type {View["sides"]} */ (
      stacks.map((side, seat) => ({ stacks: side, deck: decks[seat][0], draw: decks[seat][1] }))
    );
    const opened = piles.some((pile) => pile.thickness > 0);
    const phase =
      winner !== null ? "over" : chooser !== null ? "choose" : opened ? "race" : "ready";
    return { ms, events, view: { round, sides, piles, chooser, winner, rules }, phase };
  });
}

/**
 * The next frame to stop at, going either way. A card that turns by itself belongs to its move.
 * @param {Frame[]} frames
 * @param {number} from
 * @param {1 | -1} direction
 */
export function nextStop(frames, from, direction) {
  const isMidMove = (/** @type {number} */ at) =>
    frames[at + 1]?.events[0]?.type === "turned" && frames[at + 1].ms === frames[at].ms;
  let at = from + direction;
  while (at > 0 && at < frames.length && isMidMove(at)) at += direction;
  return Math.min(Math.max(at, 0), frames.length - 1);
}
