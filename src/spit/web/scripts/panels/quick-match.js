// The panel for waiting for a stranger, and the reminder in the top bar during a warm-up.
import { find, onAction, setText } from "../dom.js";
import { startSearch, stopSearch, warmUp } from "../game/search.js";
import { say } from "../words.js";
/** @import { Search, State } from "../game/state.js" */

const wholeGame = /** @type {HTMLInputElement} */ (find("#seek-whole"));
const reminder = find(".still-seeking");

/** @param {State} state */
export function listenToQuickMatch(state) {
  const search = () => startSearch(state, wholeGame.checked);
  onAction("quick-match", search);
  wholeGame.addEventListener("change", search);
  onAction("warm-up", () => warmUp(state));
  for (const action of ["cancel-seeking", "stop-seeking"]) {
    onAction(action, () => stopSearch(state));
  }
}

/** @param {State} state */
export function drawQuickMatch({ search, near }) {
  const { game } = near.session;
  document.body.classList.toggle("seeking", search !== null);
  reminder.toggleAttribute("hidden", !search || !game || ["paused", "over"].includes(game.phase));
  if (search) setText(find("#seek-detail"), progressOf(search));
}

/** @param {Search} search */
function progressOf({ status, others }) {
  if (status !== "waiting") return say(`status.${status}`);
  return others ? say("online.others", { count: others }) : say("online.nobody");
}
