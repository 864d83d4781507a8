// When a player has nothing left to do.
import { fits } from "./cards.js";
import { tops } from "./position.js";
/** @import { Card } from "./cards.js" */
/** @import { Position } from "./position.js" */

/**
 * Whether no card fits a pile, and none can be uncovered or drawn.
 * @param {Position} position
 * @param {number} seat
 */
export function isStuck(position, seat) {
  const { stacks, draw } = position.players[seat];
  const showing = tops(position);
  /** @param {Card} card */
  const isWanted = (card) => showing.some((top) => fits(position.rules, card, top));
  const ranks = new Set();
  for (const { up } of stacks) {
    const card = up.at(-1);
    if (card ? isWanted(card) : draw.length) return false;
    if (card) ranks.add(card[0]);
  }
  // With fewer ranks than stacks, some stack is unturned, empty, or can be merged away.
  if (ranks.size === stacks.length) return true;
  // When colours matter, a card may fit though the one that lies on it does not.
  return !stacks.some(({ down, up }) => down.length || up.some(isWanted));
}

/** @param {Position} position */
export function bothStuck(position) {
  return isStuck(position, 0) && isStuck(position, 1);
}
