// The line that says what to do next, and the headline over the piles.
import { find, findAll, setText } from "../dom.js";
import { say } from "../words.js";
import { currentLesson } from "./tutorial.js";
import { cardsBeside, cardsToShed } from "../engine/moves.js";
import { isOn } from "../engine/rules.js";
import { session } from "../game/session.js";
/** @import { Game } from "../game/game.js" */

const line = find("#status");
const banners = findAll(".banner");
const remark = find("#remark");

/** @param {string | null} advice shown in place of the usual line */
export function showAdvice(advice) {
  const text = advice ?? nextStep();
  line.hidden = !text;
  setText(line, text);
  document.body.classList.toggle("teaching", Boolean(session.live && currentLesson(session.live)));
  for (const banner of banners) setText(banner, session.live ? headline(session.live) : "");
}

/** A few words that fade. @param {string} text */
export function showRemark(text) {
  setText(remark, text);
  remark.animate({ opacity: [1, 1, 1, 0] }, 1400);
}

export function nextStep() {
  const state = session.state;
  if (session.trouble === "lost" || session.trouble === "connecting")
    return say(`status.${session.trouble}`);
  if (!state) return find(".learn").hidden ? say("online.tagline") : "";
  if (state.isWatching) return say("online.watching");
  if (
    state.isBetweenPeople &&
    (state.phase === "paused" || (state.phase === "ready" && !state.owesSpit))
  )
    return say("online.waiting");
  const lesson = currentLesson(state);
  if (lesson) return say(`lesson.${lesson.key}`);
  if (state.phase === "ready") return say(`status.${howToSpit(state)}`);
  if (state.phase === "race") return say(`status.${whatToPlay(state)}`);
  if (state.phase !== "choose") return say(`status.${state.phase}`);
  if (isOn(state.view, "slap")) return say(state.isShared ? "status.slap_shared" : "status.slap");
  return say(state.isMyChoice || state.isShared ? "status.choose" : "status.they_choose");
}

/** @param {Game} state */
function howToSpit({ view, seat, isShared, owesSpit, isBetweenRounds }) {
  if (isShared) return "both_tap";
  if (!owesSpit) return "countdown";
  const inSpeed = isOn(view, "speed");
  if (!inSpeed && view.sides.every((side) => side.deck === 0)) return "blocked";
  if (!cardsBeside(view, seat)) return "no_deck";
  return isBetweenRounds ? (inSpeed ? "ready_in_speed" : "ready") : "stuck";
}

/** @param {Game} state */
function whatToPlay({ view, seat, isShared }) {
  const isOnePile = view.piles.some((pile) => pile.thickness === 0);
  if (isOnePile && view.sides[seat].deck === 0 && !isShared && !isOn(view, "speed"))
    return "race_to_win";
  const [doubles, alternate] = [isOn(view, "doubles"), isOn(view, "alternate")];
  if (doubles || alternate)
    return `race${doubles ? "_doubles" : ""}${alternate ? "_alternate" : ""}`;
  return session.turnsByHand ? (isOn(view, "speed") ? "race_drawing" : "race_by_hand") : "race";
}

/** @param {Game} state */
export function headline(state) {
  const { view, phase, seat } = state;
  if (state.isWatching) return "";
  if (phase === "choose") {
    if (isOn(view, "slap")) return say("table.slap");
    if (state.isShared) return say("table.chooses", { player: (view.chooser ?? 0) + 1 });
    const wasBlocked = cardsToShed(view, view.chooser ?? 0) > 0;
    return say(`table.${wasBlocked ? "blocked" : "round"}_${state.isMyChoice ? "mine" : "theirs"}`);
  }
  if (phase !== "ready") return "";
  if (!state.isBetweenRounds) return say("table.stuck");
  if (isOn(view, "speed")) return say(view.round > 1 ? "table.dealt_again" : "table.goal_in_speed");
  const goal = say(state.stacks.length === 5 ? "table.goal" : "table.goal_four");
  if (state.setup.kind === "practice") return goal;
  const closest = [seat, 1 - seat].find((each) => view.sides[each].deck === 0);
  if (closest === undefined) return view.round > 1 ? say("table.tally") : goal;
  return state.isShared
    ? say("table.player_can_win", { player: closest + 1 })
    : say(closest === seat ? "table.can_win" : "table.can_lose");
}
