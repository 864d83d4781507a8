// What lies over the table when no race is on: the start, a pause, the result, or trouble.
import { find, findAll, onAction, setText } from "../dom.js";
import { clockTime, say } from "../words.js";
import { announce } from "./announcer.js";
import { cardsHeld } from "./moves.js";
import { board, mine } from "./places.js";
import { session } from "./session.js";
import { playComputer } from "./start.js";
/** @import { Result } from "../protocol.js" */
/** @import { GameState } from "./state.js" */

/** @type {string | null | undefined} */
let shown;

export function showPanels() {
  onAction("pause", () => session.pause());
  onAction("resume", () => session.send({ type: "resume" }));
  onAction("resign", () => (session.state?.setup.kind === "tutorial" ? session.leave() : session.send({ type: "resign" })));
  onAction("play-again", playComputer);
  onAction("leave", () => session.leave());
  onAction("acknowledge", () => (session.trouble === "replaced" && session.ticket ? session.join(session.ticket) : session.leave()));
  session.follow(drawPanels);
}

function drawPanels() {
  const { state, trouble } = session;
  const name = panelName();
  document.body.classList.toggle("seated", state !== null);
  document.body.classList.toggle("playing", state !== null && name === null);
  find(".learn").hidden = name !== "start";
  setText(find("#round"), state ? roundName(state) : "");
  const key = name === "notice" ? trouble : (name ?? (state ? "game" : null));
  if (key === shown) return;

  const isFirst = shown === undefined;
  shown = key;
  board.inert = key !== "game";
  for (const panel of findAll(".panel")) panel.hidden = panel.id !== `${name}-panel`;
  if (state) find("#report-link").setAttribute("href", `/report?game=${session.ticket?.game}`);
  if (name === "notice") fillNotice(String(trouble));
  if (state?.update.result && name === "over") fillResult(state, state.update.result);
  if (isFirst || document.querySelector("dialog[open], details[open]")) return;
  // The result's heading takes the focus, so that a last hurried key cannot start another game.
  if (name === "over") find("#over-title").focus();
  else if (name) find("button", find(`#${name}-panel`)).focus();
  else if (state) (state.owesSpit ? mine.deck : board).focus();
}

function panelName() {
  const { state, trouble } = session;
  if (trouble === "connecting") return null;
  if (state?.phase === "over") return "over";
  if (trouble) return "notice";
  if (!state) return "start";
  return state.phase === "paused" ? "pause" : null;
}

/** @param {GameState} state */
function roundName({ view, setup, update }) {
  const round = update.result?.rounds ?? view.round;
  return setup.rounds && round <= setup.rounds ? say("table.round_of", { round, rounds: setup.rounds }) : say("table.round", { round });
}

/** @param {string} trouble */
function fillNotice(trouble) {
  const [title, detail] = [say(`notice.${trouble}`), say(`notice.${trouble}.text`)];
  setText(find("#notice-title"), title);
  setText(find("#notice-detail"), detail);
  const button = find('[data-action="acknowledge"]');
  button.hidden = trouble === "lost";
  setText(button, say(trouble === "replaced" ? "notice.play_here" : "notice.back"));
  announce("phase", `${title}. ${detail}`);
}

/**
 * @param {GameState} state
 * @param {Result} result
 */
function fillResult({ seat, view, setup }, result) {
  const won = result.winner === seat;
  const length = say("over.length", { count: result.rounds, time: clockTime(result.ms) });
  const how = {
    cards: "",
    rounds: say("over.by_count", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) }),
    resigned: say("over.resigned"),
    left: "",
  }[result.reason];
  const isLesson = setup.kind === "tutorial";
  find("#over-panel").classList.toggle("won", won);
  setText(find("#over-title"), say(won ? "over.won" : "over.lost"));
  setText(find("#over-detail"), isLesson ? say("lesson.done") : `${how} ${length}`.trim());
  setText(find('[data-action="play-again"]'), say(isLesson ? "lesson.play_for_real" : "over.again"));
}
