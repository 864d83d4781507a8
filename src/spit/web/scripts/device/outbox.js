// Sending this device's games to the server: the finished ones to be stored, and the others as
// copies. Sending twice does no harm, so any tab may do it, and a lost answer only costs a repeat.
// spit/server/routes/device.py answers.
import { ask, put } from "../http.js";
import { learnDrills, sendDrills } from "./drills.js";
import { keepOverview, listGames, loadGame, markGame, removeGame } from "./storage.js";
import { tellTabs } from "./tabs.js";
/** @import { Reply } from "../http.js" */
/** @import { Overview, Receipt, Refusal } from "../protocol.js" */
/** @import { SavedGame, WholeGame } from "./storage.js" */

/** The refusals that sending the same game again would only repeat. */
const FINAL_CODES = ["illegal_record", "too_large", "malformed", "finished_elsewhere"];
/** A game that has broken down so often lets later ones pass. It is still tried each time. */
const MOST_FAILURES = 4;

/**
 * How the server has stored each game that this page sent. The id is nearly always the game's own.
 * Without cookies the server cannot tell whose the game is.
 * @type {Map<string, {id: string, isYours: boolean}>}
 */
export const receipts = new Map();

/**
 * Sends what is waiting, oldest first. It stops at a game that has to wait, to keep their order.
 * @returns {Promise<{stored: number, obstacle: string | null}>} how many finished games the server
 *   took, and the code that stopped the sending if one did
 */
export async function sendGames() {
  let stored = 0;
  /** @type {string | null} */
  let obstacle = null;
  for (const { id } of (await listGames()).filter(isWaiting)) {
    const whole = await loadGame(id);
    if (!whole || !isWaiting(whole.game)) continue;
    const { game } = whole;
    const refusal = await (game.ending ? handOver(whole) : copy(whole));
    if (!refusal) stored += Number(game.ending !== null);
    else if (FINAL_CODES.includes(refusal.code)) await settle(game, refusal);
    else {
      obstacle = refusal.code;
      if (obstacle === "broken") await markGame(id, { failures: (game.failures ?? 0) + 1 });
      if (obstacle !== "broken" || !isStuck(game)) return { stored, obstacle };
    }
  }
  return { stored, obstacle: (await sendDrills()) ?? obstacle };
}

/**
 * Why a game is no longer sent, if it is not. Devices may also hold a "broken", or a "too_large"
 * with no detail, which came from a proxy and is not final.
 * @param {SavedGame} game
 */
export function finalRefusal({ refusal }) {
  const isProxys = refusal?.code === "broken" || (refusal?.code === "too_large" && !refusal.detail);
  return isProxys ? null : refusal;
}

/** @param {SavedGame} game */
export function isStuck({ failures = 0 }) {
  return failures >= MOST_FAILURES;
}

/** @param {SavedGame} game */
function isWaiting(game) {
  return !finalRefusal(game) && (game.ending !== null || game.actions > (game.copied ?? 0));
}

/** @param {WholeGame} whole */
async function handOver(whole) {
  /** @type {Reply<Receipt>} */
  const reply = await send(`/api/device/games/${whole.game.id}`, whole);
  if ("code" in reply) return reply;
  receipts.set(whole.game.id, { id: reply.answer.game, isYours: reply.answer.is_yours });
  await keepOverview(reply.answer);
  await removeGame(whole.game.id);
  return null;
}

/** @param {WholeGame} whole */
async function copy(whole) {
  const reply = await send(`/api/device/copies/${whole.game.id}`, whole);
  if ("code" in reply) return reply;
  await markGame(whole.game.id, { copied: whole.game.actions });
  return null;
}

/**
 * The game's times go as ages, so that a clock which is set wrongly still gives the right dates.
 * @param {string} path
 * @param {WholeGame} whole
 */
function send(path, { game: { setup, relaxed, startedAt, ending, answers, leftFor }, record }) {
  const now = Date.now();
  const ages = { started_ms_ago: now - startedAt, ended_ms_ago: now - (ending?.at ?? now) };
  return put(path, { setup, relaxed, record, answers, left_for: leftFor, ...ages });
}

/**
 * Deals with a refusal for good.
 * @param {SavedGame} game
 * @param {Refusal} refusal
 */
async function settle({ id, ending, actions }, refusal) {
  if (ending) await markGame(id, { refusal });
  else if (refusal.code !== "finished_elsewhere") await markGame(id, { copied: actions });
  // Our own ending may have gone out from another tab, or come about while the copy was on its way.
  else if (!(await loadGame(id))?.game.ending) {
    tellTabs({ type: "ended", game: id });
    await removeGame(id);
  }
}

/** @returns {Promise<Reply<Overview>>} */
export function requestOverview() {
  // Nicknames are to be in the page's language, which a cookie may not say.
  return ask(`/api/device?lang=${document.documentElement.lang}`);
}

/**
 * Keeps what the player has done on all their devices, for when this one has no network. It is for
 * a page with no table, such as the one that a private link leads to.
 */
export async function learnProgress() {
  const reply = await requestOverview();
  if ("code" in reply) return;
  await keepOverview(reply.answer);
  await learnDrills(reply.answer);
}
