// Makes and solves puzzles away from the page, so that no frame waits for one.
import { seeded } from "../engine/chance.js";
import { missedRuns } from "../engine/drills/missed-runs.js";
import { makePuzzle } from "../engine/drills/puzzle-maker.js";
import { solve } from "../engine/drills/solver.js";
import { rulesNamed } from "../engine/rules/house.js";
/** @import { Theme } from "../engine/drills/puzzle-maker.js" */
/** @import { Layout } from "../engine/drills/solver.js" */
/** @import { RecordValue } from "../engine/records.js" */

/**
 * @typedef {{level: number, theme: Theme, seed: number} | {layout: Layout, rules: string} |
 *   {id: string, record: RecordValue}} Order
 *   A new puzzle, a layout's solution, or a game's missed runs.
 */

addEventListener("message", ({ data, ports: [reply] }) => reply.postMessage(answer(data)));

/** @param {Order} order */
function answer(order) {
  if ("record" in order) return missedRuns(order.id, order.record);
  if ("seed" in order) return makePuzzle(order.level, order.theme, seeded(order.seed));
  return { layout: order.layout, solution: solve(order.layout, rulesNamed(order.rules)) };
}
