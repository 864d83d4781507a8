// A record, replayed into the steps that the rest of the coach reads.
import { readValue, replay } from "../records.js";
import { apply } from "../rules/judge.js";
/** @import { RecordValue, Timed } from "../records.js" */
/** @import { Position } from "../rules/position.js" */

/** @typedef {Timed & {at: number, since: number, before: Position, after: Position}} Step */

/**
 * @param {RecordValue} record a legal one
 * @returns {Generator<Step>}
 */
export function* stepsOf(record) {
  const { opening, actions } = readValue(record);
  let [before, since] = [replay(opening, []).position, 0];
  for (const [at, { ms, action }] of actions.entries()) {
    const after = /** @type {Position} */ (apply(before, action));
    yield { at, since, ms, action, before, after };
    [before, since] = [after, ms];
  }
}
