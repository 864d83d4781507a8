// What a tap, a drop or a key means. Every kind of input ends up here.
import { topCardIn } from "../board/board.js";
import { lessonAllows } from "../feedback/tutorial.js";
import { nudge, shake } from "../board/motion.js";
import { canTurn, fits, fittingPiles, topOf, uncoveringShift } from "../engine/moves.js";
import { mine, piles, theirs } from "../board/places.js";
import { partner, session } from "../game/session.js";
/** @import { Side } from "../board/places.js" */
/** @import { Session } from "../game/session.js" */
/** @import { Wish } from "../game/game.js" */

export class Controller {
  /** The pile that takes the next card, if that card fits both. @type {number | null} */
  #aim = null;

  /**
   * @param {Session} sitting
   * @param {Side} side
   */
  constructor(sitting, side) {
    this.session = sitting;
    this.side = side;
    sitting.follow(({ entered }) => entered && this.aimAt(null));
  }

  /** The state, while this hand can touch the cards. */
  get #racing() {
    const state = this.session.live;
    return state?.phase === "race" && !state.isWatching ? state : null;
  }

  /** @param {number | null} pile */
  aimAt(pile) {
    this.#aim = pile;
    piles.forEach((place, index) =>
      place.classList.toggle(this.side === mine ? "aimed" : "aimed-by-them", index === pile),
    );
  }

  /** The card that can be picked up from a stack. @param {number} stack */
  cardAt(stack) {
    const cards = this.#racing?.stacks[stack];
    return cards ? topOf(cards) : null;
  }

  /**
   * @param {number} stack
   * @param {number | null} [preferred] the pile to take if the card fits both
   */
  tapStack(stack, preferred = this.#aim) {
    const [state, card] = [this.#racing, this.cardAt(stack)];
    if (!state?.stacks[stack]) return;
    if (!card) return this.#turnUp(stack);
    const fitting = fittingPiles(state.view, card);
    const pile =
      fitting.find((index) => index === preferred) ??
      fitting[0] ??
      state.justMissed(card, performance.now());
    const shift = pile === undefined ? uncoveringShift(state.view, state.seat, stack) : null;
    if (shift) this.shiftCard(shift.from, shift.to);
    else this.playCard(stack, pile ?? null);
  }

  /**
   * @param {number} stack
   * @param {number | null} pile
   */
  playCard(stack, pile) {
    const [state, card, now] = [this.#racing, this.cardAt(stack), performance.now()];
    if (!state || !card) return;
    const element = topCardIn(this.side.stacks[stack]);
    const doesFit = pile !== null && fits(state.view, card, state.view.piles[pile].top);
    if (doesFit) this.aimAt(null);
    if (element && !doesFit && state.justMissed(card, now) === undefined) shake(element);
    else if (element && (!doesFit || now < state.restsUntil)) nudge(element);
    // One early card may wait out a handicap. More would be played long after they were chosen.
    if (
      now < state.restsUntil &&
      state.pending.some(({ request, shown }) => request.type === "play" && !shown)
    )
      return;
    // A card that does not fit is sent too: the table decides what the mistake costs.
    this.#ask({ type: "play", stack, card, pile }, element);
  }

  /**
   * @param {number} stack
   * @param {number} to
   */
  shiftCard(stack, to) {
    const card = this.cardAt(stack);
    if (card) this.#ask({ type: "move", stack, card, to }, topCardIn(this.side.stacks[stack]));
  }

  tapDeck() {
    if (this.session.live?.owesSpit) this.session.ask({ type: "ready" });
    else if (this.#racing?.view.sides[this.#racing.seat].draw)
      this.#racing.stacks.forEach((_, stack) => this.#turnUp(stack));
  }

  /** @param {number} pile */
  tapPile(pile) {
    const state = this.session.live;
    if (state?.isMyChoice && !state.awaits("choose"))
      this.#ask({ type: "choose", pile }, topCardIn(piles[pile]));
    else if (this.#racing) this.aimAt(this.#aim === pile ? null : pile);
  }

  /** @param {number} stack */
  #turnUp(stack) {
    const state = this.#racing;
    if (
      state &&
      this.session.turnsByHand &&
      canTurn(state.view, state.seat, stack) &&
      !state.isTurning(stack)
    )
      this.session.ask({ type: "turn", stack });
  }

  /**
   * @param {Wish} wish
   * @param {HTMLElement | null} card
   */
  #ask(wish, card) {
    if (this.session.state && lessonAllows(this.session.state, wish)) this.session.ask(wish);
    else if (card) shake(card);
  }
}

export const nearController = new Controller(session, mine);
/** It plays only when two share the screen. */
export const farController = new Controller(partner, theirs);
export const hands = [nearController, farController];
