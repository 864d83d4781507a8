// Small things that must outlast a reload.
import { remembered } from "../remembered.js";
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

/** @type {ReturnType<typeof remembered<LastTable>>} */
export const lastTable = remembered("spit.table");
