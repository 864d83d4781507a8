// The short match.
import { cardsOf } from "./position.js";
/** @import { Position } from "./position.js" */

/**
 * Who has won a match of `rounds` rounds, in a freshly dealt position. A tie plays on.
 * @param {Position} position
 * @param {number} rounds
 */
export function matchWinner(position, rounds) {
  const [first, second] = position.players.map((player) => cardsOf(player).length);
  return position.round <= rounds || first === second ? null : Number(second < first);
}
