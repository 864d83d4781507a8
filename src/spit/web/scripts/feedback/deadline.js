// Shows what the table will do by itself if nobody acts, and when.
import { find, setText } from "../dom.js";
import { hasBegunInEarnest, isInvitation } from "../game/queries.js";
import { say } from "../words.js";
import { announce } from "./announcer.js";
import { invitationEnd, leftOf } from "./waits.js";
/** @import { State } from "../game/state.js" */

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

/** @param {State} state */
export function drawDeadline(state) {
  const game = state.near.session.live;
  const deadline = (drawn = deadlineOf(state));
  const isFarOff = game?.phase === "race" && deadline && deadline.seconds > SHOWN_IN_A_RACE_S;
  pill.toggleAttribute("hidden", !deadline || deadline.isAway || Boolean(isFarOff));
  if (deadline) setText(deadline.isAway ? awayDetail : pill, deadline.text);
  else if (game?.phase === "paused" && isInvitation(state.near.session.company)) {
    setText(awayDetail, say("online.not_begun", { time: invitationEnd(state) }));
  }
}

/**
 * Sets the timer that counts the deadline down, and speaks it when the player's own is near.
 * @param {State} state
 */
export function scheduleDeadline(state) {
  clearTimeout(timer);
  if (drawn?.isMine && drawn.seconds === SPOKEN_AT_S && secondsBefore > SPOKEN_AT_S) {
    announce("deadline", drawn.text);
  }
  secondsBefore = drawn?.seconds ?? 0;
  if (drawn?.ms) timer = setTimeout(() => state.changed(), Math.ceil(drawn.ms % 1000 || 1000));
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
