// Telling a lost race from a wrong tap.
import { MOMENT_MS, TOPS_REMEMBERED } from "../constants.js";
import { fits } from "../rules/cards.js";
/** @import { Card } from "../rules/cards.js" */
/** @import { Rules } from "../rules/ruleset.js" */

/**
 * A card that a seat could believe to be a pile's top until `at`.
 * @typedef {{at: number, card: Card, by: number, onlyFor: number | null}} Gone
 */

/** The cards that were on top of a pile a moment ago. */
export class RecentTops {
  #rules;
  /** @type {Gone[]} */
  #gone = [];

  /** @param {Rules} rules */
  constructor(rules) {
    this.#rules = rules;
  }

  /**
   * Notes that seat `by` has played a card on `top`.
   * @param {Card} top
   * @param {number} by
   * @param {number} now
   */
  covered(top, by, now) {
    this.#add({ at: now, card: top, by, onlyFor: null });
  }

  /**
   * Notes a card that lost a race. Its page showed it on the pile for a moment.
   * @param {Card} card
   * @param {number} seat
   * @param {number} now
   */
  sentBack(card, seat, now) {
    this.#add({ at: now, card, by: seat, onlyFor: seat });
  }

  /**
   * The recent top that `card` would have fitted, as far as this seat could tell.
   * @param {Card} card
   * @param {number} seat
   * @param {number} now
   */
  fitted(card, seat, now) {
    return this.#gone.findLast(
      (gone) =>
        now - gone.at <= MOMENT_MS &&
        (gone.onlyFor ?? seat) === seat &&
        fits(this.#rules, card, gone.card),
    );
  }

  /** @param {Gone} gone */
  #add(gone) {
    const kept = this.#gone;
    while (kept.length && (kept.length > TOPS_REMEMBERED || gone.at - kept[0].at > MOMENT_MS)) {
      kept.shift();
    }
    kept.push(gone);
  }
}
