// Spit's rounds: how one is dealt, how it ends, and who wins a short match of them.
import { reshuffled } from "./cards.js";
import { cardsOf, hasTwoPiles, leader, nextRound } from "./position.js";
import { shares } from "./ruleset.js";
/** @import { Choose, Refusal } from "./actions.js" */
/** @import { Cards } from "./cards.js" */
/** @import { Player, Position } from "./position.js" */
/** @import { Rules } from "./ruleset.js" */

/**
 * @param {Cards} pack
 * @param {Rules} rules
 */
export function shareOut(pack, rules) {
  return shares(rules, pack).map((cards) => layOut(cards, rules));
}

/**
 * @param {Position} position
 * @param {Choose} action
 * @returns {Position | Refusal}
 */
export function choose(position, { seat, pile }) {
  if (position.chooser === null) return "wrong_phase";
  if (position.chooser !== seat && !position.rules.either_chooses) return "not_your_choice";
  const [first, second] = position.piles;
  return redeal(position, pile === seat ? [first, second] : [second, first]);
}

/**
 * Ends the round, or the game, for a seat that has emptied its stacks.
 * @param {Position} position
 * @param {number} seat
 * @returns {Position}
 */
export function finish(position, seat) {
  const hasWon = !hasTwoPiles(position) && !position.players[seat].deck.length;
  return hasWon ? { ...position, winner: seat } : sharePiles(position, seat);
}

/**
 * Ends a round in which a spit is due and nobody has a deck.
 * @param {Position} position
 */
export function endBlocked(position) {
  const finisher = leader(position);
  return finisher === null ? redeal(position, position.piles) : sharePiles(position, finisher);
}

/**
 * Deals from the top, one whole stack after another. What is left is the deck.
 * @param {Cards} cards
 * @param {Rules} rules
 * @returns {Player}
 */
function layOut(cards, rules) {
  const deck = [...cards];
  const stacks = [];
  for (let size = 1; size <= rules.stack_count; size++) {
    const dealt = deck.splice(-size).reverse();
    stacks.push({ down: dealt.slice(0, -1), up: dealt.slice(-1) });
  }
  return { stacks, deck, draw: [] };
}

/**
 * @param {Position} position
 * @param {number} finisher
 * @returns {Position}
 */
function sharePiles(position, finisher) {
  if (hasTwoPiles(position)) return { ...position, chooser: finisher };
  const onlyPile = position.piles.flat();
  return redeal(position, finisher === 0 ? [[], onlyPile] : [onlyPile, []]);
}

/**
 * Deals the next round. The pile taken goes on top, so without a shuffle it comes first.
 * @param {Position} position
 * @param {Cards[]} taken
 */
function redeal(position, taken) {
  const { rules, seed } = position;
  const players = position.players.map((player, seat) => {
    const cards = [...cardsOf(player), ...taken[seat]];
    return layOut(rules.shuffles ? reshuffled(cards, seed) : cards, rules);
  });
  return nextRound(position, players);
}

/**
 * Who has won a match of `rounds` rounds, in a freshly dealt position. A tie plays on.
 * @param {Position} position
 * @param {number} rounds
 */
export function matchWinner(position, rounds) {
  const [first, second] = position.players.map((player) => cardsOf(player).length);
  return position.round <= rounds || first === second ? null : Number(second < first);
}
