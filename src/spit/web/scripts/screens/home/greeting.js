// The next rival, who greets the player at home, and the player's own place in the top bar.
import { starsIn } from "../../device/bests.js";
import { find, setAttribute, setText, whenChanged } from "../../dom.js";
import { FACES } from "../../hud/nameplates.js";
import { lineOf, rivalName, showRival } from "../../rivals.js";
import { levelOf, panelOf } from "../../session/queries.js";
import { site } from "../../site.js";
import { say, written } from "../../words.js";
/** @import { Device } from "../../device/device.js" */
/** @import { News, State } from "../../session/state.js" */

const LEVELS_A_PLACE = 4;

const home = find("#start-panel");
const me = find("#me");
/** Until the device has read its games, the level may be wrong, and so no rival is fetched. */
let isRead = false;

/**
 * @param {State} _
 * @param {News} news
 */
function follow(_, { fromDevice }) {
  isRead ||= Boolean(fromDevice);
}

/** @param {State} state */
function isShowing(state) {
  return isRead && panelOf(state) === "start";
}

const drawRival = whenChanged(
  (state) => [isShowing(state), levelOf(state)],
  (state) => {
    if (!isShowing(state)) return;
    const level = levelOf(state);
    home.classList.remove("unread");
    home.dataset.place = String(Math.ceil(level / LEVELS_A_PLACE));
    showRival(find(".host .face"), level);
    showRival(find("#opponent .face"), level);
    setText(find("#rival-name"), rivalName(level));
    setText(find("#rival-hello"), say(`says.hello.${lineOf(level, Date.now())}`));
    setText(find("#to-ladder span"), say("start.ladder.level", { level }));
  },
);

const drawPlayer = whenChanged(
  (state) => [isShowing(state), state.device.bests, state.device.me, state.device.friends],
  (state) => {
    if (!isShowing(state)) return;
    const { bests, overview, obstacle, me: known } = state.device;
    home.classList.toggle("newcomer", !site.hasServer || !hasPlayed(state.device));
    const stars = starsIn(bests);
    const streak = overview?.daily.streak ?? 0;
    const awaitsName = site.hasServer && !overview && !obstacle && !known;
    const isSomeone = stars + streak + state.device.friends.length > 0;
    document.body.classList.toggle("has-me", isSomeone && !awaitsName);
    if (!isSomeone) return;
    setText(find("bdi", me), known?.name ?? say("table.you"));
    const face = known ? `${FACES}#${known.face}` : "#face-person";
    setAttribute(find("use", me), "href", face);
    drawCount("#my-stars", stars, say("start.stars", { count: stars }));
    drawCount("#my-streak", streak, say("start.streak", { count: streak }));
  },
);

/** @param {Device} device */
function hasPlayed({ overview, bests, games }) {
  const isKnown = overview?.played.length || Object.keys({ ...bests.speeds, ...bests.wins }).length;
  return Boolean(isKnown) || games.some(({ ending }) => ending);
}

/**
 * @param {string} selector
 * @param {number} count
 * @param {string} spoken
 */
function drawCount(selector, count, spoken) {
  const part = find(selector);
  part.hidden = count === 0;
  setText(find("span", part), written(count));
  setAttribute(part, "aria-label", spoken);
}

export default { follow, draw: [drawRival, drawPlayer] };
