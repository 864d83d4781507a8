// The search for a stranger. It has a socket of its own, so that a warm-up can go on meanwhile.
import { settings } from "../settings.js";
import { startGame } from "./actions.js";
import { Socket } from "./socket.js";
import { TROUBLE_BY_CODE } from "./troubles.js";
/** @import { ServerMessage } from "../protocol.js" */
/** @import { Search, State } from "./state.js" */

/**
 * Starts the search, in place of any that is going on.
 * @param {State} state
 * @param {boolean} wantsWholeGame rather than a short match
 */
export function startSearch(state, wantsWholeGame) {
  state.search?.socket.close();
  const socket = new Socket(
    wantsWholeGame ? "/ws/match?whole" : "/ws/match",
    { type: "sync" },
    { hear: (message) => hear(state, message), lost: () => report(state, { status: "lost" }) },
  );
  state.search = { socket, status: "connecting", others: 0 };
  state.changed();
}

/**
 * Ends the search, and any warm-up with it.
 * @param {State} state
 * @param {string | null} [trouble]
 */
export function stopSearch(state, trouble = null) {
  state.search?.socket.close();
  state.search = null;
  state.near.session.leave(trouble);
}

/**
 * Starts a game against the computer that lasts until a stranger is found.
 * @param {State} state
 */
export function warmUp(state) {
  startGame(state, { kind: "warm-up", level: settings.level });
}

/**
 * @param {State} state
 * @param {ServerMessage} message
 */
function hear(state, message) {
  if (message.type === "seeking") {
    report(state, { status: "waiting", others: message.others });
  } else if (message.type === "next") {
    stopSearch(state, "connecting");
    state.near.session.join({ game: message.game, key: message.key });
  } else if (message.type === "error" && message.code in TROUBLE_BY_CODE) {
    // A search that another tab has taken over ends here without a notice.
    stopSearch(state, message.code === "replaced" ? null : TROUBLE_BY_CODE[message.code]);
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
