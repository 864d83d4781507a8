// The ladder of levels. Fractions are allowed.
import {
  EYE_ERROR_UNLEARNT,
  FASTEST_MS,
  HIGHEST,
  LOWEST,
  SLOWEST_MS,
  THINKS_AHEAD_ABOVE,
  WORST_EYE_ERROR,
} from "../constants.js";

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
