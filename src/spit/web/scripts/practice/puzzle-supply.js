// Asks the worker for puzzles, and keeps the likely next ones ready.
import { table } from "../board/places.js";
import { world } from "../device/world.js";
/** @import { Puzzle, Theme } from "../engine/drills/puzzle-maker.js" */
/** @import { Order } from "./puzzle-worker.js" */

/** @type {Worker | null} */
let worker = null;
/** @type {Map<string, Promise<Puzzle | null>>} */
const ready = new Map();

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
