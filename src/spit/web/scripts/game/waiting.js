// Keeps up with how many are waiting for a quick match, while the home screen shows.
import { ask } from "../http.js";
import { site } from "../site.js";
import { panelOf } from "./queries.js";
/** @import { Reply } from "../http.js" */
/** @import { QueueLength } from "../protocol.js" */
/** @import { State } from "./state.js" */

const ASK_EVERY_MS = 10_000;

let timer = 0;

/** @param {State} state */
export function followWaiting(state) {
  const isShown = site.hasServer && panelOf(state) === "start" && !document.hidden;
  if (isShown === Boolean(timer)) return;
  clearInterval(timer);
  timer = isShown ? setInterval(count, ASK_EVERY_MS, state) : 0;
  if (isShown) count(state);
}

/** @param {State} state */
async function count(state) {
  /** @type {Reply<QueueLength>} */
  const reply = await ask("/api/waiting");
  const waiting = "answer" in reply ? reply.answer.waiting : 0;
  if (waiting === state.waiting) return;
  state.waiting = waiting;
  state.changed();
}
