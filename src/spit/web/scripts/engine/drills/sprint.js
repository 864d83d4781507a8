// The sprint: a minute alone, in which the cards never run out and the player is never stuck.
//
// A plain shuffle makes some sprints far more work than others. So the dealing keeps count of the
// hold-ups, which are spits and needed merges, and steers them to one share of the cards.
import { mixed } from "../chance.js";
import { fits } from "../rules/cards.js";
import { rulesNamed } from "../rules/house.js";
import { hasFinished, tops, withPlayer, withStack } from "../rules/position.js";
import { isStuck } from "../rules/race.js";
import { DrillGame, alone } from "./drill.js";
import { eventOf, inRace } from "./steps.js";
/** @import { Event } from "../../protocol.js" */
/** @import { Random } from "../chance.js" */
/** @import { Action, Refusal } from "../rules/actions.js" */
/** @import { Position } from "../rules/position.js" */

export const SPRINT_MS = 60_000;

const RULES = rulesNamed("spit");
const HOLD_UPS_A_CARD = 0.3;
/** A spit costs a fresh look, which is less than the whole action that a merge costs. */
const SPIT_IN_HOLD_UPS = 0.5;
/** Within this many hold-ups of the share, the cards fall as they were shuffled. */
const LEEWAY = 0.25;

export class SprintGame extends DrillGame {
  score = 0;
  #holdUps = 0;
  #random;

  /** @param {Random} random */
  constructor(random) {
    super("sprint", dealt(random));
    this.#random = random;
  }

  /**
   * @param {Action} action
   * @returns {Event[] | Refusal}
   */
  take(action) {
    if (action.type === "spit") return this.#spit();
    if (action.type !== "play" && action.type !== "move" && action.type !== "turn") {
      return "wrong_phase";
    }
    const before = this.position;
    const after = inRace(action.type === "turn" ? this.#steered(action.stack) : before, action);
    if (typeof after === "string") return after;
    this.position = after;
    this.score += Number(action.type === "play");
    // Only a move that was needed counts, so that shuffling cards about buys no luck.
    const uncovers = action.type === "move" && isUnturned(after, action.stack);
    this.#holdUps += Number(uncovers && !canPlay(before));
    return [eventOf(action, before), ...this.#keepGoing()];
  }

  /** @returns {Event[]} */
  #keepGoing() {
    if (!hasFinished(this.position.players[0])) {
      return isStuck(this.position, 0) ? this.#spit() : [];
    }
    this.position = dealt(this.#random);
    return [{ type: "dealt", takers: [null, null] }, ...this.#spit()];
  }

  /**
   * Spits two cards, and again until one can be played on. An empty deck takes the piles back.
   * @returns {Event[]}
   */
  #spit() {
    do {
      const { players, piles } = this.position;
      const isShort = players[0].deck.length < 2;
      const under = isShort ? piles.flatMap((pile) => pile.slice(0, -1)) : [];
      const kept = isShort ? piles.map((pile) => pile.slice(-1)) : piles;
      const [left, right, ...deck] = [...players[0].deck, ...mixed(under, this.#random)];
      const spat = { ...this.position, piles: [kept[0].concat(left), kept[1].concat(right)] };
      this.position = withPlayer(spat, 0, { ...players[0], deck });
    } while (!canPlay(this.position));
    this.#holdUps += SPIT_IN_HOLD_UPS;
    return [{ type: "spat", piles: [0, 1] }];
  }

  /**
   * The position in which a stack's next card is turned. If the sprint has had too many hold-ups,
   * that card is changed for one of the deck that fits; if too few, for one that does not.
   * @param {number} stack
   */
  #steered(stack) {
    const { position } = this;
    const excess = this.#holdUps - HOLD_UPS_A_CARD * this.score;
    if (!isUnturned(position, stack) || Math.abs(excess) <= LEEWAY) return position;
    const player = position.players[0];
    const { down } = player.stacks[stack];
    const hidden = [...down.slice(-1), ...player.deck];
    const at = hidden.findIndex((card) => fitsAPile(position, card) === excess > 0);
    const next = hidden.splice(Math.max(at, 0), 1);
    const changed = withStack(player, stack, { down: [...down.slice(0, -1), ...next], up: [] });
    return withPlayer(position, 0, { ...changed, deck: hidden });
  }
}

/**
 * The usual five stacks, with the rest of the pack as the deck.
 * @param {Random} random
 */
function dealt(random) {
  const deck = mixed(RULES.pack, random);
  const stacks = [0, 1, 2, 3, 4].map((down) => ({
    down: deck.splice(0, down),
    up: deck.splice(0, 1),
  }));
  return alone(RULES, { stacks, deck, draw: [] }, [[], []]);
}

/** @param {Position} position */
function canPlay(position) {
  return position.players[0].stacks.some(({ up }) => fitsAPile(position, up.at(-1)));
}

/**
 * @param {Position} position
 * @param {string | undefined} card
 */
function fitsAPile(position, card) {
  return card !== undefined && tops(position).some((top) => fits(RULES, card, top));
}

/**
 * @param {Position} position
 * @param {number} stack
 */
function isUnturned({ players }, stack) {
  const { down, up } = players[0].stacks[stack];
  return down.length > 0 && up.length === 0;
}
