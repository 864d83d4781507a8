// Dims a player's cards while the table holds their moves back, after a wrong tap or by a handicap.
import { sides } from "../board/places.js";
/** @import { Player, State } from "../session/state.js" */

let timer = 0;

/**
 * Dims those who wait, and sets the timer that redraws the page when the next wait is over.
 * @param {State} state
 */
function drawHeldBack(state) {
  const now = performance.now();
  for (const player of state.players) {
    sides[player.side].root.classList.toggle("slowed", heldUntil(player) > now);
  }
  const ends = state.players.map(heldUntil).filter((end) => end > now);
  clearTimeout(timer);
  if (ends.length) timer = setTimeout(() => state.changed(), Math.ceil(Math.min(...ends) - now));
}

/** @param {Player} player */
function heldUntil({ slowedUntil, session }) {
  return Math.max(slowedUntil, session.live?.restsUntil ?? 0);
}

export default { draw: drawHeldBack };
