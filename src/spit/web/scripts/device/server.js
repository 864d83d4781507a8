// What this device asks of the server. spit/server/routes/device.py answers.
import { ask } from "../http.js";
/** @import { Reply } from "../http.js" */
/** @import { RecordValue } from "../engine/records.js" */
/** @import { Outcome, Setup } from "../protocol.js" */
/** @import { Bests } from "./bests.js" */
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
 * @typedef {object} Overview What the server knows of the player.
 * @property {Played[]} played
 * @property {Record<string, number>} copies how many actions each copy has, the newest first
 * @property {{game: string, kind: string}[]} tables the unfinished solo games on the server
 * @property {Bests} bests
 * @property {string[]} latest_drills the id of the last result of each kind of drill
 * @property {{streak: number, has_today: boolean, ends_in_ms?: number}} daily the days in a row of
 *   the daily deal, and how much of today is left
 * @property {string | null} [answered] a challenge of the player's that has a new answer
 * @property {{id: string, name: string} | null} [tournament] the one that the player is in
 * @property {Identity | null} me
 * @property {Place} place
 * @property {Missed[]} missed
 */

/** @typedef {{name: string, face: string | null}} Identity */

/**
 * @typedef {object} Place Where the player is among people. See spit/lobby/whereabouts.py.
 * @property {"free" | "inviting" | "seeking" | "table" | "result"} name
 * @property {string} id
 * @property {boolean} can_wait
 * @property {boolean} whole
 * @property {string | null} [tournament] the one that the game belongs to
 */

/** @typedef {{outcome: Outcome, seat: number, opponent: string | null}} Missed */

/**
 * @typedef {object} Copy
 * @property {{setup: Setup, relaxed: boolean, record: RecordValue, answers?: string}} content
 * @property {number} started_ms_ago
 */

/** A browser lets a request this small outlive its page. */
const MOST_BYTES_KEPT_ALIVE = 60_000;

/** @returns {Promise<Reply<Overview>>} */
export function requestOverview() {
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
 * @returns {Promise<Reply<Overview & {game: string, is_yours: boolean}>>}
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
