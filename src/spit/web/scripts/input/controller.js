// What a tap, a drop or a key means for one player. Every kind of input ends up here.
import { topCardIn } from "../board/board.js";
import { nudge, shake } from "../board/motion.js";
import { piles, sides } from "../board/places.js";
import { whenChanged } from "../dom.js";
import { fits } from "../engine/rules/cards.js";
import { canTurn, fittingPiles } from "../engine/rules/legal-moves.js";
import { topOf } from "../engine/rules/view.js";
import { uncoveringShift } from "../engine/suggestions.js";
import { lessonAllows } from "../hud/tutorial.js";
import { aimAt } from "../session/actions.js";
/** @import { Intent } from "../session/game.js" */
/** @import { Player, State } from "../session/state.js" */

export class Controller {
  #state;
  #player;

  /**
   * @param {State} state
   * @param {Player} player
   */
  constructor(state, player) {
    this.#state = state;
    this.#player = player;
    this.session = player.session;
    this.side = sides[player.side];
  }

  /** The game, while this player can touch the cards. */
  get #racing() {
    const game = this.session.live;
    return game?.phase === "race" && !game.isWatching ? game : null;
  }

  /**
   * The card that can be picked up from a stack now, if any.
   * @param {number} stack
   */
  cardAt(stack) {
    const cards = this.#racing?.stacks[stack];
    return cards ? topOf(cards) : null;
  }

  /**
   * Does the useful thing with a stack: turns its card up, plays it, or shifts it to uncover
   * another. If there is none, the card is sent as a wrong tap.
   * @param {number} stack
   * @param {number | null} [preferred] the pile to take if the card fits both
   */
  tapStack(stack, preferred = this.#player.aim) {
    const [game, card] = [this.#racing, this.cardAt(stack)];
    if (!game?.stacks[stack]) return;
    if (!card) return this.#turnUp(stack);
    const fitting = fittingPiles(game.view, card);
    const pile =
      fitting.find((index) => index === preferred) ??
      fitting[0] ??
      game.justMissed(card, performance.now());
    const shift = pile === undefined ? uncoveringShift(game.view, game.seat, stack) : null;
    if (shift) this.shiftCard(shift.from, shift.to);
    else this.playCard(stack, pile ?? null);
  }

  /**
   * Plays a stack's top card. One that does not fit is sent too: the table decides what that costs.
   * @param {number} stack
   * @param {number | null} pile
   */
  playCard(stack, pile) {
    const [game, card, now] = [this.#racing, this.cardAt(stack), performance.now()];
    if (!game || !card) return;
    const element = topCardIn(this.side.stacks[stack]);
    const doesFit = pile !== null && fits(game.rules, card, game.view.piles[pile].top);
    const isEarly = now < game.restsUntil;
    if (doesFit) aimAt(this.#state, this.#player, null);
    if (element && !doesFit && game.justMissed(card, now) === undefined) shake(element);
    else if (element && (!doesFit || isEarly)) nudge(element);
    // One early card may wait out a handicap. More would be played long after they were chosen.
    const isOneWaiting = game.pending.some(
      ({ request, shown }) => request.type === "play" && !shown,
    );
    if (!(isEarly && isOneWaiting)) this.#ask({ type: "play", stack, card, pile }, element);
  }

  /**
   * Moves a stack's top card to another stack.
   * @param {number} stack
   * @param {number} to
   */
  shiftCard(stack, to) {
    const card = this.cardAt(stack);
    if (card) this.#ask({ type: "move", stack, card, to }, topCardIn(this.side.stacks[stack]));
  }

  /** Spits if a spit is due. In a race, a tap on a draw pile fills the gaps in the hand. */
  tapDeck() {
    if (this.session.live?.owesSpit) return this.session.ask({ type: "ready" });
    const game = this.#racing;
    if (game?.view.sides[game.seat].draw) game.stacks.forEach((_, stack) => this.#turnUp(stack));
  }

  /**
   * Takes a pile at the end of a round. In a race, it aims at the pile or stops aiming.
   * @param {number} pile
   */
  tapPile(pile) {
    const game = this.session.live;
    if (game?.isMyChoice && !game.awaits("choose")) {
      this.#ask({ type: "choose", pile }, topCardIn(piles[pile]));
    } else if (this.#racing) {
      aimAt(this.#state, this.#player, this.#player.aim === pile ? null : pile);
    }
  }

  /** @param {number} stack */
  #turnUp(stack) {
    const game = this.#racing;
    if (!game || !this.session.turnsByHand || game.isTurning(stack)) return;
    if (canTurn(game.view, game.seat, stack)) this.session.ask({ type: "turn", stack });
  }

  /**
   * Sends a move, or shakes the card if the tutorial forbids the move.
   * @param {Intent} intent
   * @param {HTMLElement | null} card
   */
  #ask(intent, card) {
    if (this.session.game && lessonAllows(this.session.game, intent)) this.session.ask(intent);
    else if (card) shake(card);
  }
}

/** Outlines the pile that a player aims at, and the stack whose card they have lifted by key. */
const drawAim = whenChanged(
  ({ near, far }) => [near.aim, near.lifted, far.aim, far.lifted],
  (state) => {
    piles.forEach((place, pile) => {
      place.classList.toggle("aimed", state.near.aim === pile);
      place.classList.toggle("aimed-by-them", state.far.aim === pile);
    });
    for (const { side, lifted } of state.players) {
      sides[side].stacks.forEach((place, stack) => {
        place.classList.toggle("lifted", lifted === stack);
        place.classList.toggle("aimed", lifted === "waiting");
      });
    }
  },
);

export default { draw: drawAim };
