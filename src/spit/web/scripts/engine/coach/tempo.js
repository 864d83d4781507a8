// A player's pace in one game, counting also the waits that the opponent cut short.
import { FEWEST_ACTIONS, LONGEST_IN_MEDIANS } from "../constants.js";
import { round } from "../numbers.js";
import { waitsOf } from "./waits.js";
/** @import { RecordValue } from "../records.js" */

/**
 * The time that an action takes, on the scale of the computer's levels; null after too little play.
 * It is the capped mean of the Kaplan-Meier estimate of the waits, each divided by its effort.
 * @param {RecordValue} record
 * @param {number} seat
 */
export function paceOf(record, seat) {
  const spans = waitsOf(record, seat)
    .filter(({ sure }) => sure)
    .map(({ ms, effort, isCutShort }) => ({ time: ms / effort, isCutShort }))
    .sort((a, b) => a.time - b.time || Number(a.isCutShort) - Number(b.isCutShort));
  const [times, waiting] = [[0], [1]];
  spans.forEach(({ time, isCutShort }, index) => {
    if (isCutShort) return;
    times.push(time);
    waiting.push(waiting[waiting.length - 1] * (1 - 1 / (spans.length - index)));
  });
  if (times.length <= FEWEST_ACTIONS) return null;
  const median = times[waiting.findIndex((left) => left <= 0.5)] ?? times[times.length - 1];
  const capped = times.map((time) => Math.min(time, LONGEST_IN_MEDIANS * median));
  const mean = capped
    .slice(1)
    .reduce((sum, time, at) => sum + (time - capped[at]) * waiting[at], 0);
  return Math.max(1, round(mean));
}
