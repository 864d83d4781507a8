// Where every card lies. A position is never changed: an action makes a new one.
import { withSeatsChanged } from "./house.js";
/** @import { Card, Cards } from "./cards.js" */
/** @import { Rules } from "./ruleset.js" */

/** @typedef {{down: Cards, up: Cards}} Stack */
/**
 * @typedef {object} Player
 * @property {Stack[]} stacks
 * @property {Cards} deck what the player spits from
 * @property {Cards} draw what refills an empty stack, in Speed
 */
/**
 * @typedef {object} Position
 * @property {number} round
 * @property {Player[]} players
 * @property {Cards[]} piles
 * @property {number | null} chooser
 * @property {number | null} winner
 * @property {Rules} rules
 * @property {string} seed what fixes every later shuffle
 */

export const SEATS = [0, 1];
export const PILES = [0, 1];

/**
 * A pair, with a value for each seat or each pile.
 * @template T
 * @param {(index: number) => T} valueOf
 * @returns {[T, T]}
 */
export function both(valueOf) {
  return [valueOf(0), valueOf(1)];
}

/**
 * The stacks' cards, left to right, each stack from bottom to top.
 * @param {Player} player
 */
export function stacked(player) {
  return player.stacks.flatMap(({ down, up }) => [...down, ...up]);
}

/**
 * What stands between the player and finishing the race.
 * @param {Player} player
 */
function toPlay(player) {
  return [...stacked(player), ...player.draw];
}

/** @param {Player} player */
export function hasFinished({ stacks, draw }) {
  return !draw.length && stacks.every(({ down, up }) => !down.length && !up.length);
}

/** @param {Player} player */
export function cardsOf(player) {
  return [...toPlay(player), ...player.deck];
}

/** @param {Position} position */
export function allCards({ players, piles }) {
  return [...players.flatMap(cardsOf), ...piles.flat()];
}

/**
 * Whether the round has had its first spit.
 * @param {Position} position
 */
export function isOpened({ piles }) {
  return piles.some((pile) => pile.length);
}

/**
 * Whether cards may be played: the round has opened, and nobody has finished it.
 * @param {Position} position
 */
export function isRacing(position) {
  return position.chooser === null && position.winner === null && isOpened(position);
}

/** @param {Position} position */
export function hasTwoPiles({ piles }) {
  return piles.every((pile) => pile.length);
}

/** @param {Position} position */
export function decksAreEmpty({ players }) {
  return players.every(({ deck }) => !deck.length);
}

/**
 * Who counts as having finished if the race is blocked; nobody on a tie.
 * @param {Position} position
 */
export function leader({ players }) {
  const [first, second] = players.map((player) => toPlay(player).length);
  return first === second ? null : Number(second < first);
}

/** @param {Position} position */
export function tops({ piles }) {
  return piles.map((pile) => pile.at(-1) ?? null);
}

/**
 * The same game with the seats, and so their piles and handicaps, changed over.
 * @param {Position} position
 * @returns {Position}
 */
export function fromTheOtherSide(position) {
  const { players, piles, chooser, winner, rules } = position;
  return {
    ...position,
    players: [players[1], players[0]],
    piles: [piles[1], piles[0]],
    chooser: chooser === null ? null : 1 - chooser,
    winner: winner === null ? null : 1 - winner,
    rules: withSeatsChanged(rules),
  };
}

/**
 * The start of the next round, with these newly dealt players and no piles.
 * @param {Pick<Position, "round" | "rules" | "seed">} position
 * @param {Player[]} players
 * @returns {Position}
 */
export function nextRound({ round, rules, seed }, players) {
  return { round: round + 1, players, piles: [[], []], chooser: null, winner: null, rules, seed };
}

/**
 * @param {Player} player
 * @param {number} index
 * @param {Stack} stack
 * @returns {Player}
 */
export function withStack(player, index, stack) {
  return { ...player, stacks: player.stacks.map((old, at) => (at === index ? stack : old)) };
}

/**
 * @param {Position} position
 * @param {number} seat
 * @param {Player} player
 * @returns {Position}
 */
export function withPlayer(position, seat, player) {
  return { ...position, players: position.players.map((old, at) => (at === seat ? player : old)) };
}

/**
 * @param {Position} position
 * @param {number} pile
 * @param {Card} card
 * @returns {Position}
 */
export function withCardOn(position, pile, card) {
  const piles = position.piles.map((old, at) => (at === pile ? [...old, card] : old));
  return { ...position, piles };
}
