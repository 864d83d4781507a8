// Shows the one panel that lies over the table, if any, and moves the focus along with it.
import { board, mine } from "../../board/places.js";
import {
  find,
  findAll,
  onAction,
  setAttribute,
  setInert,
  setText,
  whenChanged,
} from "../../dom.js";
import { guard, isTapping } from "../../guard.js";
import { leaveScreen } from "../../navigation/journey.js";
import { panelOf } from "../../session/queries.js";
import { isCutOff } from "../../session/troubles.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/**
 * The screen that the focus was last moved for. It is undefined until the page is first drawn.
 * @type {string | null | undefined}
 */
let focusedScreen;

const COMING_BY_THEMSELVES = ["over", "away", "notice"];

const putAside = find('[data-action="put-aside"]');
const resign = find('[data-action="resign"]');

/**
 * Wires up the buttons that pause a game, resume it and put it aside.
 * @param {State} state
 */
function listenToGameButtons(state) {
  const { session } = state.near;
  onAction("pause", () => session.pause());
  onAction("resume", () => session.resume());
  onAction("put-aside", () => leaveScreen(state));
}

const drawPanels = whenChanged(
  (state) => [panelOf(state), state.near.session.game],
  (state) => {
    const { game, ticket } = state.near.session;
    const name = panelOf(state);
    const isPlaying = game !== null && name === null;
    for (const panel of findAll(".panel")) panel.hidden = panel.id !== `${name}-panel`;
    setInert(board, !isPlaying);
    document.body.classList.toggle("seated", game !== null);
    document.body.classList.toggle("playing", isPlaying);
    document.body.classList.toggle("at-home", name === "start");
    document.body.classList.toggle("at-result", name === "over");
    resign.hidden = !game?.traits.kept;
    if (!game) return;
    setText(putAside, say(game.traits.kept ? "pause.put_aside" : "over.home"));
    const isFromReplay = game.traits.starts_paused;
    setText(find("#pause-title"), say(isFromReplay ? "pause.finish_first" : "pause.title"));
    for (const link of findAll("#report-link")) {
      setAttribute(link, "href", `/report?game=${ticket?.game}`);
    }
  },
);

/**
 * Brings the player to a panel that has just appeared, or back to the board when it has gone.
 * @param {State} state
 */
function followPanel(state) {
  const { game, trouble } = state.near.session;
  const name = panelOf(state);
  const screen = name === "notice" ? trouble : (name ?? (game && "game"));
  if (screen === focusedScreen) return;
  const isFirst = focusedScreen === undefined;
  const wasAtTheCards = focusedScreen === "game";
  // The result's main button lies over the deck.
  if (focusedScreen === "over" && isTapping()) guard(mine.deck);
  focusedScreen = screen;
  if (name && !isFirst && (COMING_BY_THEMSELVES.includes(name) || wasAtTheCards || isTapping())) {
    guard(find(`#${name}-panel`));
  }
  if (isFirst || document.querySelector("dialog[open], details[open]")) return;
  // On these the heading takes the focus, so that a last hurried key presses no button.
  const isOutOfReach = name === "notice" && isCutOff(trouble);
  const isCall = name === "invite" && state.near.session.company?.called;
  if (["over", "away", "seek"].includes(name ?? "") || isOutOfReach || isCall) {
    find(`#${name}-title`).focus();
  } else if (name === "start") find("#start-panel .big").focus({ preventScroll: true });
  else if (name) find("button:not([hidden], .me)", find(`#${name}-panel`)).focus();
  else if (game) (game.owesSpit ? mine.deck : board).focus();
}

export default { listen: listenToGameButtons, draw: drawPanels, respond: followPanel };
