// How the rest of the state follows from what happens in a session.
import { trackHint } from "./hints.js";
import { updateRecap } from "./summary.js";
import { isCutOff } from "./troubles.js";
/** @import { SessionNews } from "./session.js" */
/** @import { Player, State } from "./state.js" */

/**
 * The action that a session calls after each of its changes.
 * @param {State} state
 * @param {Player} player
 * @param {SessionNews} news
 */
export function takeNews(state, player, news) {
  const now = performance.now();
  if (news.entered) player.aim = player.lifted = null;
  if (news.refused?.slowed_ms) player.slowedUntil = now + news.refused.slowed_ms;
  if (player === state.near) {
    const { events, fresh } = state.undrawn;
    state.undrawn = { events: [...events, ...(news.events ?? [])], fresh: news.fresh || fresh };
  }
  trackHint(state, news, now);
  updateRecap(state);
  state.changed({ ...news, player });

  if (player === state.near) seatFarPlayer(state, news);
  else leaveWithFarPlayer(state);
}

/**
 * On a shared screen the far player joins and leaves with the near one. Each has a session of
 * their own, so that neither waits for the other.
 * @param {State} state
 * @param {SessionNews} news
 */
function seatFarPlayer({ near, far }, { fresh }) {
  const { game, ticket } = near.session;
  if (fresh && game?.traits.shared_screen && ticket) far.session.join({ ...ticket, seat: 1 });
  else if (!game && (far.session.game || far.session.trouble)) far.session.leave();
}

/**
 * Trouble that puts the far player out puts the near one out too, so that its notice is shown.
 * @param {State} state
 */
function leaveWithFarPlayer({ near, far }) {
  const { game, trouble } = far.session;
  const isPutOut = !game && trouble && trouble !== "connecting" && !isCutOff(trouble);
  if (isPutOut && near.session.game) near.session.leave(trouble);
}
