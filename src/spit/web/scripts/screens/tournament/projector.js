// The view for the whole room. It can show one leading game after another beside the standings.
import { find, onAction, setAttribute } from "../../dom.js";
import { drawRoll, topGame } from "./roll.js";
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Entry } from "./entry.js" */

const LEADERS_BESIDE_A_GAME = 6;

const toggle = find('[data-action="show-games"]');
let showsGames = false;
let wasShowing = false;

/**
 * @param {State} state
 * @param {Entry} entry
 */
function listenToProjector(state, entry) {
  document.body.classList.toggle("projecting", entry.isProjector);
  find("#projector-tools").hidden = !entry.isProjector;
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
}

/**
 * @param {State} state
 * @param {Entry} entry
 */
function drawProjector({ near: { session } }, entry) {
  if (!entry.isProjector) return;
  // Back from a game that is being shown stops the showing, or the next would open at once.
  if (wasShowing && !session.isJoined && !session.trouble) showsGames = false;
  wasShowing = session.game !== null && session.game.phase !== "over";
  const game = topGame(entry);
  setAttribute(toggle, "aria-pressed", String(showsGames));
  toggle.hidden = !["running", "paused"].includes(String(entry.standings?.stage));
  find("#beside").hidden = !session.game;
  drawRoll(find("#leaders"), entry.standings?.players.slice(0, LEADERS_BESIDE_A_GAME) ?? []);
  const isBlank = !session.isJoined && session.trouble !== "connecting";
  if (showsGames && game && isBlank) queueMicrotask(() => session.isJoined || entry.watch(game));
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: (state) => listenToProjector(state, entry),
  draw: (state) => drawProjector(state, entry),
});
