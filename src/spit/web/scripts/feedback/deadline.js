// Shows what the table will do by itself if nobody acts, and when.
import { find, setText } from "../dom.js";
import { say } from "../words.js";
import { announce } from "./announcer.js";
import { session } from "../game/session.js";

/** In the race, a clock that showed after every card would only distract. */
const SHOWN_IN_A_RACE_S = 7;
const SPOKEN_AT_S = 5;

const pill = find("#deadline");
let timer = 0;
let heardAt = 0;

export function showDeadlines() {
  session.follow(({ updated }) => {
    if (updated) heardAt = performance.now();
    draw(false);
  });
}

/** @param {boolean} isTick */
function draw(isTick) {
  clearTimeout(timer);
  const state = session.live;
  const deadline = state?.update.deadline;
  pill.hidden = true;
  if (!state || !deadline)
    return setText(find("#away-detail"), state?.isBetweenPeople ? say("online.not_begun") : "");
  const ms = Math.max(deadline.ms - (performance.now() - heardAt), 0);
  const seconds = Math.ceil(ms / 1000);
  const isMine = deadline.seat === state.seat && !state.isWatching;
  const text = say(
    `online.deadline.${deadline.kind === "idle" && isMine ? "my_idle" : deadline.kind}`,
    { seconds },
  );
  setText(deadline.kind === "away" ? find("#away-detail") : pill, text);
  pill.hidden = deadline.kind === "away" || (state.phase === "race" && seconds > SHOWN_IN_A_RACE_S);
  if (isTick && isMine && seconds === SPOKEN_AT_S) announce("deadline", text);
  if (seconds > 0) timer = setTimeout(draw, ms % 1000 || 1000, true);
}
