// What the page asks of the server over HTTP. See docs/protocol.md.
import { ask } from "../http.js";
import { TROUBLE_BY_CODE } from "./troubles.js";
/** @import { Ticket } from "./session.js" */

/**
 * @typedef {object} Summary What the server says about a finished game.
 * @property {string} news the new level or rating, in words
 * @property {{label: string, text: string, url: string}[]} links the coach's moments
 */

/**
 * Asks for a seat at a table. Someone who finds an invitation's seat taken may watch instead.
 * @param {"/api/games" | "/api/join"} path
 * @param {Record<string, unknown>} body
 * @returns {Promise<{ticket: Ticket} | {trouble: string}>}
 */
export async function requestTicket(path, body) {
  const reply = await ask(path, { method: "POST", body: JSON.stringify(body) });
  if ("answer" in reply) return { ticket: reply.answer };
  if (reply.code === "seat_taken") {
    return { ticket: { game: reply.detail, key: null, watch: true } };
  }
  return { trouble: TROUBLE_BY_CODE[reply.code] ?? "unreachable" };
}

/**
 * Asks for a finished game's summary. A failure gives null, since the result stands without it.
 * @param {string} game
 * @param {number} seat
 * @returns {Promise<Summary | null>}
 */
export async function requestSummary(game, seat) {
  try {
    const { lang } = document.documentElement;
    const response = await fetch(`/api/games/${game}/summary?seat=${seat}&lang=${lang}`);
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}
