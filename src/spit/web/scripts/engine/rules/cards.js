// Cards.

/** @typedef {string} Card A rank and a suit, such as "7H" or "TS". The jokers are "XR" and "XB". */
/** @typedef {Card[]} Cards Every run of cards goes from bottom to top. */

/** @param {Card} card */
export function isJoker(card) {
  return card[0] === "X";
}

/** @param {Card} card */
export function isRed(card) {
  return "DHR".includes(card[1]);
}
