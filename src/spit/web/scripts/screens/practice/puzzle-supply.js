// Where puzzles come from: the worker, which keeps the likely next ones ready, and the coach.
import { table } from "../../board/places.js";
import { keepFact, listGames, loadGame, readFact } from "../../device/storage.js";
import { world } from "../../device/world.js";
import { KINDS } from "../../engine/constants.js";
import { ask } from "../../http.js";
import { site } from "../../site.js";
/** @import { MissedRun } from "../../engine/drills/missed-runs.js" */
/** @import { Puzzle, Theme } from "../../engine/drills/puzzle-maker.js" */
/** @import { Order } from "../../entries/puzzle-worker.js" */
/** @import { ToPractise } from "../../protocol.js" */

/** @type {Worker | null} */
let worker = null;
/** @type {Map<string, Promise<Puzzle | null>>} */
const ready = new Map();

const GAMES_READ = 5;

/**
 * Has a puzzle made, unless one of its kind is waiting.
 * @param {number} level
 * @param {Theme} theme
 */
export function preparePuzzle(level, theme) {
  const puzzle = ready.get(`${level} ${theme}`) ?? order({ level, theme, seed: world.random() });
  ready.set(`${level} ${theme}`, puzzle);
  return puzzle;
}

/**
 * @param {number} level
 * @param {Theme} theme
 */
export function takePuzzle(level, theme) {
  const puzzle = preparePuzzle(level, theme);
  ready.delete(`${level} ${theme}`);
  return puzzle;
}

/**
 * Gives null if the worker cannot be loaded. The next order tries again.
 * @param {Order} wanted
 * @returns {Promise<any>}
 */
export function order(wanted) {
  const asked = (worker ??= new Worker(String(table.dataset.worker)));
  const { port1, port2 } = new MessageChannel();
  return new Promise((give) => {
    const fail = () => {
      worker = null;
      ready.clear();
      give(null);
    };
    asked.addEventListener("error", fail, { once: true });
    port1.onmessage = ({ data }) => {
      asked.removeEventListener("error", fail);
      give(data);
    };
    asked.postMessage(wanted, [port2]);
  });
}

/**
 * The runs that the player has cut short in their own games, which come back as puzzles. The coach
 * finds them in the games that the server has, and this device in those that only it has.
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
