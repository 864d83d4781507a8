// Asking the server something over HTTP, and never waiting long for the answer.

/**
 * @template T
 * @typedef {{answer: T} | {code: string, detail: string}} Reply The code of a refusal is the
 *   server's own, or "broken" if it failed, or "unreachable" if it was not reached at all.
 */

const ANSWER_WITHIN_MS = 10_000;
/** A request with a body gets longer, as for a link this slow. */
const BYTES_A_MS = 5;
/** What these statuses mean when they come with no code, as from a proxy. */
const CODE_BY_STATUS = /** @type {Record<number, string>} */ ({ 413: "too_large", 500: "broken" });

/**
 * Only JSON counts as an answer, so that a hotel's sign-in page is not taken for one.
 * @param {string} path
 * @param {{method: string, body?: string, keepalive?: boolean}} [options]
 * @returns {Promise<Reply<any>>}
 */
export async function ask(path, options) {
  const patience = new AbortController();
  const sendingMs = (options?.body?.length ?? 0) / BYTES_A_MS;
  const timer = setTimeout(() => patience.abort(), ANSWER_WITHIN_MS + sendingMs);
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
