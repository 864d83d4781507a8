// The ends of the waits for other people, and the timer that counts them down.
import { timeOfDay } from "../time-of-day.js";
/** @import { State } from "../game/state.js" */

let timer = 0;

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
export function scheduleWaits(state) {
  const { game, company, offerUntil } = state.near.session;
  const hasOffer = offerUntil > Date.now() || company?.people.some((each) => each?.wants_rematch);
  if (timer || !((state.search && !game) || hasOffer)) return;
  timer = setTimeout(() => {
    timer = 0;
    state.changed();
  }, 1000);
}
