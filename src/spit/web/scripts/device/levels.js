// Auto level on this device. Only the server measures a player's pace, so a game that it has not
// seen yet counts by its result alone, and the level is corrected once the game is sent.
import { nextLevel } from "../engine/auto-level.js";
import { KINDS } from "../engine/constants.js";
import { rulesNamed } from "../engine/rules/house.js";
import { isEven } from "../engine/rules/ruleset.js";
/** @import { Played } from "./server.js" */
/** @import { SavedGame } from "./storage.js" */

/**
 * The level of the next game.
 * @param {Played[]} settled the games that the server last reported
 * @param {SavedGame[]} games those on this device, in the order of play
 */
export function autoLevelAfter(settled, games) {
  const known = new Set(settled.map(({ game }) => game));
  const since = games.flatMap(({ id, setup, ending, relaxed, refusal }) => {
    if (!ending || relaxed || refusal || known.has(id)) return [];
    if (!KINDS[setup.kind].sets_level || !isEven(rulesNamed(setup.rules))) return [];
    return [{ level: setup.level, won: ending.won, pace_ms: null, on_auto: setup.auto_level }];
  });
  return nextLevel([...settled, ...since]);
}
