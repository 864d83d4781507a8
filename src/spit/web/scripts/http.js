// Asking the server something over HTTP, never waiting long for the answer, and when to ask again.
import { identify } from "./cookies.js";
/** @import { Refusal } from "./protocol.js" */

/**
 * @template T
 * @typedef {{answer: T} | Refusal} Reply The code of a refusal is the
 *   server's own. Otherwise it is "broken" if this request failed, there or on the way, and
 *   "unreachable" if any other would have too.
 */

/** The header on each of the server's answers. One without it is a proxy's, or a sign-in page. */
export const MARK = "X-Spit";
const ANSWER_WITHIN_MS = 10_000;
/** A request with a body gets longer, as for a link this slow. */
const BYTES_A_MS = 5;
/** With no code, these statuses are about the request and not about the network. */
const BROKEN = [413, 500];
/** A browser lets a request this small outlive its page. */
const MOST_BYTES_KEPT_ALIVE = 60_000;
const RETRY_MS = [0, 300, 1000, 2000, 3000, 3000, 5000, 5000, 10_000, 10_000];

/**
 * @param {string} path
 * @param {{method: string, body?: string, keepalive?: boolean}} [options]
 * @returns {Promise<Reply<any>>}
 */
export async function ask(path, options) {
  if (options) identify();
  const patience = new AbortController();
  const sendingMs = (options?.body?.length ?? 0) / BYTES_A_MS;
  const timer = setTimeout(() => patience.abort(), ANSWER_WITHIN_MS + sendingMs);
  let status = 0;
  try {
    const response = await fetch(path, { ...options, redirect: "error", signal: patience.signal });
    status = response.status;
    if (response.headers.has(MARK)) {
      const answer = await response.json();
      return response.ok ? { answer } : { code: String(answer.code), detail: answer.detail ?? "" };
    }
  } catch {
    // No answer came, or only part of one.
  } finally {
    clearTimeout(timer);
  }
  return { code: BROKEN.includes(status) ? "broken" : "unreachable", detail: "" };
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

/**
 * The page's one back-off: how long to wait before trying the server again. The wait is spread, so
 * that all who lost the server together do not come back together.
 * @param {number} retries how many have failed already
 * @param {number} shortestMs
 * @param {number} longestMs
 */
export function retryDelay(retries, shortestMs, longestMs) {
  const wait = RETRY_MS.filter((ms) => ms >= shortestMs)[retries] ?? longestMs;
  return Math.min(wait, longestMs) * (0.5 + Math.random());
}
