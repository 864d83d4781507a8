// The stopwatch of the daily deal and of a challenge, which are played against the clock.
import { find, setText } from "../dom.js";
import { clockTime } from "../words.js";
/** @import { Game } from "../game/game.js" */
/** @import { State } from "../game/state.js" */

const watch = find("#stopwatch");
let timer = 0;
/** The time that was last drawn. Asking the clock again could skip a second. */
let drawnMs = 0;

/** @param {State} state */
export function drawStopwatch({ near }) {
  const { game } = near.session;
  watch.toggleAttribute("hidden", !game || !isTimed(game));
  if (!game || !isTimed(game)) return;
  drawnMs = elapsedMs(game);
  setText(watch, clockTime(drawnMs));
}

/**
 * Sets the timer that redraws the page when the stopwatch shows its next second.
 * @param {State} state
 */
export function scheduleStopwatch(state) {
  clearTimeout(timer);
  const { game } = state.near.session;
  if (!game || !isTimed(game) || !isRunning(game)) return;
  // The time shown is rounded, so it changes on the half second.
  timer = setTimeout(() => state.changed(), Math.ceil(1000 - ((drawnMs + 500) % 1000)));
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
