// What is done during the race: a play, a turn, a move, a spit; and when a player is stuck.
import { fits, fitsStack } from "./cards.js";
import { SEATS, tops, withCardOn, withPlayer, withStack } from "./position.js";
/** @import { Move, Play, Refusal, Turn } from "./actions.js" */
/** @import { Card } from "./cards.js" */
/** @import { Position } from "./position.js" */

/**
 * @param {Position} position
 * @param {Play} action
 * @returns {Position | Refusal}
 */
export function play(position, { seat, stack, pile }) {
  const player = position.players[seat];
  const { down, up } = player.stacks[stack];
  const [card, top] = [up.at(-1), position.piles[pile].at(-1)];
  if (!card) return "no_face_up_card";
  if (!top) return "no_such_pile";
  if (!fits(position.rules, card, top)) return "does_not_fit";
  const lighter = withStack(player, stack, { down, up: up.slice(0, -1) });
  return withCardOn(withPlayer(position, seat, lighter), pile, card);
}

/**
 * The stack's own next card, or else one from the draw pile.
 * @param {Position} position
 * @param {Turn} action
 * @returns {Position | Refusal}
 */
export function turn(position, { seat, stack }) {
  const player = position.players[seat];
  const { draw } = player;
  const { down, up } = player.stacks[stack];
  if (up.length || !(down.length || draw.length)) return "nothing_to_turn";
  const turned = down.length
    ? withStack(player, stack, { down: down.slice(0, -1), up: down.slice(-1) })
    : withStack({ ...player, draw: draw.slice(0, -1) }, stack, { down, up: draw.slice(-1) });
  return withPlayer(position, seat, turned);
}

/**
 * @param {Position} position
 * @param {Move} action
 * @returns {Position | Refusal}
 */
export function move(position, { seat, stack, to }) {
  let player = position.players[seat];
  const [source, target] = [player.stacks[stack], player.stacks[to]];
  const card = source.up.at(-1);
  if (!card) return "no_face_up_card";
  const accepted = fitsStack(position.rules, card, target.up, target.down.length);
  if (stack === to || !accepted) return "does_not_fit";
  player = withStack(player, stack, { down: source.down, up: source.up.slice(0, -1) });
  player = withStack(player, to, { down: target.down, up: [...target.up, card] });
  return withPlayer(position, seat, player);
}

/** @param {Position} position */
export function spit(position) {
  for (const seat of SEATS) {
    const player = position.players[seat];
    const card = player.deck.at(-1);
    if (!card) continue;
    position = withPlayer(position, seat, { ...player, deck: player.deck.slice(0, -1) });
    position = withCardOn(position, seat, card);
  }
  return position;
}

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
