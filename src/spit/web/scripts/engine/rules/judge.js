// The one way in: an action gives a new position or a refusal.
import { decksAreEmpty, hasFinished, isOpened, isRacing } from "./position.js";
import * as race from "./race.js";
import { choose } from "./rounds.js";
import { VARIANTS } from "./variants.js";
/** @import { Action, Play, Refusal } from "./actions.js" */
/** @import { Position } from "./position.js" */

/**
 * @param {Position} position
 * @param {Action} action
 * @returns {Position | Refusal}
 */
export function apply(position, action) {
  if (position.winner !== null) return "game_over";
  switch (action.type) {
    case "play":
      return isRacing(position) ? play(position, action) : "wrong_phase";
    case "turn":
      return isRacing(position) ? race.turn(position, action) : "wrong_phase";
    case "move":
      return isRacing(position) ? race.move(position, action) : "wrong_phase";
    case "spit":
    case "forced-spit":
      return spit(position, action.type === "forced-spit");
    case "choose":
      return choose(position, action);
    case "end":
      return { ...position, winner: action.winner, chooser: null };
  }
}

/**
 * @param {Position} position
 * @param {Play} action
 */
function play(position, action) {
  const after = race.play(position, action);
  if (typeof after === "string" || !hasFinished(after.players[action.seat])) return after;
  return VARIANTS[position.rules.game].finish(after, action.seat);
}

/**
 * @param {Position} position
 * @param {boolean} forced
 * @returns {Position | Refusal}
 */
function spit(position, forced) {
  if (position.chooser !== null) return "wrong_phase";
  if (isOpened(position) && !forced && !race.bothStuck(position)) return "not_stuck";
  if (decksAreEmpty(position)) return VARIANTS[position.rules.game].outOfDecks(position);
  return race.spit(position);
}
