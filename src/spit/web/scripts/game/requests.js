// What the page asks of the server over HTTP. See docs/programmers/protocol.md.
import { ask } from "../http.js";
import { troubleOf } from "./troubles.js";
import { flushCommands, forgetCommands } from "./pending-commands.js";
/** @import { Summary } from "../protocol.js" */
/** @import { Ticket } from "./session.js" */

const COMMANDS_WITHIN_MS = 10_000;

/**
 * Asks for a seat at a table. Someone who finds an invitation's seat taken may watch instead,
 * and someone who is in a game already goes back to it.
 * @param {"/api/games" | "/api/join"} path
 * @param {Record<string, unknown>} body
 * @returns {Promise<{ticket: Ticket} | {trouble: string}>}
 */
export async function requestTicket(path, body) {
  // An earlier command goes first, or it could undo this.
  const late = new Promise((done) => setTimeout(done, COMMANDS_WITHIN_MS, "late"));
  if ((await Promise.race([flushCommands(), late])) === "late") return { trouble: "unreachable" };
  const reply = await ask(path, { method: "POST", body: JSON.stringify(body) });
  if ("answer" in reply) {
    forgetCommands(reply.answer.game);
    return { ticket: reply.answer };
  }
  if (reply.code === "in_a_game") return { ticket: { game: reply.detail, key: null } };
  if (reply.code === "seat_taken") {
    return { ticket: { game: reply.detail, key: null, watch: true, code: String(body.code) } };
  }
  return { trouble: troubleOf(reply) ?? "unreachable" };
}

/**
 * Asks for a finished game's summary. A failure gives null, since the result stands without it.
 * @param {string} game
 * @param {number} seat
 * @returns {Promise<Summary | null>}
 */
export async function requestSummary(game, seat) {
  const reply = await ask(`/api/games/${game}/summary?seat=${seat}`);
  return "answer" in reply ? reply.answer : null;
}
