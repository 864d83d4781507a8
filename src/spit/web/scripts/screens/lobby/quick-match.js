// The screen for waiting for a stranger, and what it offers to someone who waits long.
import { find, onAction, setText } from "../../dom.js";
import { leftOf } from "../../hud/deadline.js";
import { navigate } from "../../navigation/journey.js";
import { placeOf } from "../../session/queries.js";
import { putSearchAside, startSearch, stopSearch } from "../../session/search.js";
import { clockTime, say } from "../../words.js";
/** @import { Search, State } from "../../session/state.js" */

const SEARCH_LASTS_MS = 10 * 60_000;
const OFFER_AFTER_MS = 10_000;

const wholeGame = /** @type {HTMLInputElement} */ (find("#seek-whole"));
const rival = find("#seek-panel .meanwhile");
const watch = find('[data-action="watch-match"]');

/** @param {State} state */
function listenToQuickMatch(state) {
  const search = () => startSearch(state, wholeGame.checked);
  // A search would send away someone who is waiting for the player.
  onAction("quick-match", () =>
    placeOf(state.device)?.name === "table" ? navigate(state, "call") : search(),
  );
  wholeGame.addEventListener("change", search);
  onAction("cancel-seeking", () => stopSearch(state));
  onAction("watch-match", () => {
    const game = state.turnout?.watch;
    if (!game) return;
    putSearchAside(state);
    state.near.session.join({ game, key: null, watch: true });
  });
}

/** @param {State} state */
function drawQuickMatch({ search, turnout }) {
  if (!search) return;
  wholeGame.checked = search.whole;
  const { news, heardAt, status } = search;
  const [waitMs, endsMs] = [news?.wait_ms, news?.ends_ms].map((ms) => leftOf(ms ?? 0, heardAt));
  const isWaiting = status === "waiting";
  setText(find("#seek-detail"), progressOf(search, waitMs, turnout?.here));
  const clock = say(waitMs ? "online.starts_in" : "online.ends_in", {
    time: clockTime(waitMs || endsMs),
  });
  setText(find("#seek-clock"), isWaiting ? clock : "");
  rival.hidden = !news || SEARCH_LASTS_MS - endsMs < OFFER_AFTER_MS;
  watch.hidden = !isWaiting || !turnout?.watch;
}

/**
 * @param {Search} search
 * @param {number} waitMs
 * @param {number} [here] how many others are on the site, if that is known
 */
function progressOf({ status, news }, waitMs, here) {
  if (status === "blocked") return say("notice.blocked.text");
  if (status !== "waiting") return say(`status.${status}`);
  if (waitMs) return say("online.sitting_out");
  if (news?.others) return say("online.others", { count: news.others });
  if (here) return say("seek.here", { count: here });
  return say(here === 0 ? "seek.nobody_here" : "seek.nobody_waiting");
}

export default { listen: listenToQuickMatch, draw: drawQuickMatch };
