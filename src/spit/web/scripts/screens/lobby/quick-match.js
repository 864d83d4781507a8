// The panel for waiting for a stranger, and the reminder in the top bar during a warm-up.
import { find, onAction, setText } from "../../dom.js";
import { leftOf } from "../../hud/deadline.js";
import { navigate } from "../../navigation/journey.js";
import { placeOf } from "../../session/queries.js";
import { startSearch, stopSearch, warmUp } from "../../session/search.js";
import { clockTime, say } from "../../words.js";
/** @import { Search, State } from "../../session/state.js" */

const wholeGame = /** @type {HTMLInputElement} */ (find("#seek-whole"));
const reminder = find(".still-seeking");

/** @param {State} state */
function listenToQuickMatch(state) {
  const search = () => startSearch(state, wholeGame.checked);
  // A search would send away someone who is waiting for the player.
  onAction("quick-match", () =>
    placeOf(state.device)?.name === "table" ? navigate(state, "call") : search(),
  );
  wholeGame.addEventListener("change", search);
  onAction("warm-up", () => warmUp(state));
  for (const action of ["cancel-seeking", "stop-seeking"]) {
    onAction(action, () => stopSearch(state));
  }
}

/** @param {State} state */
function drawQuickMatch({ search, near }) {
  const { game } = near.session;
  document.body.classList.toggle("seeking", search !== null);
  reminder.toggleAttribute("hidden", !search || !game);
  if (!search || game) return;
  wholeGame.checked = search.whole;
  const { news, heardAt, status } = search;
  const [waitMs, endsMs] = [news?.wait_ms, news?.ends_ms].map((ms) => leftOf(ms ?? 0, heardAt));
  setText(find("#seek-detail"), progressOf(search, waitMs));
  const clock = say(waitMs ? "online.starts_in" : "online.ends_in", {
    time: clockTime(waitMs || endsMs),
  });
  setText(find("#seek-clock"), status === "waiting" ? clock : "");
}

/**
 * @param {Search} search
 * @param {number} waitMs
 */
function progressOf({ status, news }, waitMs) {
  if (status === "blocked") return say("notice.blocked.text");
  if (status !== "waiting") return say(`status.${status}`);
  if (waitMs) return say("online.sitting_out");
  return news?.others ? say("online.others", { count: news.others }) : say("online.nobody");
}

export default { listen: listenToQuickMatch, draw: drawQuickMatch };
