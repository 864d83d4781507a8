// The runs that the player has cut short in their own games, which come back as puzzles. The coach
// finds them in the games that the server has, and this device in those that only it has.
import { keepFact, listGames, loadGame, readFact } from "../device/storage.js";
import { KINDS } from "../engine/constants.js";
import { ask } from "../http.js";
import { site } from "../site.js";
import { order } from "./puzzle-supply.js";
/** @import { MissedRun } from "../engine/drills/missed-runs.js" */
/** @import { ToPractise } from "../protocol.js" */

const GAMES_READ = 5;

/**
 * @param {boolean} mayAsk whether to ask the server, or take its last word
 * @returns {Promise<ToPractise>}
 */
export async function loadCoaching(mayAsk) {
  const reply = mayAsk && site.hasServer && (await ask("/api/device/coach"));
  if (reply && "answer" in reply) await keepFact("coaching", reply.answer);
  const { missed = [], habit = null } = (await readFact("coaching")) ?? {};
  const own = (await listGames()).filter(
    ({ setup, ending, refusal, relaxed }) =>
      ending && !refusal && !relaxed && !KINDS[setup.kind].shared_screen,
  );
  /** @type {MissedRun[]} */
  const here = [];
  for (const { id } of own.slice(-GAMES_READ).reverse()) {
    const whole = await loadGame(id);
    here.push(...((whole && (await order({ id, record: whole.record }))) ?? []));
  }
  return { missed: [...here, ...missed], habit };
}
