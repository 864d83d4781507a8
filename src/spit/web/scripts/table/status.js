// The line that says what to do next, and the headline over the piles.
import { find, setText } from "../dom.js";
import { say } from "../words.js";
import { currentLesson } from "./lessons.js";
import { cardsInStacks } from "./moves.js";
import { session } from "./session.js";
/** @import { GameState } from "./state.js" */

const line = find("#status");
const banner = find("#banner");
const remark = find("#remark");

/** @param {string | null} advice shown in place of the usual line */
export function showAdvice(advice) {
  const text = advice ?? nextStep();
  line.hidden = !text;
  setText(line, text);
  document.body.classList.toggle("teaching", Boolean(session.live && currentLesson(session.live)));
  setText(banner, session.live ? headline(session.live) : "");
}

/** A few words that fade. @param {string} text */
export function showRemark(text) {
  setText(remark, text);
  remark.animate({ opacity: [1, 1, 1, 0] }, 1400);
}

export function nextStep() {
  const state = session.state;
  if (session.trouble === "lost" || session.trouble === "connecting") return say(`status.${session.trouble}`);
  if (!state) return find(".learn").hidden ? say("online.tagline") : "";
  if (state.isWatching) return say("online.watching");
  if (state.isBetweenPeople && (state.phase === "paused" || (state.phase === "ready" && !state.owesSpit))) return say("online.waiting");
  const lesson = currentLesson(state);
  if (lesson) return say(`lesson.${lesson.key}`);
  const hasDeck = state.view.sides[state.seat].deck > 0;
  switch (state.phase) {
    case "ready":
      if (!state.owesSpit) return say("status.countdown");
      if (state.view.sides.every((side) => side.deck === 0)) return say("status.blocked");
      if (!hasDeck) return say("status.no_deck");
      return say(state.isBetweenRounds ? "status.ready" : "status.stuck");
    case "race":
      if (!hasDeck && state.view.piles.some((pile) => pile.thickness === 0)) return say("status.race_to_win");
      return say(session.turnsByHand ? "status.race_by_hand" : "status.race");
    case "choose":
      return say(state.isMyChoice ? "status.choose" : "status.they_choose");
    default:
      return say(`status.${state.phase}`);
  }
}

/** @param {GameState} state */
export function headline(state) {
  const { view, phase, seat } = state;
  if (state.isWatching) return "";
  if (phase === "choose") {
    const wasBlocked = cardsInStacks(view, view.chooser ?? 0) > 0;
    return say(`table.${wasBlocked ? "blocked" : "round"}_${state.isMyChoice ? "mine" : "theirs"}`);
  }
  if (phase !== "ready") return "";
  if (!state.isBetweenRounds) return say("table.stuck");
  if (state.setup.kind === "practice") return say("table.goal");
  if (view.sides[seat].deck === 0) return say("table.can_win");
  if (view.sides[1 - seat].deck === 0) return say("table.can_lose");
  return say(view.round > 1 ? "table.tally" : "table.goal");
}
