// What a tap, a drop or a key means. Every kind of input ends up here.
import { topCardIn } from "./board.js";
import { lessonAllows } from "./lessons.js";
import { nudge, shake } from "./motion.js";
import { fits, fittingPiles, topOf, uncoveringShift } from "./moves.js";
import { mine, piles } from "./places.js";
import { session } from "./session.js";
/** @import { Wish } from "./state.js" */

/** The pile that takes the next card, if that card fits both. @type {number | null} */
let aim = null;

session.follow(({ entered }) => entered && aimAt(null));

/** @param {number | null} pile */
export function aimAt(pile) {
  aim = pile;
  piles.forEach((place, index) => place.classList.toggle("aimed", index === pile));
}

/** The card that can be picked up from a stack. @param {number} stack */
export function cardAt(stack) {
  return session.live?.phase === "race" && !session.live.isWatching ? topOf(session.live.stacks[stack]) : null;
}

/**
 * @param {number} stack
 * @param {number | null} [preferred] the pile to take if the card fits both
 */
export function tapStack(stack, preferred = aim) {
  const state = session.live;
  const card = cardAt(stack);
  if (!state || state.phase !== "race") return;
  if (!card) return turnUp(stack);
  const fitting = fittingPiles(state.view, card);
  const pile = fitting.find((index) => index === preferred) ?? fitting[0] ?? state.justMissed(card, performance.now());
  const shift = pile === undefined ? uncoveringShift(state.stacks, stack) : null;
  if (shift) shiftCard(shift.from, shift.to);
  else playCard(stack, pile ?? null);
}

/**
 * @param {number} stack
 * @param {number | null} pile
 */
export function playCard(stack, pile) {
  const state = session.live;
  const card = cardAt(stack);
  if (!state || !card) return;
  const element = /** @type {HTMLElement} */ (topCardIn(mine.stacks[stack]));
  if (pile !== null && fits(card, state.view.piles[pile].top)) aimAt(null);
  else if (state.justMissed(card, performance.now()) === undefined) shake(element);
  else nudge(element);
  // A card that does not fit is sent too: the table decides what the mistake costs.
  ask({ type: "play", stack, card, pile }, element);
}

/**
 * @param {number} stack
 * @param {number} to
 */
export function shiftCard(stack, to) {
  const card = cardAt(stack);
  if (card) ask({ type: "move", stack, card, to }, topCardIn(mine.stacks[stack]));
}

export function tapDeck() {
  if (session.live?.owesSpit) session.ask({ type: "ready" });
}

/** @param {number} pile */
export function tapPile(pile) {
  const state = session.live;
  if (state?.isMyChoice && !state.awaits("choose")) ask({ type: "choose", pile }, topCardIn(piles[pile]));
  else if (state?.phase === "race" && !state.isWatching) aimAt(aim === pile ? null : pile);
}

/** @param {number} stack */
function turnUp(stack) {
  const state = session.live;
  if (session.turnsByHand && state?.stacks[stack].down && !state.isTurning(stack)) session.ask({ type: "turn", stack });
}

/**
 * @param {Wish} wish
 * @param {HTMLElement | null} card
 */
function ask(wish, card) {
  if (session.state && lessonAllows(session.state, wish)) session.ask(wish);
  else if (card) shake(card);
}
