// The addresses at which a position is tried again. Each holds the whole position, so it needs no
// server, and a reload starts the try afresh.
/** @import { RecordValue } from "../engine/records.js" */
/** @import { LineStep } from "../protocol.js" */

/** @typedef {{record: RecordValue, level: number | "auto"}} Practice */
/** @typedef {{record: RecordValue, kind: string, line: LineStep[]}} Retry */

/** @param {Practice} practice */
export function practiceLink(practice) {
  return `/?practice#${btoa(JSON.stringify(practice))}`;
}

/**
 * What such an address holds, or null if it has been cut short. The engine checks the record.
 * @param {string} hash
 * @returns {Practice | null}
 */
export function practiceIn(hash) {
  try {
    const { record, level } = JSON.parse(atob(hash.slice(1)));
    const hasLevel = level === "auto" || (typeof level === "number" && level >= 1 && level <= 20);
    return typeof record.rules === "string" && hasLevel ? { record, level } : null;
  } catch {
    return null;
  }
}

/**
 * The address at which one of the coach's moments is tried again, as a puzzle.
 * @param {Retry} retry
 */
export function retryLink(retry) {
  return `/puzzles#${btoa(JSON.stringify(retry))}`;
}

/**
 * @param {string} hash
 * @returns {Retry | null}
 */
export function retryIn(hash) {
  try {
    const { record, kind, line } = JSON.parse(atob(hash.slice(1)));
    const { card, stack, pile, to } = line[0];
    const isPlace = [stack, pile, to].every((at) => at === null || [0, 1, 2, 3, 4].includes(at));
    const isCard = card === null || /^[2-9TJQKAX][CDHSBR]$/.test(card);
    return isPlace && isCard
      ? { record, kind: String(kind), line: [{ card, stack, pile, to }] }
      : null;
  } catch {
    return null;
  }
}
