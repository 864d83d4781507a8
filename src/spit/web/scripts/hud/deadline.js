// What counts down: the deadline at which the table acts by itself, and the waits for other people.
import { find, setText } from "../dom.js";
import { hasBegunInEarnest, isInvitation } from "../session/queries.js";
import { announce } from "../speech/announcer.js";
import { say, timeOfDay } from "../words.js";
/** @import { State } from "../session/state.js" */

/** In a race only the last seconds are shown, since a clock after every card would distract. */
const SHOWN_IN_A_RACE_S = 7;
const SPOKEN_AT_S = 5;

const pill = find("#deadline");
const awayDetail = find("#away-detail");
let timer = 0;
/**
 * The deadline as it was last drawn. Asking the clock again could skip a second, or repeat one.
 * @type {ReturnType<typeof deadlineOf>}
 */
let drawn = null;
let secondsBefore = 0;
let waitsTimer = 0;

/**
 * Shows the deadline, and sets the timer that counts it down.
 * @param {State} state
 */
function drawDeadline(state) {
  const game = state.near.session.live;
  const deadline = (drawn = deadlineOf(state));
  const isFarOff = game?.phase === "race" && deadline && deadline.seconds > SHOWN_IN_A_RACE_S;
  pill.toggleAttribute("hidden", !deadline || deadline.isAway || Boolean(isFarOff));
  if (deadline) setText(deadline.isAway ? awayDetail : pill, deadline.text);
  else if (game?.phase === "paused" && isInvitation(state.near.session.company)) {
    setText(awayDetail, say("online.not_begun", { time: invitationEnd(state) }));
  }
  clearTimeout(timer);
  if (drawn?.ms) timer = setTimeout(() => state.changed(), Math.ceil(drawn.ms % 1000 || 1000));
}

/** Speaks the deadline when the player's own is near. */
function warnOfDeadline() {
  if (drawn?.isMine && drawn.seconds === SPOKEN_AT_S && secondsBefore > SPOKEN_AT_S) {
    announce("deadline", drawn.text);
  }
  secondsBefore = drawn?.seconds ?? 0;
}

/**
 * The table's deadline as it stands now, if it has one.
 * @param {State} state
 */
function deadlineOf({ near }) {
  const game = near.session.live;
  if (!game?.update.deadline) return null;
  const { kind, seat, ms: msAtUpdate } = game.update.deadline;
  const ms = leftOf(msAtUpdate, game.updatedAt);
  const seconds = Math.ceil(ms / 1000);
  const isMine = seat === game.seat && !game.isWatching;
  const { company } = near.session;
  const canLose = hasBegunInEarnest(company) && company?.people[seat ?? 0]?.has_arrived;
  const isCalledOff =
    (kind === "idle" || kind === "away") && !canLose && !game.traits.in_tournament;
  const wait = `${kind === "idle" && isMine ? "my_idle" : kind}${isCalledOff ? "_off" : ""}`;
  const text = say(`online.deadline.${wait}`, { seconds });
  return { ms, seconds, text, isMine, isAway: kind === "away" };
}

/**
 * What is left of a wait of `ms`, which was heard of at `since`.
 * @param {number} ms
 * @param {number} since by `performance.now()`
 */
export function leftOf(ms, since) {
  return Math.max(ms - (performance.now() - since), 0);
}

/**
 * When the invitation at the table lapses, as a weekday and a time in the player's own zone.
 * @param {State} state
 */
export function invitationEnd({ near: { session } }) {
  const at = Date.now() + leftOf(session.company?.lapses_ms ?? 0, session.companyAt);
  return timeOfDay(at, { weekday: "long" });
}

/**
 * Redraws the page each second while a search or an offer is running out.
 * @param {State} state
 */
function scheduleWaits(state) {
  const { company, offerUntil } = state.near.session;
  const hasOffer = offerUntil > Date.now() || company?.people.some((each) => each?.wants_rematch);
  if (waitsTimer || !(state.search || hasOffer)) return;
  waitsTimer = setTimeout(() => {
    waitsTimer = 0;
    state.changed();
  }, 1000);
}

export default { draw: drawDeadline, respond: [warnOfDeadline, scheduleWaits] };
