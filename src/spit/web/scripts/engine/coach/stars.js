// The stars of the ladder. It is the port of spit/coach/stars.py.
import { LEAD_FOR_TWO_STARS, SPEED_FOR_THREE_STARS } from "../constants.js";

/**
 * @param {number} level
 * @param {number} lead how many fewer cards the player held at the end
 * @param {number} cardsAMinute
 */
export function starsForAWin(level, lead, cardsAMinute) {
  if (lead < LEAD_FOR_TWO_STARS) return 1;
  return cardsAMinute >= SPEED_FOR_THREE_STARS[level - 1] ? 3 : 2;
}
