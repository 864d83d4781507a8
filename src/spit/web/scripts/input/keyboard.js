// Listens to the keyboard, with which a whole game can be played.
import { board } from "../board/places.js";
import { find, findAll } from "../dom.js";
import { giveHint } from "../hud/hints.js";
import { keysInUse, learnKey, learnLayout } from "../session/keys.js";
import { announce, noteListener } from "../speech/announcer.js";
import { describePiles, describeSide } from "../speech/describe.js";
import { KeyActions } from "./key-actions.js";
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/** @typedef {{keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} KeyboardNavigator */

/**
 * The actions that move no card. The others are in key-actions.js.
 * @type {Record<string, (game: Game, state: State) => void>}
 */
const COMMANDS = {
  pause({ phase, traits }, { near }) {
    if (phase === "paused" && !traits.between_people) near.session.resume();
    else near.session.pause();
  },
  readPiles: ({ view }) => readOut(describePiles(view)),
  readMine: (game, state) => readOut(describeSide(state, game, game.seat)),
  readTheirs: (game, state) => readOut(describeSide(state, game, 1 - game.seat)),
  hint: (_, state) => giveHint(state),
};

/** @param {string} text */
function readOut(text) {
  noteListener();
  announce("answer", text);
}

/** @param {State} state */
function listenToKeyboard(state) {
  const players = state.players.map((player) => new KeyActions(state, player));
  const cancelAll = () => players.forEach((actions) => actions.cancel());

  keepFocusOnGame(state);
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return cancelAll();
    const [key, game] = [meaningOf(state, event), state.near.session.live];
    if (!key || !game || game.phase === "over" || pressesFocusedControl(event)) return;
    if (game.phase === "paused" && key.action !== "pause") return;
    event.preventDefault();
    if (event.repeat) return;
    focusGame(state);
    if (key.action in COMMANDS) COMMANDS[key.action](game, state);
    else players[key.player].press(key.action);
    learnKey(state, event);
  });
  addEventListener("keyup", (event) => {
    const key = meaningOf(state, event);
    if (!key) return;
    players[key.player].release(key.action);
    // Firefox clicks a focused button when Space comes up, whatever happened when it went down.
    if (board.contains(/** @type {Node} */ (event.target))) event.preventDefault();
  });
  addEventListener("blur", cancelAll);

  // Only Chromium on HTTPS tells the layout. Elsewhere each key is learnt when it is pressed.
  const { keyboard } = /** @type {KeyboardNavigator} */ (navigator);
  keyboard?.getLayoutMap?.().then(
    (layout) => learnLayout(state, layout),
    () => {},
  );
}

/**
 * Whose key this is and which action it stands for, or null if it is not bound.
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function meaningOf(state, event) {
  for (const [player, keys] of keysInUse(state).entries()) {
    const action = Object.keys(keys).find((each) => keys[each] === event.code);
    if (action) return { player, action };
  }
  return null;
}

/**
 * Whether this is Space or Enter on a control outside the board, which keeps those keys.
 * @param {KeyboardEvent} event
 */
function pressesFocusedControl({ code, target }) {
  if (!["Space", "Enter"].includes(code) || !(target instanceof Element)) return false;
  return target.matches("a, button, summary") && !board.contains(target);
}

/**
 * Gives the focus back to the game, so that Space spits and does not press the last button used.
 * A control that was reached by Tab keeps the focus until one of the game's keys is pressed.
 * @param {State} state
 */
function keepFocusOnGame(state) {
  const refocus = () => focusGame(state);
  // The button may be released anywhere. This comes before the click, which still happens.
  addEventListener("mouseup", () => document.activeElement?.closest(".bar, .status") && refocus());
  document.addEventListener("close", refocus, true);
  for (const menu of findAll(".menu")) menu.addEventListener("toggle", refocus);
}

/**
 * Focuses the board, or in a pause the button that ends it. An open dialog or menu keeps the focus.
 * @param {State} state
 */
function focusGame({ near }) {
  const game = near.session.live;
  if (!game || game.phase === "over" || document.querySelector("dialog[open], .menu[open]")) return;
  const target = game.phase === "paused" ? find('[data-action="resume"]') : board;
  if (!target.contains(document.activeElement)) target.focus();
}

export default { listen: listenToKeyboard };
