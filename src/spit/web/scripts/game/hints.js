// Whom a hint helps, and how long they have gone without it. feedback/hints.js shows it.
import { suggestion } from "../engine/suggestions.js";
/** @import { SessionNews } from "./session.js" */
/** @import { State } from "./state.js" */

/**
 * The player whom a hint helps. On a shared screen it is the one for whom the other is waiting.
 * @param {State} state
 */
export function helpedPlayer({ near, far }) {
  return far.session.live?.update.stuck[0] ? far : near;
}

/**
 * Takes the hint away and starts its wait again, after a useful move or a change of situation.
 * @param {State} state
 * @param {SessionNews} news
 * @param {number} now
 */
export function trackHint(state, { asked, entered }, now) {
  const game = helpedPlayer(state).session.live;
  const hasMove = Boolean(game && suggestion(game.view, game.seat));
  const wasUseful = asked && (asked.type === "turn" || game?.isLastMoveShown);
  if (wasUseful || entered || hasMove !== state.hint.hasMove) {
    state.hint = { showing: false, hasMove, since: now };
  }
}
