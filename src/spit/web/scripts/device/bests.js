// The player's personal bests: those that the server last reported, and those of the games that
// wait on this device. Only games by the classic rules of Spit or Speed set any.
import { FEWEST_CARDS_FOR_A_BEST, GAMES, KINDS } from "../engine/constants.js";
/** @import { Highlights } from "../engine/coach/highlights.js" */
/** @import { Result, Setup } from "../protocol.js" */

/**
 * @typedef {object} Bests
 * @property {Record<string, number>} speeds the most cards a minute, by the name of the rules
 * @property {Record<string, number>} wins the quickest win in ms, by "LEVEL RULES LENGTH"
 */

/** @type {Bests} */
export const NO_BESTS = { speeds: {}, wins: {} };

/**
 * One game's own marks, as spit/store/results.py counts them.
 * @param {Setup} setup
 * @param {Result} result
 * @param {Highlights} highlights the player's. Against the computer, they sit in seat 0
 * @param {boolean} relaxed
 * @returns {Bests}
 */
export function marksOf({ kind, rules, level, rounds }, result, highlights, relaxed) {
  const { counted, sets_level } = KINDS[kind];
  if (!counted || relaxed || !Object.hasOwn(GAMES, rules)) return NO_BESTS;
  const speed = highlights.cards >= FEWEST_CARDS_FOR_A_BEST && highlights.cards_a_minute;
  const win = `${Math.round(level)} ${rules} ${rounds ? "short" : "whole"}`;
  return {
    speeds: speed ? { [rules]: speed } : {},
    wins: sets_level && result.winner === 0 ? { [win]: result.ms } : {},
  };
}

/**
 * The best of them all.
 * @param {Bests[]} all
 * @returns {Bests}
 */
export function bestOf(all) {
  /** @type {Bests} */
  const best = { speeds: {}, wins: {} };
  for (const { speeds, wins } of all) {
    for (const [key, speed] of Object.entries(speeds)) {
      best.speeds[key] = Math.max(speed, best.speeds[key] ?? speed);
    }
    for (const [key, ms] of Object.entries(wins)) {
      best.wins[key] = Math.min(ms, best.wins[key] ?? ms);
    }
  }
  return best;
}

/**
 * The highest level that the player has beaten, or 0.
 * @param {Bests} bests
 */
export function highestBeaten({ wins }) {
  return Math.max(0, ...Object.keys(wins).map((key) => parseInt(key)));
}

/**
 * Which of the earlier bests a game has beaten. A first speed or time has none to beat.
 * @param {Bests} earlier
 * @param {Bests} marks
 */
export function newBests(earlier, marks) {
  return {
    speed: Object.entries(marks.speeds).some(([key, speed]) => speed > earlier.speeds[key]),
    time: Object.entries(marks.wins).some(([key, ms]) => ms < earlier.wins[key]),
    level: highestBeaten(marks) > highestBeaten(earlier) ? highestBeaten(marks) : null,
  };
}
