// How the tournament stands, in the bar above a table: its clock, a pause, and a break to come.
import { find, findAll, setText } from "../../dom.js";
import { leftOf } from "../../hud/deadline.js";
import { announce } from "../../speech/announcer.js";
import { clockTime, say } from "../../words.js";
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Entry } from "./entry.js" */

const TICK_MS = 250;
const FAILURE_SHOWN_MS = 5000;

const clock = find("#table-clock");
const [time, afterTime, firstNote, otherNotes] = findAll("#table-clock > * > *");
let failedAt = -Infinity;
let wasTimeUp = false;

/** Says for a moment that an order from the table did not get through. */
export function noteFailedOrder() {
  failedAt = performance.now();
}

/**
 * What is left of a timed tournament or, once its time is up, of its last games.
 * @param {Entry} entry
 */
export function timeOf({ standings, you, heardAt }) {
  if (typeof you?.left_ms !== "number") return null;
  /** @param {number} ms */
  const now = (ms) => (standings?.stage === "running" ? leftOf(ms, heardAt) : ms);
  const isUp = now(you.left_ms) === 0;
  return { isUp, text: clockTime(now(isUp ? Number(you.cutoff_ms) : you.left_ms)) };
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function drawTableClock({ near: { session } }, entry) {
  const { standings, you, row, isProjector } = entry;
  const [left, isPaused] = [timeOf(entry), standings?.stage === "paused"];
  const isInPlay = session.game !== null && session.game.phase !== "over";
  const notes = [
    leftOf(FAILURE_SHOWN_MS, failedAt) > 0 && say("at_table.not_sent"),
    left?.isUp && say("at_table.time_up"),
    isPaused && say("tournament.paused"),
    you?.is_resting && row?.game && !left?.isUp && say("at_table.break_next"),
  ].filter((note) => typeof note === "string");
  if (isPaused && notes.length === 1) notes.push(say("at_table.goes_on"));
  const isOn = isPaused || standings?.stage === "running";
  const isShown = isInPlay && isOn && !isProjector && (left !== null || notes.length > 0);
  clock.toggleAttribute("hidden", !isShown);
  document.body.classList.toggle("with-clock", isShown);
  if (!isShown) return;
  clock.classList.toggle("noting", notes.length > 0);
  setText(time, left?.text ?? "");
  setText(afterTime, left ? say(left.isUp ? "at_table.to_finish" : "at_table.left") : "");
  setText(firstNote, notes[0] ?? say("tournament.title"));
  setText(otherNotes, ["", ...notes.slice(1)].join(" · "));
  if (left?.isUp && !wasTimeUp && row?.game) {
    announce("deadline", say("at_table.time_up.text", { time: left.text }));
  }
  wasTimeUp = Boolean(left?.isUp);
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: (state) => void setInterval(() => drawTableClock(state, entry), TICK_MS),
  draw: (state) => drawTableClock(state, entry),
});
