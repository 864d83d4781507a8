// The rules in force, as one value. house.js makes it from a name.
/** @import { RulesData } from "../../protocol.js" */
/** @import { Cards } from "./cards.js" */

/** @typedef {RulesData & {pack: Cards, shuffles: boolean}} Rules */

/**
 * Each seat's part of a shuffled pack.
 * @param {Rules} rules
 * @param {Cards} pack
 */
export function shares(rules, pack) {
  const cut = Math.floor(pack.length / 2) + rules.extra_cards[0] - rules.extra_cards[1];
  return [pack.slice(0, cut), pack.slice(cut)];
}

/**
 * Whether neither seat has a handicap.
 * @param {RulesData} rules
 */
export function isEven(rules) {
  return ![...rules.extra_cards, ...rules.least_gap_ms].some(Boolean);
}
