// One player's part of the keyboard.
import { say } from "../words.js";
import { announce } from "../feedback/announcer.js";
import { canShift } from "../engine/moves.js";
import { fromLeft } from "../board/places.js";
import { isOn } from "../engine/rules.js";
/** @import { Controller } from "./controller.js" */

export class KeyActions {
  /** After the lift key: "waiting" for a stack, then the stack whose card is lifted. @type {"waiting" | number | null} */
  #lifted = null;
  /** @type {number | null} */
  #heldPile = null;
  #hand;

  /** @param {Controller} hand */
  constructor(hand) {
    this.#hand = hand;
    hand.session.follow(({ entered }) => entered && this.#lift(null));
  }

  /** @param {string} action */
  press(action) {
    if (action.startsWith("stack"))
      this.#pressStack(fromLeft(Number(action.slice(-1)), this.#hand.side));
    else if (action === "spit") this.#hand.tapDeck();
    else if (action === "lift") this.#pressLift();
    else this.#pickPile(action === "left" ? 0 : 1);
  }

  /** @param {string} action */
  release(action) {
    if (action === "left" || action === "right") this.#heldPile = null;
  }

  letGo() {
    this.#heldPile = null;
    this.#lift(null);
  }

  /** Pressed before a stack's key, or held down, it picks the pile. @param {number} pile */
  #pickPile(pile) {
    if (this.#hand.session.live?.phase !== "race") return this.#hand.tapPile(pile);
    this.#heldPile = pile;
    this.#hand.aimAt(pile);
  }

  #pressLift() {
    const state = this.#hand.session.live;
    this.#lift(
      this.#lifted === null && state?.phase === "race" && !isOn(state.view, "speed")
        ? "waiting"
        : null,
    );
    announce("answer", say(this.#lifted === null ? "say.lift_off" : "say.lift_which"));
  }

  /** @param {number} stack */
  #pressStack(stack) {
    const [hand, from] = [this.#hand, this.#lifted];
    hand.session.playsWith("keys");
    if (from === null) return hand.tapStack(stack, this.#heldPile ?? undefined);
    if (from === "waiting") {
      this.#lift(hand.cardAt(stack) ? stack : null);
      return announce("answer", say(this.#lifted === null ? "say.lift_off" : "say.lift_where"));
    }
    this.#lift(null);
    const state = hand.session.live;
    if (state?.stacks[stack] && canShift(state.view, state.seat, { from, to: stack }))
      hand.shiftCard(from, stack);
    else announce("answer", say("say.lift_off"));
  }

  /** @param {"waiting" | number | null} what */
  #lift(what) {
    this.#lifted = what;
    this.#hand.side.stacks.forEach((place, stack) => {
      place.classList.toggle("lifted", what === stack);
      place.classList.toggle("aimed", what === "waiting");
    });
  }
}
