// Shows a hand that is held back: after a wrong tap, by a handicap, or because it lost a race.
import { say } from "../words.js";
import { hands } from "../input/controller.js";
import { cue } from "./sound.js";
import { showRemark } from "./status.js";
/** @import { Controller } from "../input/controller.js" */

export function showPacing() {
  hands.forEach(followPace);
}

/** @param {Controller} hand */
function followPace({ session, side }) {
  let [timer, slowedUntil] = [0, 0];
  session.follow(({ refused }) => {
    const now = performance.now();
    if (refused?.slowed_ms) {
      slowedUntil = now + refused.slowed_ms;
      showRemark(say("table.wrong"));
      cue("wrong");
    }
    if (refused?.code === "lost_race") cue("late");
    if (refused && refused.late_ms !== null)
      showRemark(say("table.late", { ms: Math.max(refused.late_ms, 1) }));
    const wait = Math.max(slowedUntil, session.live?.restsUntil ?? 0) - now;
    clearTimeout(timer);
    side.root.classList.toggle("slowed", wait > 0);
    if (wait > 0) timer = setTimeout(() => side.root.classList.remove("slowed"), wait);
  });
}
