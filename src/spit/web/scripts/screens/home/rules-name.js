// Turns the rules form's choice into a name of rules, such as "spit+doubles+least-gap=0:1500", as
// the settings store it, and back.
import { RulesError, rulesNamed } from "../../engine/rules/house.js";

/**
 * @typedef {object} Choice What the rules form is set to.
 * @property {"spit" | "speed"} game
 * @property {string[]} house the house rules that are on, without the handicaps
 * @property {number | null} stronger the seat that a handicap holds back
 * @property {number} extraCards
 * @property {number} leastGapMs
 */

/**
 * The name for a choice, spelt as spit/rules/house.py spells it.
 * @param {Choice} choice
 */
export function nameOfChoice({ game, house, stronger, extraCards, leastGapMs }) {
  const parts = [game, ...house];
  if (stronger !== null && extraCards) parts.push(`extra-cards=${stronger}:${extraCards}`);
  if (stronger !== null && leastGapMs) parts.push(`least-gap=${stronger}:${leastGapMs}`);
  return parts.join("+");
}

/**
 * The choice that a name stands for, or classic Spit if it stands for none.
 * @param {string} name
 * @returns {Choice}
 */
export function choiceNamed(name) {
  try {
    const { game, house, extra_cards: cards, least_gap_ms: gaps } = rulesNamed(name);
    const stronger = [0, 1].find((seat) => cards[seat] || gaps[seat]) ?? null;
    const [extraCards, leastGapMs] = [Math.max(...cards), Math.max(...gaps)];
    return { game, house, stronger, extraCards, leastGapMs };
  } catch (error) {
    if (error instanceof RulesError) return choiceNamed("spit");
    throw error;
  }
}
