// The figures that a game's result shows of one player.
import { isRacing } from "../rules/position.js";
import { isStuck } from "../rules/race.js";
import { stepsOf } from "./timeline.js";
/** @import { Highlights } from "../../protocol.js" */
/** @import { RecordValue } from "../records.js" */

/**
 * @param {RecordValue} record a legal one
 * @param {number} seat
 * @returns {Highlights}
 */
export function highlightsOf(record, seat) {
  let [cards, withMoveMs, longest, runs] = [0, 0, 0, [0, 0]];
  for (const { since, ms, action, before } of stepsOf(record)) {
    if (isRacing(before) && !isStuck(before, seat)) withMoveMs += ms - since;
    if (action.type === "play") {
      cards += Number(action.seat === seat);
      runs[action.pile] = action.seat === seat ? runs[action.pile] + 1 : 0;
      longest = Math.max(longest, ...runs);
    } else if (!("stack" in action)) runs = [0, 0];
  }
  const speed = cards && withMoveMs ? Math.round((cards * 60_000) / withMoveMs) : null;
  return { cards, cards_a_minute: speed, longest_run: longest };
}
