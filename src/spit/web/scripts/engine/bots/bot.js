// A player that looks at the table, makes up its mind, and acts a moment later.
import { choice } from "../chance.js";
import * as legalMoves from "../rules/legal-moves.js";
import { topOf } from "../rules/view.js";
import { choosingMs, slappingMs, thinkingMs } from "./levels.js";
import { Memory } from "./memory.js";
import { bestMove, bestPlay, thinnerPile } from "./strategy.js";
/** @import { Random } from "../chance.js" */
/** @import { Choose, Move, Play, RaceAction } from "../rules/actions.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { View } from "../rules/view.js" */
/** @import { Look, Skill } from "./levels.js" */

/** @typedef {{action: RaceAction | Choose, due: number, aimedAt: Card | null}} Intent */

/** The computer's player. It is shown only views, so it never sees a hidden card. */
export class Bot {
  /** @type {Intent | null} */
  intent = null;
  #random;
  #memory = new Memory();
  /** @type {Card | null} */
  #justPlayed = null;
  #startled = true;

  /**
   * @param {number} seat
   * @param {Skill} skill
   * @param {Random} random
   */
  constructor(seat, skill, random) {
    this.seat = seat;
    this.skill = skill;
    this.#random = random;
  }

  /**
   * Remembers a view. Call it with every one, even those that the bot does not act on.
   * @param {View} view
   */
  see(view) {
    if (this.skill.foresight) this.#memory.see(view);
  }

  /** Drops its plan, for a countdown or a pause. Its next look then takes longer. */
  lookAway() {
    this.intent = this.#justPlayed = null;
    this.#startled = true;
  }

  /**
   * @param {View} view
   * @param {number} now
   */
  look(view, now) {
    if (view.chooser !== null) this.#considerPiles(view, now);
    else if (!this.intent) this.#considerRace(view, now, "FRESH_LOOK");
    else if (aimHasChanged(view, this.intent)) this.#considerRace(view, now, "LOOK_AGAIN");
  }

  /**
   * Gives the action that it intends.
   * @param {View} view
   */
  act(view) {
    const { action } = /** @type {Intent} */ (this.intent);
    this.intent = null;
    if (action.type === "play") {
      this.#justPlayed = topOf(view.sides[this.seat].stacks[action.stack]);
    } else if (action.type !== "turn") this.#justPlayed = null;
    return action;
  }

  /**
   * @param {View} view
   * @param {Play[]} plays
   * @param {Move[]} moves
   */
  #pick(view, plays, moves) {
    /** @type {(Play | Move)[]} */
    const choices = plays.length ? plays : moves;
    const random = this.#random;
    if (choices.length === 1 || random() >= this.skill.foresight) return choice(choices, random);
    if (plays.length) return bestPlay(view, plays, this.#memory, random);
    return bestMove(view, moves, this.#memory);
  }

  /**
   * @param {View} view
   * @param {number} now
   */
  #considerPiles(view, now) {
    const { seat, skill } = this;
    if (!legalMoves.mayChoose(view, seat)) {
      this.intent = null;
    } else if (this.intent?.action.type !== "choose") {
      const pile = thinnerPile(view, skill.eyeError, this.#random);
      const delay = view.rules.either_chooses
        ? slappingMs(skill.paceMs, view.chooser === seat, this.#random)
        : choosingMs(this.#random);
      this.intent = { action: { type: "choose", seat, pile }, due: now + delay, aimedAt: null };
    }
  }

  /**
   * @param {View} view
   * @param {number} now
   * @param {Look} look
   */
  #considerRace(view, now, look) {
    const startled = this.#startled;
    this.#startled = false;
    /** @type {RaceAction | undefined} */
    let action = legalMoves.turns(view, this.seat).at(0);
    let choices = 1;
    if (action) {
      look = "TURNING";
    } else {
      const plays = legalMoves.plays(view, this.seat);
      const moves = plays.length ? [] : legalMoves.uncoveringMoves(view, this.seat);
      choices = plays.length + moves.length;
      if (!choices) {
        this.intent = this.#justPlayed = null;
        return;
      }
      action = this.#pick(view, plays, moves);
    }
    const aimedAt = action.type === "play" ? view.piles[action.pile].top : null;
    if (aimedAt && aimedAt === this.#justPlayed && look === "FRESH_LOOK") look = "IN_A_RUN";
    if (startled) look = "AFTER_SPIT";
    const delay = thinkingMs(this.skill.paceMs, look, choices, this.#random);
    this.intent = { action, due: now + delay, aimedAt };
  }
}

/**
 * @param {View} view
 * @param {Intent} intent
 */
function aimHasChanged(view, { action, aimedAt }) {
  return action.type === "play" && view.piles[action.pile].top !== aimedAt;
}
