// Finding the plays of a game that cut a longer line short.
import { readValue, replay } from "../records.js";
import { apply } from "../rules/judge.js";
import { layoutOf } from "./puzzle.js";
import { solve, worthOf } from "./solver.js";
/** @import { RecordValue } from "../records.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Layout } from "./solver.js" */

/** @typedef {Layout & {about: string}} MissedRun `about` names the game and the action. */

const MOST_A_GAME = 3;

/**
 * Seat 0's costliest.
 * @param {string} id
 * @param {RecordValue} record
 * @returns {MissedRun[]}
 */
export function missedRuns(id, record) {
  const { opening, actions } = readValue(record);
  let { position } = replay(opening, []);
  const found = [];
  for (const [at, { action }] of actions.entries()) {
    const after = apply(position, action);
    if (typeof after === "string") break;
    const isOwnPlay = action.type === "play" && action.seat === 0 && after.round === position.round;
    const lost = isOwnPlay ? cardsLost(position, after) : 0;
    if (lost > 0) found.push({ lost, run: { ...layoutOf(position), about: `${id}/${at}` } });
    position = after;
  }
  return found
    .sort((a, b) => b.lost - a.lost)
    .slice(0, MOST_A_GAME)
    .map(({ run }) => run);
}

/**
 * @param {Position} before
 * @param {Position} after
 */
function cardsLost(before, after) {
  const { rules } = before;
  const solution = solve(layoutOf(before), rules) ?? new Map();
  const [could, can] = [before, after].map((each) => worthOf(solution, layoutOf(each), rules)[0]);
  return could - 1 - can;
}
