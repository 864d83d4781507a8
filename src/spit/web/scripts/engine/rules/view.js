// A view is the table as one seat may see it. These functions read it, and change nothing.
/** @import { RulesData, StackView, View as SentView } from "../protocol.js" */

/** @typedef {RulesData} Rules The rules in force, as the table resolved them. */
/** @typedef {Omit<SentView, "rules"> & {rules: Rules}} View */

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
