// Gives the focus back to the game, so that Space spits and does not press the last button used.
// A control that was reached by Tab keeps the focus until one of the game's keys is pressed.
import { board } from "../board/places.js";
import { find, findAll } from "../dom.js";
/** @import { State } from "../game/state.js" */

/** @param {State} state */
export function keepFocusOnGame(state) {
  const refocus = () => focusGame(state);
  // The button may be released anywhere. This comes before the click, which still happens.
  addEventListener("mouseup", () => document.activeElement?.closest(".bar, .status") && refocus());
  for (const dialog of findAll("dialog")) dialog.addEventListener("close", refocus);
  for (const menu of findAll(".menu")) menu.addEventListener("toggle", refocus);
}

/**
 * Focuses the board, or in a pause the button that ends it. An open dialog or menu keeps the focus.
 * @param {State} state
 */
export function focusGame({ near }) {
  const game = near.session.live;
  if (!game || game.phase === "over" || document.querySelector("dialog[open], .menu[open]")) return;
  const target = game.phase === "paused" ? find('[data-action="resume"]') : board;
  if (!target.contains(document.activeElement)) target.focus();
}
