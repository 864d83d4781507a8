// What a game between people came to, in words: on its result, and for a player who missed it.
import { isolated, say } from "../words.js";
/** @import { Outcome, RatingChange, Result } from "../protocol.js" */

/**
 * The seat that has won, if either has. A tournament also scores some games that were called off.
 * @param {Outcome | null} outcome
 * @param {Result} result
 */
export function victorOf(outcome, result) {
  if (!outcome) return result.winner;
  return outcome.called_off && !outcome.why ? null : outcome.winner;
}

/**
 * Why a tournament's game was not played out, as templates/parts/why.html also puts it.
 * @param {NonNullable<Outcome["why"]>} why
 * @param {"you" | "they" | "both"} loser
 * @param {string} name theirs
 */
export function whyInWords(why, loser, name) {
  return say(`why.${why}.${loser}`, { name: isolated(name) });
}

/**
 * Why a game was called off, or ended early. It is empty for one that was played out.
 * @param {Pick<Outcome, "winner" | "reason" | "called_off"> & Partial<Outcome>} outcome
 * @param {number | null} seat the player's own, or null for a spectator
 * @param {(seat: number) => string} nameOf
 */
export function reasonFor({ winner, reason, called_off, why }, seat, nameOf) {
  const loser = 1 - (winner ?? 0);
  const who = loser === seat ? "you" : "they";
  const name = isolated(nameOf(loser));
  if (why) return whyInWords(why, winner === null ? "both" : who, nameOf(loser));
  if (called_off === "unplayed") return say(`over.off.${who}_${reason}`, { name });
  if (called_off === "cancelled") return say(`over.off.${who}_cancelled`, { name });
  if (called_off) return say(`over.off.${called_off}`);
  return reason === "resigned" || reason === "left" ? say(`over.${who}_${reason}`, { name }) : "";
}

/**
 * A rating that has yet to settle jumps by hundreds, and is not shown.
 * @param {RatingChange | null | undefined} rating
 */
export function ratingNews(rating) {
  if (!rating || rating.provisional) return "";
  const change = rating.after - rating.before;
  const values = {
    rating: String(rating.after),
    change: `${change < 0 ? "−" : "+"}${Math.abs(change)}`,
  };
  return say("summary.rating", values);
}
