// Shows the one panel that lies over the table, if any, and moves the focus along with it.
import { board, mine } from "../board/places.js";
import { find, findAll, onAction, setAttribute } from "../dom.js";
import { whenChanged } from "../game/memo.js";
import { panelOf } from "../game/queries.js";
import { isCutOff } from "../game/troubles.js";
import { guard, isTapping } from "./guard.js";
import { announceNotice } from "./notice.js";
/** @import { State } from "../game/state.js" */

/**
 * The screen that the focus was last moved for. It is undefined until the page is first drawn.
 * @type {string | null | undefined}
 */
let focusedScreen;

const COMING_BY_THEMSELVES = ["over", "away", "notice"];

/**
 * Wires up the buttons that pause and resume a game.
 * @param {State} state
 */
export function listenToGameButtons(state) {
  const { session } = state.near;
  onAction("pause", () => session.pause());
  onAction("resume", () => session.resume());
}

export const drawPanels = whenChanged(
  (state) => [panelOf(state), state.near.session.game],
  (state) => {
    const { game, ticket } = state.near.session;
    const name = panelOf(state);
    const isPlaying = game !== null && name === null;
    for (const panel of findAll(".panel")) panel.hidden = panel.id !== `${name}-panel`;
    board.inert = !isPlaying;
    document.body.classList.toggle("seated", game !== null);
    document.body.classList.toggle("playing", isPlaying);
    find('[data-action="tutorial"]').hidden = name !== "start";
    for (const link of game ? findAll("#report-link") : []) {
      setAttribute(link, "href", `/report?game=${ticket?.game}`);
    }
  },
);

/**
 * Brings the player to a panel that has just appeared, or back to the board when it has gone.
 * @param {State} state
 */
export function followPanel(state) {
  const { game, trouble } = state.near.session;
  const name = panelOf(state);
  const screen = name === "notice" ? trouble : (name ?? (game && "game"));
  if (screen === focusedScreen) return;
  const isFirst = focusedScreen === undefined;
  const wasAtTheCards = focusedScreen === "game";
  focusedScreen = screen;
  if (name && !isFirst && (COMING_BY_THEMSELVES.includes(name) || wasAtTheCards || isTapping())) {
    guard(find(`#${name}-panel`));
  }
  if (name === "notice") announceNotice(state);
  if (isFirst || document.querySelector("dialog[open], details[open]")) return;
  // On these the heading takes the focus, so that a last hurried key presses no button.
  const isOutOfReach = name === "notice" && isCutOff(trouble);
  if (name === "over" || name === "away" || isOutOfReach) find(`#${name}-title`).focus();
  else if (name) find("button:not([hidden], .me)", find(`#${name}-panel`)).focus();
  else if (game) (game.owesSpit ? mine.deck : board).focus();
}
