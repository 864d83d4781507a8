// A card is a rank and a suit, such as "7H" or "TS". The jokers are "XR" and "XB".

export const RANKS = "A23456789TJQK";

/** @param {string} card */
export function isJoker(card) {
  return card[0] === "X";
}

/** @param {string} card */
export function isRed(card) {
  return "DH".includes(card[1]);
}
