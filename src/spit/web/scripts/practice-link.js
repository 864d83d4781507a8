// The address at which a position is tried again. It holds the whole position, so it needs no
// server, and a reload starts the try afresh.
/** @import { RecordValue } from "./engine/records.js" */

/** @typedef {{record: RecordValue, level: number | "auto"}} Practice */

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
