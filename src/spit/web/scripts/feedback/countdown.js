// What the page shows as time passes: the countdown, the stopwatch, and the spit without a click.
import { find, make, setText } from "../dom.js";
import { settings } from "../settings.js";
import { clockTime, say, written } from "../words.js";
import { hands } from "../input/controller.js";
import { isStill } from "../board/motion.js";
import { cue } from "./sound.js";
import { session } from "../game/session.js";
import { showRemark } from "./status.js";

const BEATS = 3;
const AUTO_SPIT_STUCK_MS = 600;
const AUTO_SPIT_NEW_ROUND_MS = 2200;

const countdown = find("#countdown");
/** @type {number[]} */
let phaseTimers = [];
let stopwatchTimer = 0;

export function keepTime() {
  session.follow(({ updated }) => (updated || !session.state) && runStopwatch());
  session.follow(({ entered, events }) => {
    const state = session.live;
    if (entered || !state) {
      phaseTimers.forEach(clearTimeout);
      phaseTimers = [];
      countdown.replaceChildren();
    }
    if (!state) return;
    if (entered === "countdown") countDown(state.update.countdown_ms ?? 0);
    if (entered === "ready" && settings.autoSpit && state.setup.kind !== "tutorial") {
      phaseTimers.push(
        setTimeout(
          () => hands.forEach((hand) => hand.session.live?.owesSpit && hand.tapDeck()),
          state.isBetweenRounds ? AUTO_SPIT_NEW_ROUND_MS : AUTO_SPIT_STUCK_MS,
        ),
      );
    }
    if (events.some((event) => event.type === "reshuffled")) showRemark(say("table.reshuffled"));
  });
}

/** The daily deal is played against the clock. */
function runStopwatch() {
  const [state, watch, since] = [session.state, find("#stopwatch"), performance.now()];
  clearInterval(stopwatchTimer);
  watch.hidden = state?.setup.kind !== "daily";
  if (!state || watch.hidden) return;
  const { ms, phase } = state.update;
  setText(watch, clockTime(ms));
  const runs = phase === "race" || (ms > 0 && phase === "ready");
  if (runs)
    stopwatchTimer = setInterval(
      () => setText(watch, clockTime(ms + performance.now() - since)),
      250,
    );
}

/** @param {number} ms */
function countDown(ms) {
  /** @param {number} beat */
  const show = (beat) => {
    const number = make("span", "", written(BEATS - beat));
    countdown.replaceChildren(number);
    if (!isStill())
      number.animate({ transform: ["scale(1.25)", "none"] }, { duration: 200, easing: "ease-out" });
    cue("tick");
  };
  show(0);
  for (let beat = 1; beat < BEATS; beat++)
    phaseTimers.push(setTimeout(show, (ms * beat) / BEATS, beat));
}
