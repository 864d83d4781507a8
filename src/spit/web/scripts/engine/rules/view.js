// A view is the table as one seat may see it. It is built from an allow-list, and never changed.
import { CARDS_PER_THICKNESS } from "../constants.js";
import { both } from "./position.js";
/** @import { RulesData, SideView, StackView, View as SentView } from "../../protocol.js" */
/** @import { Player, Position } from "./position.js" */

/**
 * @typedef {RulesData & {drill?: string}} Rules The rules in force, as the table resolved them. A
 *   drill adds its kind: "sprint", "shedding" or "moment".
 */
/** @typedef {Omit<SentView, "rules"> & {rules: Rules}} View */

/**
 * The position as `seats` see it together.
 * @param {Position} position
 * @param {number[]} seats
 * @returns {SentView}
 */
export function viewOf({ round, players, piles, chooser, winner, rules }, seats) {
  return {
    round,
    sides: both((seat) => sideOf(players[seat], !rules.in_hand || seats.includes(seat))),
    piles: both((pile) => ({
      top: piles[pile].at(-1) ?? null,
      thickness: Math.ceil(piles[pile].length / CARDS_PER_THICKNESS),
    })),
    chooser,
    winner,
    rules: rules.name,
  };
}

/**
 * @param {Player} player
 * @param {boolean} showsFaces
 * @returns {SideView}
 */
function sideOf(player, showsFaces) {
  const stacks = player.stacks.map(({ down, up }) => ({ down: down.length, up }));
  const side = { stacks, deck: player.deck.length, draw: player.draw.length };
  return showsFaces ? side : faceDown(side);
}

/**
 * @param {SideView} side
 * @returns {SideView}
 */
function faceDown(side) {
  return { ...side, stacks: side.stacks.map((stack) => ({ down: sizeOf(stack), up: [] })) };
}

/**
 * The same table with every card face down, so that a pause gives no time to plan.
 * @param {SentView} view
 * @returns {SentView}
 */
export function covered(view) {
  return { ...pilesCovered(view), sides: both((seat) => faceDown(view.sides[seat])) };
}

/**
 * @param {SentView} view
 * @returns {SentView}
 */
export function pilesCovered(view) {
  return { ...view, piles: both((pile) => ({ ...view.piles[pile], top: null })) };
}

/**
 * Puts the rules themselves in place of their name, which is all that a sent view has.
 * @param {SentView} view
 * @param {Rules} rules
 * @returns {View}
 */
export function withRules(view, rules) {
  return { ...view, rules };
}

/**
 * The card that a stack shows, if any.
 * @param {StackView} stack
 */
export function topOf(stack) {
  return stack.up.at(-1) ?? null;
}

/** @param {StackView} stack */
export function sizeOf(stack) {
  return stack.down + stack.up.length;
}

/**
 * Whether the cards are dealt and nobody has spat yet.
 * @param {View} view
 */
export function isBetweenRounds(view) {
  return view.piles.every((pile) => pile.thickness === 0);
}

/**
 * How many cards a player must shed to finish first.
 * @param {View} view
 * @param {number} seat
 */
export function cardsToShed(view, seat) {
  const { stacks, draw } = view.sides[seat];
  return stacks.reduce((sum, stack) => sum + sizeOf(stack), draw);
}

/**
 * How many cards a player owns. The deck counts only if it is dealt again in a later round.
 * @param {View} view
 * @param {number} seat
 */
export function cardsHeld(view, seat) {
  return cardsToShed(view, seat) + (view.rules.in_rounds ? view.sides[seat].deck : 0);
}

/**
 * How many cards lie beside a player's row: the deck, or the draw pile if the row is a hand.
 * @param {View} view
 * @param {number} seat
 */
export function cardsBeside(view, seat) {
  return view.sides[seat][view.rules.in_hand ? "draw" : "deck"];
}
