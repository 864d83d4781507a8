// What this device asks of the server. spit/server/routes/device.py answers.
/** @import { RecordValue } from "../engine/records.js" */
/** @import { Setup } from "../protocol.js" */
/** @import { WholeGame } from "./storage.js" */

/**
 * @typedef {object} Played A finished game, as auto level reads it.
 * @property {string} game
 * @property {number} level
 * @property {boolean} won
 * @property {number | null} pace_ms
 * @property {boolean} on_auto
 */

/**
 * @typedef {object} Standing What the server knows of the player.
 * @property {Played[]} played
 * @property {Record<string, number>} copies how many actions each copy has, the newest first
 * @property {{game: string, can_wait: boolean} | null} table an unfinished game on the server
 */

/**
 * @typedef {object} Copy
 * @property {{setup: Setup, relaxed: boolean, record: RecordValue}} content
 * @property {number} started_ms_ago
 */

/**
 * @template T
 * @typedef {{answer: T} | {code: string, detail: string}} Reply The code of a refusal is the
 *   server's own, or "broken" if it failed, or "unreachable" if it was not reached at all.
 */

const ANSWER_WITHIN_MS = 15_000;
/** A browser lets a request this small outlive its page. */
const MOST_BYTES_KEPT_ALIVE = 60_000;
/** What these statuses mean when they come with no code, as from a proxy. */
const CODE_BY_STATUS = /** @type {Record<number, string>} */ ({ 413: "too_large", 500: "broken" });

/** @returns {Promise<Reply<Standing>>} */
export function requestStanding() {
  return ask("/api/device");
}

/**
 * @param {string} id
 * @returns {Promise<Reply<Copy>>}
 */
export function requestCopy(id) {
  return ask(`/api/device/copies/${id}`);
}

/**
 * @param {WholeGame} whole
 * @returns {Promise<Reply<Standing & {game: string}>>}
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
async function send(path, { game: { setup, relaxed, startedAt, ending }, record }) {
  const now = Date.now();
  const ages = { started_ms_ago: now - startedAt, ended_ms_ago: now - (ending?.at ?? now) };
  const body = JSON.stringify({ setup, relaxed, record, ...ages });
  const options = { method: "PUT", body, keepalive: body.length < MOST_BYTES_KEPT_ALIVE };
  const reply = await ask(path, options);
  return "code" in reply && reply.code === "no_cookie" ? ask(`${path}?again`, options) : reply;
}

/**
 * Only JSON counts as an answer, so that a hotel's sign-in page is not taken for one.
 * @param {string} path
 * @param {RequestInit} [options]
 * @returns {Promise<Reply<any>>}
 */
async function ask(path, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), ANSWER_WITHIN_MS);
  let status = 0;
  try {
    const response = await fetch(path, { ...options, redirect: "error", signal: patience.signal });
    status = response.status;
    const answer = await response.json();
    return response.ok ? { answer } : { code: String(answer.code), detail: answer.detail ?? "" };
  } catch {
    return { code: CODE_BY_STATUS[status] ?? "unreachable", detail: "" };
  } finally {
    clearTimeout(timer);
  }
}
