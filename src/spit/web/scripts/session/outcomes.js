// What a game between people came to, in words: on its result, and for a player who missed it.
import { isolated, say } from "../words.js";
/** @import { Outcome, RatingChange } from "../protocol.js" */

/**
 * Why a game was called off, or ended early. It is empty for one that was played out.
 * @param {Pick<Outcome, "winner" | "reason" | "called_off">} outcome
 * @param {number | null} seat the player's own, or null for a spectator
 * @param {(seat: number) => string} nameOf
 */
export function reasonFor({ winner, reason, called_off }, seat, nameOf) {
  const loser = 1 - (winner ?? 0);
  const [who, name] = [loser === seat ? "you" : "they", isolated(nameOf(loser))];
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
