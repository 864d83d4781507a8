// Auto level on this device. It reads the games that the server last reported, which include those
// of the player's other devices, and then those that are waiting here.
import { nextLevel } from "../engine/coach/auto-level.js";
import { paceOf } from "../engine/coach/tempo.js";
import { isEven } from "../engine/rules/ruleset.js";
/** @import { Game } from "../engine/table/game.js" */
/** @import { PlayedGame } from "../protocol.js" */
/** @import { SavedGame } from "./storage.js" */

/**
 * The level of the next game.
 * @param {PlayedGame[]} settled the games that the server last reported
 * @param {SavedGame[]} games those on this device, in the order of play
 */
export function autoLevelAfter(settled, games) {
  const known = new Set(settled.map(({ game }) => game));
  const since = games.flatMap(({ id, ending, refusal }) => {
    return ending?.played && !refusal && !known.has(id) ? [ending.played] : [];
  });
  return nextLevel([...settled, ...since]);
}

/**
 * A finished game as auto level reads it, or null unless it was at the normal pace and even odds.
 * @param {Game} game
 * @param {boolean} relaxed
 * @returns {Omit<PlayedGame, "game"> | null}
 */
export function asPlayed({ setup, traits, position, record }, relaxed) {
  if (!traits.sets_level || relaxed || !isEven(position.rules)) return null;
  const won = position.winner === 0;
  return { level: setup.level, won, pace_ms: paceOf(record, 0), on_auto: setup.auto_level };
}
