// Speed. The stacks are the places of a hand, and the decks are the side stacks.
import { SIDE_CARDS } from "../constants.js";
import { fits, reshuffled } from "./cards.js";
import { allCards, leader, nextRound, stacked } from "./position.js";
import { bothStuck, spit } from "./race.js";
import { shares } from "./ruleset.js";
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
 * @param {number} seat
 * @returns {Position}
 */
export function finish(position, seat) {
  return { ...position, winner: seat };
}

/**
 * The piles are shuffled into two new side stacks, and a card of each is turned.
 * @param {Position} position
 */
export function renewDecks(position) {
  const middle = reshuffled(position.piles.flat(), position.seed);
  if (isDead(position, middle)) return endBlocked(position);
  const half = Math.floor(middle.length / 2);
  const decks = [middle.slice(0, half), middle.slice(half)];
  const players = position.players.map((player, seat) => ({ ...player, deck: decks[seat] }));
  return spit({ ...position, players, piles: [[], []] });
}

/**
 * From the top: the hand, the draw pile, the side stack.
 * @param {Cards} cards
 * @param {Rules} rules
 * @returns {Player}
 */
function layOut(cards, rules) {
  const hand = cards.slice(-rules.stack_count).reverse();
  return {
    stacks: hand.map((card) => ({ down: [], up: [card] })),
    deck: cards.slice(0, SIDE_CARDS),
    draw: cards.slice(SIDE_CARDS, -rules.stack_count),
  };
}

/**
 * Whether no card of the middle takes any card in a hand, so that no shuffle can help.
 * @param {Position} position
 * @param {Cards} middle
 */
function isDead(position, middle) {
  if (!middle.length) return true;
  const hands = position.players.flatMap(stacked);
  const helps = middle.some((top) => hands.some((card) => fits(position.rules, card, top)));
  return !helps && bothStuck(position);
}

/** @param {Position} position */
function endBlocked(position) {
  const finisher = leader(position);
  if (finisher !== null) return finish(position, finisher);
  const pack = reshuffled(allCards(position), position.seed);
  return nextRound(position, shareOut(pack, position.rules));
}
