// What this device asks of the server. spit/server/routes/device.py answers.
import { ask } from "../http.js";
/** @import { Reply } from "../http.js" */
/** @import { Overview, Receipt, StoredCopy } from "../protocol.js" */
/** @import { WholeGame } from "./storage.js" */

/** A browser lets a request this small outlive its page. */
const MOST_BYTES_KEPT_ALIVE = 60_000;

/** @returns {Promise<Reply<Overview>>} */
export function requestOverview() {
  return ask("/api/device");
}

/**
 * @param {string} id
 * @returns {Promise<Reply<StoredCopy>>}
 */
export function requestCopy(id) {
  return ask(`/api/device/copies/${id}`);
}

/**
 * @param {WholeGame} whole
 * @returns {Promise<Reply<Receipt>>}
 */
export function sendFinished(whole) {
  return send(`/api/device/games/${whole.game.id}`, whole);
}

/**
 * @param {WholeGame} whole
 * @returns {Promise<Reply<unknown>>}
 */
export function sendCopy(whole) {
  return send(`/api/device/copies/${whole.game.id}`, whole);
}

/**
 * The game's times go as ages, so that a clock which is set wrongly still gives the right dates.
 * @param {string} path
 * @param {WholeGame} whole
 */
function send(path, { game: { setup, relaxed, startedAt, ending, answers }, record }) {
  const now = Date.now();
  const ages = { started_ms_ago: now - startedAt, ended_ms_ago: now - (ending?.at ?? now) };
  return put(path, { setup, relaxed, record, answers, ...ages });
}

/**
 * Sends something to be stored.
 * @param {string} path
 * @param {object} content
 */
export function put(path, content) {
  const body = JSON.stringify(content);
  return ask(path, { method: "PUT", body, keepalive: body.length < MOST_BYTES_KEPT_ALIVE });
}
