// Dims a player's cards while the table holds their moves back, after a wrong tap or by a handicap.
import { sides } from "../board/places.js";
import { playersOf } from "../game/queries.js";
/** @import { Player, State } from "../game/state.js" */

let timer = 0;
/**
 * When each wait that is drawn will end. Asking the clock again could miss one that just has.
 * @type {number[]}
 */
let ends = [];

/** @param {State} state */
export function drawHeldBack(state) {
  const now = performance.now();
  for (const player of playersOf(state)) {
    sides[player.side].root.classList.toggle("slowed", heldUntil(player) > now);
  }
  ends = playersOf(state)
    .map(heldUntil)
    .filter((end) => end > now);
}

/**
 * Sets the timer that redraws the page when the next wait is over.
 * @param {State} state
 */
export function scheduleRelease(state) {
  clearTimeout(timer);
  if (ends.length) timer = setTimeout(() => state.changed(), Math.min(...ends) - performance.now());
}

/** @param {Player} player */
function heldUntil({ slowedUntil, session }) {
  return Math.max(slowedUntil, session.live?.restsUntil ?? 0);
}
