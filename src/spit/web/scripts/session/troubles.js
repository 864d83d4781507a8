// What can keep a player from the table. Each trouble has a notice in the catalogue, but for
// "outdated", at which the page is loaded anew.

/**
 * The trouble that each of the server's refusals stands for, by its code, or its code and reason.
 * The page adds some of its own: "connecting", "lost", "blocked", "saving", "unreachable",
 * "search_moved", "ended_elsewhere", "damaged" and "broken_link".
 * @type {Record<string, string>}
 */
const TROUBLES = {
  no_such_game: "gone",
  "no_such_game unseated": "unseated",
  "no_such_game signed_out": "signed_out",
  replaced: "replaced",
  "replaced seat_taken": "seat_taken",
  "replaced handed_over": "handed_over",
  "search_ended timed_out": "search_timed_out",
  search_ended: "search_stopped",
  wrong_version: "outdated",
  idle: "idle",
  server_full: "full",
  too_fast: "too_fast",
  not_saved: "not_saved",
  barred: "barred",
  bad_rules: "bad_rules",
  no_such_code: "no_such_code",
  too_many_codes: "too_many_codes",
  too_many_calls: "too_many_calls",
  no_such_friend: "no_such_friend",
};

/**
 * @param {{code: string, reason?: string | null}} refusal
 * @returns {string | undefined}
 */
export function troubleOf({ code, reason }) {
  return TROUBLES[`${code} ${reason}`] ?? TROUBLES[code];
}

/**
 * Whether the game still stands, so that the player can take their seat again.
 * @param {string | null} trouble
 */
export function canRejoinAfter(trouble) {
  return trouble === "replaced" || trouble === "idle";
}

/**
 * Whether the game goes on with someone else in the player's seat.
 * @param {string | null} trouble
 */
export function canWatchAfter(trouble) {
  return trouble === "seat_taken" || trouble === "handed_over" || trouble === "unseated";
}

/**
 * Whether the page is still trying to reach the table.
 * @param {string | null} trouble
 */
export function isCutOff(trouble) {
  return trouble === "lost" || trouble === "blocked";
}
