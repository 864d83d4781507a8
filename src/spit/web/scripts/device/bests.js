// The player's personal bests: those that the server last reported, and those of the games that
// wait on this device. Only games by the classic rules of Spit or Speed set any.
import { heldItsLevel } from "../engine/coach/first-game.js";
import { starsForAWin } from "../engine/coach/stars.js";
import { FEWEST_CARDS_FOR_A_BEST, GAMES, KINDS } from "../engine/constants.js";
/** @import { Bests as AllBests, Highlights, Result, Setup } from "../protocol.js" */

/** @typedef {Pick<AllBests, "wins"> & Partial<AllBests>} Bests Older saves lack some parts. */

/** @type {Bests} */
export const NO_BESTS = { wins: {} };

/**
 * One game's own marks, as spit/store/results.py counts them.
 * @param {Setup} setup
 * @param {Result} result
 * @param {Highlights} highlights the player's. Against the computer, they sit in seat 0
 * @param {boolean} relaxed
 * @param {number} lead how many fewer cards the player held at the end
 * @returns {Bests}
 */
export function marksOf(setup, result, highlights, relaxed, lead = 0) {
  const { kind, rules, level, rounds } = setup;
  const { counted, sets_level } = KINDS[kind];
  if (!counted || relaxed || !Object.hasOwn(GAMES, rules)) return NO_BESTS;
  const speed = highlights.cards >= FEWEST_CARDS_FOR_A_BEST && highlights.cards_a_minute;
  const win = `${Math.round(level)} ${rules} ${rounds ? "short" : "whole"}`;
  const isWin = sets_level && result.winner === 0 && heldItsLevel(setup);
  const stars = starsForAWin(Math.round(level), lead, Number(speed));
  return {
    own_speeds: speed ? { [rules]: speed } : {},
    wins: isWin ? { [win]: result.ms } : {},
    stars: isWin && rounds && rules === "spit" ? { [Math.round(level)]: stars } : {},
  };
}

/**
 * The best of them all.
 * @param {Bests[]} all
 * @returns {Bests}
 */
export function bestOf(all) {
  /** @type {(part: keyof Bests, better: typeof Math.max) => Record<string, number>} */
  const gather = (part, better) => {
    /** @type {Record<string, number>} */
    const best = {};
    for (const [key, value] of all.flatMap((bests) => Object.entries(bests[part] ?? {}))) {
      best[key] = better(value, best[key] ?? value);
    }
    return best;
  };
  return {
    own_speeds: gather("own_speeds", Math.max),
    speeds: gather("speeds", Math.max),
    wins: gather("wins", Math.min),
    stars: gather("stars", Math.max),
  };
}

/** @param {Bests} bests */
export function starsIn({ stars = {} }) {
  return Object.values(stars).reduce((sum, each) => sum + each, 0);
}

/**
 * The highest level that the player has beaten, or 0.
 * @param {Bests} bests
 */
function highestBeaten({ wins }) {
  return Math.max(0, ...Object.keys(wins).map((key) => parseInt(key)));
}

/**
 * Which of the earlier bests a game has beaten. A first speed or time has none to beat.
 * @param {Bests} earlier
 * @param {Bests} marks
 */
export function newBests(earlier, marks) {
  const { own_speeds = {}, speeds = {} } = earlier;
  return {
    speed: Object.entries(marks.own_speeds ?? {}).some(
      ([key, speed]) => speed > Math.max(own_speeds[key], speeds[key] ?? 0),
    ),
    time: Object.entries(marks.wins).some(([key, ms]) => ms < earlier.wins[key]),
    level: highestBeaten(marks) > highestBeaten(earlier) ? highestBeaten(marks) : null,
  };
}
