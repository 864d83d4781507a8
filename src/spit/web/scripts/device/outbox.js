// Sending this device's games to the server: the finished ones to be stored, and the others as
// copies. Sending twice does no harm, so any tab may do it, and a lost answer only costs a repeat.
import { sendDrills } from "./drills.js";
import { sendCopy, sendFinished } from "./server.js";
import { keepStanding, listGames, loadGame, markGame, removeGame } from "./storage.js";
import { tellTabs } from "./tabs.js";
/** @import { Refusal, SavedGame, WholeGame } from "./storage.js" */

/** The refusals that sending the same game again would only repeat. */
const FINAL_CODES = ["illegal_record", "too_large", "malformed", "finished_elsewhere"];
/** A game that the server breaks down over is set aside in the end, so that the rest can pass. */
const MOST_FAILURES = 5;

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
  for (const { id } of (await listGames()).filter(isWaiting)) {
    const whole = await loadGame(id);
    if (!whole || !isWaiting(whole.game)) continue;
    const refusal = await (whole.game.ending ? handOver(whole) : copy(whole));
    if (refusal && !(await isSettled(whole.game, refusal))) {
      return { stored, obstacle: refusal.code };
    }
    if (!refusal && whole.game.ending) stored++;
  }
  return { stored, obstacle: await sendDrills() };
}

/** @param {SavedGame} game */
function isWaiting({ ending, actions, copied = 0, refusal }) {
  return !refusal && (ending !== null || actions > copied);
}

/** @param {WholeGame} whole */
async function handOver(whole) {
  const reply = await sendFinished(whole);
  if ("code" in reply) return reply;
  receipts.set(whole.game.id, { id: reply.answer.game, isYours: reply.answer.is_yours });
  await keepStanding(reply.answer);
  await removeGame(whole.game.id);
  return null;
}

/** @param {WholeGame} whole */
async function copy(whole) {
  const reply = await sendCopy(whole);
  if ("code" in reply) return reply;
  await markGame(whole.game.id, { copied: whole.game.actions });
  return null;
}

/**
 * Deals with a refusal for good if it can, and says whether it did.
 * @param {SavedGame} game
 * @param {Refusal} refusal
 */
async function isSettled({ id, ending, actions, failures = 0 }, refusal) {
  const isBroken = refusal.code === "broken";
  if (!FINAL_CODES.includes(refusal.code) && !(isBroken && failures + 1 >= MOST_FAILURES)) {
    if (isBroken) await markGame(id, { failures: failures + 1 });
    return false;
  }
  if (ending) await markGame(id, { refusal });
  else if (refusal.code !== "finished_elsewhere") await markGame(id, { copied: actions });
  // Our own ending may have gone out from another tab, or come about while the copy was on its way.
  else if (!(await loadGame(id))?.game.ending) {
    tellTabs({ type: "ended", game: id });
    await removeGame(id);
  }
  return true;
}
