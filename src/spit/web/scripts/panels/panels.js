// What lies over the table when no race is on: the start, a pause, the result, or trouble.
import { find, findAll, onAction, setText } from "../dom.js";
import { changeSettings } from "../settings.js";
import { say } from "../words.js";
import { announce } from "../feedback/announcer.js";
import { offeredCode } from "./invitation.js";
import { board, mine } from "../board/places.js";
import { drawResult, playAgain } from "./result.js";
import { isOn } from "../engine/rules.js";
import { isSeeking } from "./quick-match.js";
import { session } from "../game/session.js";
/** @import { Game } from "../game/game.js" */

/** @type {string | null | undefined} */
let shown;

export function showPanels() {
  onAction("pause", () => session.pause());
  onAction("resume", () => session.send({ type: "resume" }));
  for (const action of ["resign", "resign-match", "walk-away", "call-off"])
    onAction(action, giveUp);
  onAction("play-again", playAgain);
  onAction("leave", () => session.leave());
  onAction("acknowledge", () => {
    if (session.trouble === "bad_rules") changeSettings({ rules: "spit" });
    if (canRejoin() && session.ticket) session.join(session.ticket);
    else session.leave();
  });
  session.follow(drawPanels);
}

function giveUp() {
  const { state } = session;
  const nothingAtStake =
    state?.isWatching ||
    state?.setup.kind === "tutorial" ||
    ((state?.setup.kind === "friend" || state?.isShared) &&
      state.update.ms === 0 &&
      state.isBetweenRounds);
  session.send({ type: "resign" });
  if (nothingAtStake) session.leave();
}

function canRejoin() {
  return session.trouble === "replaced" || session.trouble === "idle";
}

function drawPanels() {
  const { state, trouble } = session;
  const name = panelName();
  document.body.classList.toggle("seated", state !== null);
  document.body.classList.toggle("playing", state !== null && name === null);
  find(".learn").hidden = name !== "start";
  setText(find("#round"), state ? roundName(state) : "");
  const key = name === "notice" ? trouble : (name ?? (state ? "game" : null));
  if (state?.update.result && name === "over") drawResult(state, state.update.result);
  if (key === shown) return;

  const isFirst = shown === undefined;
  shown = key;
  board.inert = key !== "game";
  for (const panel of findAll(".panel")) panel.hidden = panel.id !== `${name}-panel`;
  if (state) find("#report-link").setAttribute("href", `/report?game=${session.ticket?.game}`);
  if (name === "notice") fillNotice(String(trouble));
  if (isFirst || document.querySelector("dialog[open], details[open]")) return;
  // The result's heading takes the focus, so that a last hurried key cannot start another game.
  if (name === "over" || name === "away") find(`#${name}-title`).focus();
  else if (name) find("button", find(`#${name}-panel`)).focus();
  else if (state) (state.owesSpit ? mine.deck : board).focus();
}

function panelName() {
  const { state, trouble } = session;
  if (trouble === "connecting") return null;
  if (state?.phase === "over") return "over";
  if (trouble) return "notice";
  if (!state) return offeredCode ? "accept" : isSeeking() ? "seek" : "start";
  if (state.phase !== "paused") return null;
  if (!state.isBetweenPeople) return "pause";
  return session.company?.people[1] === null && session.company.code ? "invite" : "away";
}

/** @param {Game} state */
function roundName({ view, setup, update }) {
  if (setup.kind === "daily") return "";
  if (isOn(view, "speed")) return say("table.speed");
  const round = update.result?.rounds ?? view.round;
  return setup.rounds && round <= setup.rounds
    ? say("table.round_of", { round, rounds: setup.rounds })
    : say("table.round", { round });
}

/** @param {string} trouble */
function fillNotice(trouble) {
  const isLostToPeople = trouble === "lost" && session.state?.isBetweenPeople;
  const [title, detail] = [
    say(`notice.${trouble}`),
    say(isLostToPeople ? "notice.lost.people" : `notice.${trouble}.text`),
  ];
  setText(find("#notice-title"), title);
  setText(find("#notice-detail"), detail);
  const button = find('[data-action="acknowledge"]');
  button.hidden = trouble === "lost" || trouble === "saving";
  setText(button, say(canRejoin() ? "notice.play_here" : "notice.back"));
  announce("phase", `${title}. ${detail}`);
}
