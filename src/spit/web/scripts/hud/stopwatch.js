// The stopwatch of the daily deal and of a challenge, which are played against the clock.
import { find, setText } from "../dom.js";
import { clockTime } from "../words.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

const watch = find("#stopwatch");
let timer = 0;

/**
 * Shows the time, and sets the timer that redraws the page at its next second.
 * @param {State} state
 */
function drawStopwatch(state) {
  const { game } = state.near.session;
  clearTimeout(timer);
  watch.toggleAttribute("hidden", !game || !isTimed(game));
  if (!game || !isTimed(game)) return;
  const ms = elapsedMs(game);
  setText(watch, clockTime(ms));
  if (!isRunning(game)) return;
  // The time shown is rounded, so it changes on the half second.
  timer = setTimeout(() => state.changed(), Math.ceil(1000 - ((ms + 500) % 1000)));
}

/** @param {Game} game */
export function isTimed({ traits }) {
  return traits.one_round && traits.kept && !traits.between_people;
}

/** @param {Game} game */
export function isRunning({ phase, update }) {
  return phase === "race" || (phase === "ready" && update.ms > 0);
}

/** @param {Game} game */
export function elapsedMs(game) {
  if (game.update.result) return game.update.result.ms;
  return game.update.ms + (isRunning(game) ? performance.now() - game.updatedAt : 0);
}

export default { draw: drawStopwatch };
