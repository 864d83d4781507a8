// Small things that must outlast a reload. If the storage is blocked, they are simply forgotten.
/** @import { Bests } from "../device/bests.js" */
/** @import { WholeGame } from "../device/storage.js" */
/** @import { Ticket } from "./session.js" */

/**
 * @typedef {object} LastTable The table that this tab sat at last.
 * @property {Ticket} ticket
 * @property {boolean} withPeople
 * @property {number} offerUntil when the player's offer of a rematch lapses, by `Date.now()`
 * @property {{whole?: WholeGame, earlier: Bests}} [ended] what shows a solo game's result again
 */

/**
 * @template T
 * @param {"localStorage" | "sessionStorage"} storage
 * @param {string} key
 */
export function remembered(storage, key) {
  return {
    /** @returns {T | null} */
    read() {
      try {
        return JSON.parse(window[storage].getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {T | null} value */
    write(value) {
      try {
        if (value === null) window[storage].removeItem(key);
        else window[storage].setItem(key, JSON.stringify(value));
      } catch {
        // The page goes on with what it has in memory.
      }
    },
  };
}

/** @type {ReturnType<typeof remembered<LastTable>>} */
export const lastTable = remembered("sessionStorage", "spit.table");

/**
 * The server's solo games that this browser has already opened by itself.
 * @type {ReturnType<typeof remembered<string[]>>}
 */
export const metTables = remembered("localStorage", "spit.met");
