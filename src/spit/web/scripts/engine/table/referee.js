// The verdict on a play, a turn, a move or a choice of pile.
import { MOMENT_MS } from "../constants.js";
import { round } from "../numbers.js";
import { fits } from "../rules/cards.js";
import { tops } from "../rules/position.js";
import { refused } from "./messages.js";
import { RecentTops } from "./races.js";
/** @import { Choose, Event, Move, Play, Refused, Request, Turn } from "../../protocol.js" */
/** @import { Action } from "../rules/actions.js" */
/** @import { Card } from "../rules/cards.js" */
/** @import { Playable } from "./game.js" */
/** @import { Seat } from "./seat.js" */

export class Referee {
  #game;
  #seats;
  #rules;
  #recent;
  /**
   * Who last took a pile under the slap rule, and when.
   * @type {{by: number, at: number} | null}
   */
  #slapped = null;

  /**
   * @param {Playable} game
   * @param {Seat[]} seats
   */
  constructor(game, seats) {
    this.#game = game;
    this.#seats = seats;
    this.#rules = game.position.rules;
    this.#recent = new RecentTops(this.#rules);
  }

  /**
   * Turns every card that `seat` has uncovered, unless they do that by hand.
   * @param {number} seat
   * @param {number} ms the game's time
   * @returns {Event[]}
   */
  turnUp(seat, ms) {
    if (this.#seats[seat].turnsByHand) return [];
    return this.#game.position.players[seat].stacks.flatMap((_, stack) => {
      const turned = this.#game.act({ type: "turn", seat, stack }, ms);
      return typeof turned === "string" ? [] : turned;
    });
  }

  /**
   * Applies a request and gives what happened, or refuses it.
   * @param {number} seat
   * @param {Play | Turn | Move | Choose} request
   * @param {number} now
   * @param {number} ms the game's time
   * @returns {Event[] | Refused}
   */
  judge(seat, request, now, ms) {
    const { position } = this.#game;
    const rules = this.#rules;
    if (lastStackNamed(request) >= rules.stack_count) return refused(request.n, "no_such_stack");
    if (request.type === "play" || request.type === "move") {
      const showing = position.players[seat].stacks[request.stack].up.at(-1);
      if (showing && showing !== request.card) return refused(request.n, "stale_card");
    }
    const action = this.#action(seat, request);
    const events = this.#game.act(action, ms);
    if (typeof events === "string") {
      const isMisfit = request.type === "play" && events === "does_not_fit";
      return isMisfit ? this.#misfit(seat, request, now, ms) : refused(request.n, events);
    }
    if (action.type === "play") {
      this.#recent.covered(/** @type {Card} */ (tops(position)[action.pile]), seat, now);
      this.#seats[seat].restsUntil = now + rules.least_gap_ms[seat];
    } else if (action.type === "choose" && rules.either_chooses) {
      this.#slapped = { by: seat, at: now };
    }
    return [...events, ...this.turnUp(seat, ms)];
  }

  /**
   * Refuses a request of another phase. A slap that came just too late is a lost race.
   * @param {number} seat
   * @param {Request} request
   * @param {number} now
   */
  outOfPhase(seat, request, now) {
    const slap = request.type === "choose" && this.#slapped;
    if (slap && slap.by !== seat && now - slap.at <= MOMENT_MS) {
      return refused(request.n, "lost_race", { late_ms: round(now - slap.at) });
    }
    return refused(request.n, this.#game.position.winner === null ? "wrong_phase" : "game_over");
  }

  /**
   * Whether the card fits neither pile, nor a card that the seat has on its way to one.
   * @param {number} seat
   * @param {Play} play
   */
  isHopeless(seat, { card, pile }) {
    const onTheirWay = this.#seats[seat].waiting.flatMap((waiting) =>
      waiting.type === "play" && pile !== null && waiting.pile === pile ? waiting.card : [],
    );
    const hopes = [...tops(this.#game.position), ...onTheirWay];
    return !hopes.some((top) => fits(this.#rules, card, top));
  }

  /**
   * @param {number} seat
   * @param {Play | Turn | Move | Choose} request
   * @returns {Action}
   */
  #action(seat, request) {
    if (this.#game.isOverlong) return { type: "end", winner: 1 - seat, reason: "left" };
    if (request.type === "choose") return { type: "choose", seat, pile: request.pile };
    const { stack } = request;
    if (request.type === "turn") return { type: "turn", seat, stack };
    if (request.type === "move") return { type: "move", seat, stack, to: request.to };
    return { type: "play", seat, stack, pile: request.pile ?? this.#pileFor(request.card) };
  }

  /**
   * The pile for a play that names none: the left one, unless only the right one will do.
   * @param {Card} card
   */
  #pileFor(card) {
    const [first, second] = tops(this.#game.position);
    return Number(!first || (!fits(this.#rules, card, first) && fits(this.#rules, card, second)));
  }

  /**
   * Refuses a card that does not fit: as a lost race if it just did, or as a wrong tap.
   * @param {number} seat
   * @param {Play} play
   * @param {number} now
   * @param {number} ms
   */
  #misfit(seat, { n, card, stack }, now, ms) {
    const gone = this.#recent.fitted(card, seat, now);
    if (!gone) {
      this.#game.note([ms, "wrong-tap", seat, stack]);
      return refused(n, "does_not_fit", { slowed_ms: this.#seats[seat].slowDown(now) });
    }
    this.#recent.sentBack(card, seat, gone.onlyFor === seat ? gone.at : now);
    if (gone.by === seat) return refused(n, "lost_race");
    const lateMs = round(now - gone.at);
    this.#game.note([ms, "lost-race", seat, stack, lateMs]);
    return refused(n, "lost_race", { late_ms: lateMs });
  }
}

/** @param {Play | Turn | Move | Choose} request */
function lastStackNamed(request) {
  if (request.type === "choose") return 0;
  return request.type === "move" ? Math.max(request.stack, request.to) : request.stack;
}
