// Counting the cards that can be played one after another.
import { fits } from "../rules/cards.js";
/** @import { RulesData } from "../../protocol.js" */
/** @import { Card, Cards } from "../rules/cards.js" */

/** @typedef {Cards[]} Stacks The cards that are known of each stack, bottom to top. */

/**
 * @param {Stacks} stacks
 * @param {number} index
 */
export function withoutTop(stacks, index) {
  return stacks.map((cards, at) => (at === index ? cards.slice(0, -1) : cards));
}

/**
 * How many cards can go in a row on a pile that shows `top`, counting up to `reach`.
 * @param {Stacks} stacks
 * @param {Card | null} top
 * @param {RulesData} rules
 * @param {number} reach
 * @returns {number}
 */
export function longestRun(stacks, top, rules, reach) {
  let longest = 0;
  stacks.forEach((cards, index) => {
    const card = cards.at(-1);
    if (longest >= reach || !card || !fits(rules, card, top)) return;
    longest = Math.max(longest, 1 + longestRun(withoutTop(stacks, index), card, rules, reach - 1));
  });
  return longest;
}
