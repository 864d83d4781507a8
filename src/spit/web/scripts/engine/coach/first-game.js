// Finding a newcomer's pace between the rounds of their first game. Only a device does this, so it
// has no twin in the Python. `python -m benchmarks.first_game` measures it.
import { HIGHEST, LOWEST } from "../constants.js";
import { clamp } from "../numbers.js";
import { levelWithPace } from "./auto-level.js";
import { paceOf } from "./tempo.js";
/** @import { Setup } from "../../protocol.js" */
/** @import { RecordValue } from "../records.js" */

/** A game that is given up early may leave auto level at the bottom, so it has this many tries. */
export const GAMES_TO_FIND_THE_PACE = 3;
/** How many levels below the player it settles. Luck decides more of a short match. */
const BELOW = { whole: 0.7, short: 1.5 };
/** The level stays unless it is out by more than this, so that it does not go to and fro. */
const SLACK = 0.7;

/**
 * The computer's level now. A setup that was stored by an earlier release has no `round_levels`.
 * @param {Pick<Setup, "level"> & Partial<Setup>} setup
 */
export function lastLevel({ level, round_levels }) {
  return round_levels?.at(-1) ?? level;
}

/** @param {Pick<Setup, "level"> & Partial<Setup>} setup */
export function heldItsLevel({ level, round_levels = [] }) {
  return round_levels.every((each) => each === level);
}

/**
 * The level for the round that has just been dealt. It goes by the pace alone, never by the score.
 * @param {Setup} setup
 * @param {RecordValue} record
 */
export function levelForNextRound(setup, record) {
  const [level, paceMs] = [lastLevel(setup), paceOf(record, 0)];
  if (!paceMs) return level;
  const fitting = levelWithPace(paceMs) - BELOW[setup.rounds ? "short" : "whole"];
  return Math.abs(fitting - level) > SLACK ? clamp(Math.round(fitting), LOWEST, HIGHEST) : level;
}
