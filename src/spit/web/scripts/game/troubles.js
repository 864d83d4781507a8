// What can keep a player from the table. Each trouble has a notice in the catalogue.

/**
 * The trouble that each of the server's error codes stands for. The page adds some of its own:
 * "connecting", "lost", "saving", "unreachable", "ended_elsewhere", "damaged" and "broken_link".
 * @type {Record<string, string>}
 */
export const TROUBLE_BY_CODE = {
  no_such_game: "gone",
  replaced: "replaced",
  idle: "idle",
  server_full: "full",
  too_fast: "full",
  not_saved: "not_saved",
  barred: "barred",
  bad_rules: "bad_rules",
  no_such_code: "no_such_code",
  too_many_codes: "too_many_codes",
};

/**
 * Whether the game still stands, so that the player can take their seat again.
 * @param {string | null} trouble
 */
export function canRejoinAfter(trouble) {
  return trouble === "replaced" || trouble === "idle";
}
