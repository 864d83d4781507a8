// The setting that spits for the player, so that they need not tap the deck.
import { settings } from "../settings.js";
/** @import { News, State } from "../session/state.js" */

const WHEN_STUCK_MS = 600;
/** Long enough to watch the deal and, after a round, to see the piles counted. */
const BEFORE_A_ROUND_MS = 2200;
const AFTER_A_ROUND_MS = 3600;

let timer = 0;

/**
 * @param {State} state
 * @param {News} news
 */
function scheduleAutoSpit(state, { player, entered }) {
  if (player !== state.near) return;
  const game = state.near.session.live;
  if (entered || !game) clearTimeout(timer);
  if (!game || entered !== "ready" || !settings.autoSpit || game.traits.scripted) return;
  const wait = state.roundEnd ? AFTER_A_ROUND_MS : BEFORE_A_ROUND_MS;
  timer = setTimeout(() => spit(state), game.isBetweenRounds ? wait : WHEN_STUCK_MS);
}

/** @param {State} state */
function spit(state) {
  for (const { session } of state.players) {
    if (session.live?.owesSpit) session.ask({ type: "ready" });
  }
}

export default { respond: scheduleAutoSpit };
