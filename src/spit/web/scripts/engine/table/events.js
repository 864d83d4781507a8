// Telling what an action did, without naming a hidden card.
import { SEATS, both, cardsOf, decksAreEmpty, isRacing, leader } from "../rules/position.js";
/** @import { Event } from "../../protocol.js" */
/** @import { Action, Move, Play } from "../rules/actions.js" */
/** @import { Position } from "../rules/position.js" */

/**
 * @param {Action} action
 * @param {Position} before
 * @param {Position} after
 * @returns {Event[]}
 */
export function eventsOf(action, before, after) {
  const told = direct(action, before, after);
  if (after.round === before.round) return told;
  return [...told, { type: "dealt", takers: both((pile) => taker(before, after, pile)) }];
}

/**
 * @param {Action} action
 * @param {Position} before
 * @param {Position} after
 * @returns {Event[]}
 */
function direct(action, before, after) {
  switch (action.type) {
    case "play": {
      /** @type {Event} */
      const played = { ...action, type: "played", card: cardOf(action, before) };
      if (isRacing(after)) return [played];
      return [played, { type: "finished", seat: action.seat, blocked: false }];
    }
    case "turn":
      return [{ ...action, type: "turned" }];
    case "move":
      return [{ ...action, type: "moved", card: cardOf(action, before) }];
    case "spit":
    case "forced-spit":
      if (!isRacing(after)) return [{ type: "finished", seat: leader(before), blocked: true }];
      if (decksAreEmpty(before)) return [{ type: "reshuffled" }, { type: "spat", piles: [0, 1] }];
      return [{ type: "spat", piles: SEATS.filter((seat) => before.players[seat].deck.length) }];
    default:
      return [];
  }
}

/**
 * @param {Play | Move} action
 * @param {Position} before
 */
function cardOf({ seat, stack }, before) {
  const { up } = before.players[seat].stacks[stack];
  return up[up.length - 1];
}

/**
 * @param {Position} before
 * @param {Position} after
 * @param {number} pile
 */
function taker(before, after, pile) {
  if (!before.piles[pile].length || !before.rules.in_rounds) return null;
  return Number(cardsOf(after.players[1]).includes(before.piles[pile][0]));
}
