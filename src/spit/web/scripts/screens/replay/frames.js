// The replay's frames: the whole view after each action.
import { readValue, replay } from "../../engine/records.js";
import { apply } from "../../engine/rules/judge.js";
import { isBetweenRounds, viewOf, withRules } from "../../engine/rules/view.js";
import { eventsOf } from "../../engine/table/events.js";
/** @import { RecordValue } from "../../engine/records.js" */
/** @import { Rules, View } from "../../engine/rules/view.js" */
/** @import { Event, Phase } from "../../protocol.js" */

/** @typedef {{ms: number, events: Event[], view: View, phase: Phase}} Frame */

/**
 * They end before the first action that the rules refuse.
 * @param {RecordValue} record
 * @param {Rules} rules
 */
export function framesOf(record, rules) {
  const { opening, actions } = readValue(record);
  let { position } = replay(opening, []);
  /** @type {(ms: number, events: Event[]) => Frame} */
  const frameAt = (ms, events) => {
    const view = withRules(viewOf(position, [0, 1]), rules);
    return { ms, events, view, phase: phaseOf(view) };
  };
  const frames = [frameAt(0, [])];
  for (const { ms, action } of actions) {
    const [before, after] = [position, apply(position, action)];
    if (typeof after === "string") break;
    position = after;
    frames.push(frameAt(ms, eventsOf(action, before, after)));
  }
  return frames;
}

/**
 * The next frame to stop at, going either way. A card that turns by itself belongs to its move.
 * @param {Frame[]} frames
 * @param {number} from
 * @param {1 | -1} direction
 */
export function nextStop(frames, from, direction) {
  /** @param {number} at */
  const isMidMove = (at) =>
    frames[at + 1]?.events[0]?.type === "turned" && frames[at + 1].ms === frames[at].ms;
  let at = from + direction;
  while (at > 0 && at < frames.length && isMidMove(at)) at += direction;
  return Math.min(Math.max(at, 0), frames.length - 1);
}

/**
 * @param {View} view
 * @returns {Phase}
 */
function phaseOf(view) {
  if (view.winner !== null) return "over";
  if (view.chooser !== null) return "choose";
  return isBetweenRounds(view) ? "ready" : "race";
}
