// The figures that a game's result shows of one player.
import { isRacing } from "../rules/position.js";
import { bothStuck } from "../rules/race.js";
import { stepsOf } from "./timeline.js";
/** @import { Highlights } from "../../protocol.js" */
/** @import { RecordValue } from "../records.js" */

/**
 * @param {RecordValue} record a legal one
 * @param {number} seat
 * @returns {Highlights}
 */
export function highlightsOf(record, seat) {
  let [cards, raceMs, longest, runs] = [0, 0, 0, [0, 0]];
  for (const { since, ms, action, before } of stepsOf(record)) {
    if (isRacing(before) && !bothStuck(before)) raceMs += ms - since;
    if (action.type === "play") {
      cards += Number(action.seat === seat);
      runs[action.pile] = action.seat === seat ? runs[action.pile] + 1 : 0;
      longest = Math.max(longest, ...runs);
    } else if (!("stack" in action)) runs = [0, 0];
  }
  const speed = cards && raceMs ? Math.round((cards * 60_000) / raceMs) : null;
  return { cards, cards_a_minute: speed, longest_run: longest };
}
