// Remembering where the cards went. Unless they are shuffled, a card once seen is never lost.
import { rulesNamed } from "../rules/house.js";
import { apply } from "../rules/judge.js";
import { plays } from "../rules/legal-moves.js";
import { PILES, SEATS } from "../rules/position.js";
/** @import { SideView } from "../../protocol.js" */
/** @import { Action } from "../rules/actions.js" */
/** @import { Cards } from "../rules/cards.js" */
/** @import { Player, Position } from "../rules/position.js" */
/** @import { View } from "../rules/view.js" */

const UNKNOWN = "??";

/** The cards seen so far. It needs every view: if it misses a card, it forgets the round. */
export class Memory {
  /** @type {View | null} */
  #last = null;
  /** @type {Player[] | null} */
  #dealt = null;
  /** @type {Cards[]} */
  #piles = [[], []];

  /** @param {View} view */
  see(view) {
    const last = this.#last;
    this.#last = view;
    if (last && view.round !== last.round) {
      this.#dealt = this.#nextDeal(last, view);
      this.#piles = [[], []];
    }
    view.piles.forEach(({ top }, pile) => {
      if (top && this.#piles[pile].at(-1) !== top) this.#piles[pile].push(top);
    });
  }

  /**
   * Each stack from its top down to the first card that is not remembered.
   * @param {View} view
   * @param {number} seat
   */
  stacks(view, seat) {
    return this.#recalled(view, seat).stacks.map(({ down, up }) => [
      ...down.slice(down.lastIndexOf(UNKNOWN) + 1),
      ...up,
    ]);
  }

  /**
   * The new round's cards, found by trying each way that the last round could have ended.
   * @param {View} last
   * @param {View} view
   */
  #nextDeal(last, view) {
    const rules = rulesNamed(view.rules.name);
    if (rules.shuffles || view.round !== last.round + 1) return null;
    const { round, chooser, winner } = last;
    const players = SEATS.map((seat) => this.#recalled(last, seat));
    /** @type {Position} */
    const before = { round, players, piles: this.#piles, chooser, winner, rules, seed: "" };
    for (const ending of endings(last)) {
      const after = apply(before, ending);
      if (typeof after === "string" || after.round !== view.round) continue;
      const dealt = after.players;
      if (dealt.every((player, seat) => looksLike(player, view.sides[seat]))) return dealt;
    }
    return null;
  }

  /**
   * A seat's cards, with `UNKNOWN` for each that is not remembered.
   * @param {View} view
   * @param {number} seat
   * @returns {Player}
   */
  #recalled(view, seat) {
    const [side, dealt] = [view.sides[seat], this.#dealt?.[seat]];
    return {
      stacks: side.stacks.map(({ down, up }, at) => ({
        down: lowest(down, dealt?.stacks[at].down),
        up,
      })),
      deck: lowest(side.deck, dealt?.deck),
      draw: [],
    };
  }
}

/**
 * The cards that are left of those that were dealt.
 * @param {number} count
 * @param {Cards | undefined} dealt
 * @returns {Cards}
 */
function lowest(count, dealt) {
  return dealt ? dealt.slice(0, count) : Array(count).fill(UNKNOWN);
}

/**
 * @param {View} view
 * @returns {Action[]}
 */
function endings(view) {
  const { chooser } = view;
  if (chooser !== null) return PILES.map((pile) => ({ type: "choose", seat: chooser, pile }));
  return [...SEATS.flatMap((seat) => plays(view, seat)), { type: "forced-spit" }];
}

/**
 * @param {Player} player
 * @param {SideView} side
 */
function looksLike(player, side) {
  return (
    player.deck.length === side.deck &&
    player.stacks.every(({ down, up }, at) => {
      const seen = side.stacks[at];
      return down.length === seen.down && [seen.up.join(), UNKNOWN].includes(up.join());
    })
  );
}
