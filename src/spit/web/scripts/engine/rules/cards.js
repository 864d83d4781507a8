// Cards, which goes on which, and how they are shuffled in the course of a game.
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { RANKS } from "../constants.js";
/** @import { RulesData } from "../../protocol.js" */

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

/**
 * Whether `card` may be played on a pile that shows `top`.
 * @param {RulesData} rules
 * @param {Card} card
 * @param {Card | null} top
 */
export function fits({ fitting }, card, top) {
  if (!top || card === top) return false;
  if (isJoker(card) || isJoker(top)) return true;
  if (fitting.other_colour_only && isRed(card) === isRed(top)) return false;
  const apart = Math.abs(RANKS.indexOf(card[0]) - RANKS.indexOf(top[0]));
  if (apart === RANKS.length - 1) return fitting.king_joins_ace;
  return apart === 1 || (apart === 0 && fitting.own_rank);
}

/**
 * Whether `card` may be moved to another stack: one that is empty, or shows the card's own rank.
 * @param {RulesData} rules
 * @param {Card} card
 * @param {Cards} up the other stack's face-up cards
 * @param {number} down how many it has face down
 */
export function fitsStack(rules, card, up, down) {
  return !rules.in_hand && (up.length ? up[up.length - 1][0] === card[0] : !down);
}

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
