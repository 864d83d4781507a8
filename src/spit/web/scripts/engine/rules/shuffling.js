// Shuffling in the course of a game.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
/** @import { Cards } from "./cards.js" */

/**
 * The cards in an order fixed by the seed. It is part of the record format.
 * @param {Cards} cards
 * @param {string} seed
 */
export function reshuffled(cards, seed) {
  const before = `${seed}/${cards.join("")}/`;
  return cards
    .map((card) => ({ card, digest: bytesToHex(sha256(utf8ToBytes(before + card))) }))
    .sort((a, b) => (a.digest < b.digest ? -1 : 1))
    .map(({ card }) => card);
}
