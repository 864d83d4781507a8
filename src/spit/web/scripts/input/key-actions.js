// What one player's keys do to the cards. keyboard.js says whose key it is, and for which action.
import { fromLeft } from "../board/places.js";
import { canShift } from "../engine/rules/legal-moves.js";
import { aimAt } from "../session/actions.js";
import { announce } from "../speech/announcer.js";
import { say } from "../words.js";
import { Controller } from "./controller.js";
/** @import { Player, State } from "../session/state.js" */

export class KeyActions {
  /**
   * The pile whose key is being held down.
   * @type {number | null}
   */
  #heldPile = null;
  #state;
  #player;
  #controller;

  /**
   * @param {State} state
   * @param {Player} player
   */
  constructor(state, player) {
    this.#state = state;
    this.#player = player;
    this.#controller = new Controller(state, player);
  }

  /**
   * Acts on a key that has gone down.
   * @param {string} action "stack0" to "stack4", "spit", "lift", "left" or "right"
   */
  press(action) {
    if (action.startsWith("stack")) this.#pressStack(Number(action.slice(-1)));
    else if (action === "spit") this.#controller.tapDeck();
    else if (action === "lift") this.#pressLift();
    else this.#pressPile(action === "left" ? 0 : 1);
  }

  /**
   * Acts on a key that has come up.
   * @param {string} action
   */
  release(action) {
    if (action === "left" || action === "right") this.#heldPile = null;
  }

  /** Forgets a held key, and puts a lifted card down. */
  cancel() {
    this.#heldPile = null;
    this.#lift(null);
  }

  /**
   * In a race, a pile's key picks the pile for the next card, and for every card while it is held.
   * @param {number} pile
   */
  #pressPile(pile) {
    if (this.#player.session.live?.phase !== "race") return this.#controller.tapPile(pile);
    this.#heldPile = pile;
    aimAt(this.#state, this.#player, pile);
  }

  /** The lift key begins or cancels a shift. The next two stack keys say from where to where. */
  #pressLift() {
    const game = this.#player.session.live;
    const begins = this.#player.lifted === null && game?.phase === "race" && !game.rules.in_hand;
    this.#lift(begins ? "waiting" : null);
    announce("answer", say(begins ? "say.lift_which" : "say.lift_off"));
  }

  /** @param {number} place counted from the left */
  #pressStack(place) {
    const { session, lifted } = this.#player;
    const game = session.live;
    session.setInputKind("keys");
    if (!game) return;
    const stack = fromLeft(place, game.stacks.length, this.#controller.side);
    if (lifted === null) return this.#controller.tapStack(stack, this.#heldPile ?? undefined);
    if (lifted === "waiting") {
      const hasCard = this.#controller.cardAt(stack) !== null;
      this.#lift(hasCard ? stack : null);
      return announce("answer", say(hasCard ? "say.lift_where" : "say.lift_off"));
    }
    this.#lift(null);
    if (game.stacks[stack] && canShift(game.view, game.seat, { from: lifted, to: stack })) {
      this.#controller.shiftCard(lifted, stack);
    } else {
      announce("answer", say("say.lift_off"));
    }
  }

  /** @param {Player["lifted"]} lifted how far the player has got in moving a card by key */
  #lift(lifted) {
    if (this.#player.lifted === lifted) return;
    this.#player.lifted = lifted;
    this.#state.changed();
  }
}
