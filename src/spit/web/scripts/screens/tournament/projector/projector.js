// The view for the whole room: its tools, and one leading game after another beside the standings.
import { find, onAction, setAttribute, setText } from "../../../dom.js";
import { keepAwake } from "../../../hud/wake-lock.js";
import { say } from "../../../words.js";
import { drawBoard, listenToBoard } from "./lists.js";
import { drawSide } from "./side.js";
import { topGame } from "../roll.js";
/** @import { Feature } from "../../../session/features.js" */
/** @import { State } from "../../../session/state.js" */
/** @import { Entry } from "../entry.js" */

const TICK_MS = 250;
/** The tools fade once nobody has touched the computer for so long. */
const IDLE_MS = 4000;

const tools = find("#projector-tools");
const toggle = find('[data-action="show-games"]');
let showsGames = false;
let wasShowing = false;

/**
 * @param {State} state
 * @param {Entry} entry
 * @param {string | null} code
 */
function listenToProjector(state, entry, code) {
  document.body.classList.add("projecting");
  find("#projector-foot").hidden = false;
  find('[data-action="full-screen"]').hidden = !document.fullscreenEnabled;
  onAction("full-screen", () =>
    document.fullscreenElement
      ? document.exitFullscreen()
      : document.documentElement.requestFullscreen(),
  );
  onAction("show-games", () => {
    showsGames = !showsGames;
    state.near.session.leave();
  });
  fadeToolsWhenIdle();
  listenToBoard();
  setInterval(() => drawSide(entry, code), TICK_MS);
}

function fadeToolsWhenIdle() {
  let timer = 0;
  function wake() {
    tools.classList.remove("idle");
    clearTimeout(timer);
    timer = setTimeout(() => tools.classList.add("idle"), IDLE_MS);
  }
  for (const type of ["pointermove", "pointerdown", "keydown"]) addEventListener(type, wake);
  wake();
}

/**
 * @param {State} state
 * @param {Entry} entry
 * @param {string | null} code
 */
function drawProjector({ near: { session } }, entry, code) {
  const { standings, trouble } = entry;
  setText(find("#projector-problem"), trouble ? say(`tournament.trouble.${trouble}`) : "");
  find("#projector").hidden = session.game !== null;
  find("#beside").hidden = session.game === null;
  setAttribute(toggle, "aria-pressed", String(showsGames));
  toggle.hidden = !["running", "paused"].includes(String(standings?.stage));
  drawSide(entry, code);
  if (standings) drawBoard({ standings, game: session.game && String(session.ticket?.game) });
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function followGames({ near: { session } }, entry) {
  // Back from a game that is being shown stops the showing, or the next would open at once.
  if (wasShowing && !session.isJoined && !session.trouble) showsGames = false;
  wasShowing = session.game !== null && session.game.phase !== "over";
  const game = topGame(entry);
  const isBlank = !session.isJoined && session.trouble !== "connecting";
  if (showsGames && game && isBlank) queueMicrotask(() => session.isJoined || entry.watch(game));
}

/**
 * @param {Entry} entry
 * @param {string | null} code the one that the page was opened with
 * @returns {Feature}
 */
export default (entry, code) => ({
  listen: (state) => listenToProjector(state, entry, code),
  follow: (state) => followGames(state, entry),
  draw: (state) => drawProjector(state, entry, code),
  respond: (state) => keepAwake(state, true),
});
