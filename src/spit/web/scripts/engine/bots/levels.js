// The ladder of levels, which may be fractions, and how long a person takes over an action.
import { gauss } from "../chance.js";
import {
  CHOOSING_MS,
  EYE_ERROR_UNLEARNT,
  FASTEST_MS,
  HIGHEST,
  LEAST_THOUGHT_MS,
  LOWEST,
  LUCK_SPREAD,
  LOOKS,
  QUICKEST_MS,
  SLOWER_PER_DOUBLING,
  SLOWEST_MS,
  THINKS_AHEAD_ABOVE,
  WORST_EYE_ERROR,
} from "../constants.js";
/** @import { Random } from "../chance.js" */

/**
 * @typedef {object} Skill
 * @property {number} paceMs the mean time that an action takes
 * @property {number} foresight the share of decisions that are thought through
 * @property {number} eyeError how far off a pile's thickness is judged, as a share of it
 */

/**
 * @param {number} level
 * @returns {Skill}
 */
export function skillAt(level) {
  const height = (level - LOWEST) / (HIGHEST - LOWEST);
  return {
    paceMs: SLOWEST_MS * (FASTEST_MS / SLOWEST_MS) ** height,
    foresight: Math.max(0, (level - THINKS_AHEAD_ABOVE) / (HIGHEST - THINKS_AHEAD_ABOVE)),
    eyeError: WORST_EYE_ERROR - EYE_ERROR_UNLEARNT * height,
  };
}

/** @typedef {keyof typeof LOOKS} Look What precedes an action. Each kind scales the pace. */

/**
 * @param {number} paceMs
 * @param {Look} look
 * @param {number} choices
 * @param {Random} random
 */
export function thinkingMs(paceMs, look, choices, random) {
  const crowding = 1 + SLOWER_PER_DOUBLING * Math.log2(choices);
  const luck = Math.exp(gauss(-(LUCK_SPREAD ** 2) / 2, LUCK_SPREAD, random));
  const thought = Math.max(paceMs * LOOKS[look] * crowding - QUICKEST_MS, LEAST_THOUGHT_MS);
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
