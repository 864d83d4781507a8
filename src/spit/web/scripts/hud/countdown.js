// The "3, 2, 1" before a spit.
import { isStill } from "../board/motion.js";
import { find, make } from "../dom.js";
import { written } from "../words.js";
import { playCue } from "./sound.js";
/** @import { News, State } from "../session/state.js" */

const BEATS = 3;

const countdown = find("#countdown");
let timers = /** @type {number[]} */ ([]);

/**
 * Starts the countdown when its phase begins, and clears it when the phase or the game ends.
 * @param {State} state
 * @param {News} news
 */
function runCountdown({ near }, { player, entered }) {
  if (player !== near) return;
  const game = near.session.live;
  if (game && !entered) return;
  timers.forEach(clearTimeout);
  timers = [];
  countdown.replaceChildren();
  if (!game || entered !== "countdown") return;
  const beatMs = (game.update.countdown_ms ?? 0) / BEATS;
  showBeat(0);
  for (let beat = 1; beat < BEATS; beat++) timers.push(setTimeout(showBeat, beat * beatMs, beat));
}

/** @param {number} beat */
function showBeat(beat) {
  const number = make("span", "", written(BEATS - beat));
  countdown.replaceChildren(number);
  if (!isStill()) {
    number.animate({ transform: ["scale(1.25)", "none"] }, { duration: 200, easing: "ease-out" });
  }
  playCue("tick");
}

export default { respond: runCountdown };
