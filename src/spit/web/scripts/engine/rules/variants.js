// The two games, Spit and Speed. Their race is the same; they differ in how it begins and ends.
import * as rounds from "./rounds.js";
import * as speed from "./speed.js";

/**
 * `finish` follows when a seat has played the last of its stacks, and `outOfDecks` when a spit is
 * due and both decks are empty.
 */
export const VARIANTS = {
  spit: { shareOut: rounds.shareOut, finish: rounds.finish, outOfDecks: rounds.endBlocked },
  speed: { shareOut: speed.shareOut, finish: speed.finish, outOfDecks: speed.renewDecks },
};
