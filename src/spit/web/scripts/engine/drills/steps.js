// The steps of a line, as the coach and the solver give them, and as a table takes them.
import { move, play, turn } from "../rules/race.js";
/** @import { Event, LineStep } from "../../protocol.js" */
/** @import { Move, Play, RaceAction } from "../rules/actions.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Frame } from "./drill.js" */

/**
 * Applies an action of the race. Unlike the judge, it lets nobody finish a round.
 * @param {Position} position
 * @param {RaceAction} action
 */
export function inRace(position, action) {
  if (action.type === "turn") return turn(position, action);
  return action.type === "play" ? play(position, action) : move(position, action);
}

/**
 * What an action of the race does, told as the table tells it.
 * @param {RaceAction} action
 * @param {Position} before
 * @returns {Event}
 */
export function eventOf(action, before) {
  if (action.type === "turn") return { ...action, type: "turned" };
  const card = String(before.players[action.seat].stacks[action.stack].up.at(-1));
  return action.type === "play"
    ? { ...action, type: "played", card }
    : { ...action, type: "moved", card };
}

/**
 * The position, and then one frame for each step that moves a card. It turns no card up.
 * @param {Position} position
 * @param {LineStep[]} line
 * @param {number} seat
 */
export function framesOf(position, line, seat) {
  /** @type {Frame[]} */
  const frames = [{ position, events: [] }];
  for (const { stack, pile, to } of line) {
    if (stack === null) break;
    /** @type {Play | Move} */
    const action =
      to === null
        ? { type: "play", seat, stack, pile: Number(pile) }
        : { type: "move", seat, stack, to };
    const after = inRace(position, action);
    if (typeof after === "string") break;
    frames.push({ position: after, events: [eventOf(action, position)] });
    position = after;
  }
  return frames;
}
