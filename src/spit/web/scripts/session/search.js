// The search for a stranger. It has a socket of its own while its screen shows.
import { identify } from "../cookies.js";
import { ask } from "../http.js";
import { site } from "../site.js";
import { leaveTable } from "./actions.js";
import { flushCommands, sendCommand } from "./pending-commands.js";
import { panelOf, placeOf } from "./queries.js";
import { Socket } from "./socket.js";
import { troubleOf } from "./troubles.js";
/** @import { Reply } from "../http.js" */
/** @import { ServerMessage, Turnout } from "../protocol.js" */
/** @import { Listener } from "./session.js" */
/** @import { Search, State } from "./state.js" */

const COUNT_EVERY_MS = 10_000;

let countTimer = 0;
/** @type {string | null} the panel for which the count is being kept up */
let countedAt = null;
/** @type {Socket | undefined} that of a search put aside before the server knew of it */
let announcing;

/**
 * Starts a search, or goes on with the one that has this id.
 * @param {State} state
 * @param {boolean} whole whether a whole game is wanted, rather than a short match
 * @param {string} [id]
 */
export async function startSearch(state, whole, id = state.search?.id ?? searchId(state)) {
  closeSearch(state);
  /** @type {Search} */
  const search = { id, whole, socket: null, status: "connecting", news: null, heardAt: 0 };
  state.search = search;
  leaveTable(state);
  state.changed();
  await flushCommands();
  if (state.search !== search) return;
  const socket = connect(search, {
    hear: (message) => hear(state, message),
    lost: (status) => report(state, { status }),
  });
  report(state, { socket });
}

/** @param {State} state */
export function stopSearch(state) {
  if (state.search) sendCommand("stop", state.search.id);
  closeSearch(state);
  state.changed();
}

/**
 * Closes the search's own socket. The search goes on, and its match comes as a call.
 * @param {State} state
 */
export function putSearchAside(state) {
  const { search, device } = state;
  if (!search) return;
  closeSearch(state);
  const { id, whole } = search;
  const expect = () => {
    announcing?.close();
    device.expect({ name: "seeking", id, whole, can_wait: true, tournament: null, called: null });
  };
  if (search.news) expect();
  else announcing = connect(search, { hear: expect, lost: expect });
}

/**
 * The id of the search that goes on in the background, or else a new one.
 * @param {State} state
 */
function searchId({ device }) {
  const place = placeOf(device);
  return place?.name === "seeking" ? place.id : crypto.getRandomValues(new Uint32Array(3)).join("");
}

/**
 * @param {Search} search
 * @param {Pick<Listener, "hear" | "lost">} listener
 */
function connect({ id, whole }, listener) {
  identify();
  return new Socket(`/ws/match?search=${id}${whole ? "&whole" : ""}`, { type: "sync" }, listener);
}

/** @param {State} state */
function closeSearch(state) {
  announcing?.close();
  state.search?.socket?.close();
  state.search = null;
}

/**
 * @param {State} state
 * @param {ServerMessage} message
 */
function hear(state, message) {
  const { session } = state.near;
  if (message.type === "seeking") {
    if (!state.search?.news && !state.device.overview?.me) state.device.catchUp();
    report(state, { status: "waiting", news: message, heardAt: performance.now() });
  } else if (message.type === "next") {
    closeSearch(state);
    session.join({ game: message.game, key: message.key });
  } else if (message.type === "error") {
    const trouble = message.code === "replaced" ? "search_moved" : troubleOf(message);
    if (!trouble) return;
    closeSearch(state);
    session.leave(trouble);
  }
}

/**
 * @param {State} state
 * @param {Partial<Search>} progress
 */
function report(state, progress) {
  state.search &&= { ...state.search, ...progress };
  state.changed();
}

/**
 * Keeps up with how many are here, while home or the search shows.
 * @param {State} state
 */
export function followTurnout(state) {
  const panel = site.hasServer && !document.hidden ? panelOf(state) : null;
  const shown = panel === "start" || (panel === "seek" && state.search?.news) ? panel : null;
  if (shown === countedAt) return;
  countedAt = shown;
  clearInterval(countTimer);
  if (!shown) return;
  countTimer = setInterval(askTurnout, COUNT_EVERY_MS, state);
  askTurnout(state);
}

/** @param {State} state */
async function askTurnout(state) {
  /** @type {Reply<Turnout>} */
  const reply = await ask("/api/waiting");
  const turnout = "answer" in reply ? reply.answer : null;
  if (JSON.stringify(turnout) === JSON.stringify(state.turnout)) return;
  state.turnout = turnout;
  state.changed();
}
