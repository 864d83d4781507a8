// How long a person would take over an action.
import { gauss } from "../chance.js";
import {
  CHOOSING_MS,
  LEAST_THOUGHT_MS,
  LUCK_SPREAD,
  MOMENTS,
  QUICKEST_MS,
  SLOWER_PER_DOUBLING,
} from "../constants.js";
/** @import { Random } from "../chance.js" */

/** @typedef {keyof typeof MOMENTS} Moment A situation in which one acts. Each scales the pace. */

/**
 * @param {number} paceMs
 * @param {Moment} moment
 * @param {number} choices
 * @param {Random} random
 */
export function thinkingMs(paceMs, moment, choices, random) {
  const crowding = 1 + SLOWER_PER_DOUBLING * Math.log2(choices);
  const luck = Math.exp(gauss(-(LUCK_SPREAD ** 2) / 2, LUCK_SPREAD, random));
  const thought = Math.max(paceMs * MOMENTS[moment] * crowding - QUICKEST_MS, LEAST_THOUGHT_MS);
  return QUICKEST_MS + thought * luck;
}

/**
 * The time to choose a pile, which lets the other player take in how the round ended.
 * @param {Random} random
 */
export function choosingMs(random) {
  const [least, most] = CHOOSING_MS;
  return least + (most - least) * random();
}

/**
 * The time to slap a pile. The finisher is quicker, because they saw the end coming.
 * @param {number} paceMs
 * @param {boolean} finished
 * @param {Random} random
 */
export function slappingMs(paceMs, finished, random) {
  return thinkingMs(paceMs, finished ? "FRESH_LOOK" : "AFTER_SPIT", 2, random);
}
