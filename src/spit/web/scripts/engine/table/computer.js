// A bot in a seat. It hears and says the same messages as the page.
import { withRules } from "../rules/view.js";
/** @import { Request, RulesData, ServerMessage, Update } from "../../protocol.js" */
/** @import { Bot } from "../bots/bot.js" */
/** @import { Choose, RaceAction } from "../rules/actions.js" */
/** @import { View } from "../rules/view.js" */

/** @typedef {Omit<Update, "view"> & {view: View}} Heard An update, with its rules resolved. */

/** Call `speak` at `nextWakeup`. With no bot it spits when asked, and never plays. */
export class Computer {
  /** Whether it waits for the player: one move for each of theirs, unless they are stuck. */
  relaxed = false;
  nextWakeup = Infinity;
  #bot;
  /** @type {RulesData | null} */
  #rules = null;
  /** @type {Heard | null} */
  #update = null;
  #n = 0;
  #awaitingVerdict = false;
  #mayAnswer = false;
  #spokeAt = -Infinity;
  #restsUntil = -Infinity;

  /**
   * @param {number} seat
   * @param {Bot | null} bot
   */
  constructor(seat, bot) {
    this.seat = seat;
    this.#bot = bot;
  }

  /**
   * Takes in a message from the table, and makes up its mind anew.
   * @param {ServerMessage} message
   * @param {number} now
   */
  hear(message, now) {
    if (message.type === "update" && this.#rules) {
      this.#takeIn({ ...message, view: withRules(message.view, this.#rules) });
    } else if (message.type === "refused" && message.n === this.#n) {
      this.#awaitingVerdict = false;
    } else if (message.type === "welcome") {
      this.#rules = message.rules;
    }
    this.think(now);
  }

  /**
   * Decides what to do next, and sets `nextWakeup` to when.
   * @param {number} now
   */
  think(now) {
    this.nextWakeup = Infinity;
    const [update, bot] = [this.#update, this.#bot];
    if (!update) return;
    if (bot && !this.#mayAct(update)) {
      bot.lookAway();
    } else if (bot && !this.#awaitingVerdict) {
      bot.look(update.view, now);
      // A play is delayed until a handicap allows it, so that the bot can still change its mind.
      const earliest = bot.intent?.action.type === "play" ? this.#restsUntil : -Infinity;
      this.nextWakeup = Math.max(bot.intent?.due ?? Infinity, earliest);
    }
    if (update.phase === "ready" && !update.ready[this.seat] && !this.#awaitingVerdict) {
      this.nextWakeup = now;
    }
  }

  /**
   * Gives the request that is due. It then waits for that request's verdict.
   * @param {number} now
   * @returns {Request}
   */
  speak(now) {
    const update = /** @type {Heard} */ (this.#update);
    const n = ++this.#n;
    this.#spokeAt = now;
    this.#awaitingVerdict = true;
    this.nextWakeup = Infinity;
    if (update.phase === "ready" || !this.#bot) return { type: "ready", n, seen: update.seq };
    return requestFor(this.#bot.act(update.view), update, n);
  }

  /** @param {Heard} update */
  #takeIn(update) {
    const { view, events, accepted } = update;
    this.#update = update;
    this.#bot?.see(view);
    if (accepted?.[0] === this.seat && accepted[1] === this.#n) {
      this.#awaitingVerdict = false;
      if (events[0]?.type === "played") {
        this.#restsUntil = this.#spokeAt + view.rules.least_gap_ms[this.seat];
      }
    }
    for (const event of this.relaxed ? events : []) {
      if (event.type === "played" || event.type === "moved") {
        this.#mayAnswer = event.seat !== this.seat;
      }
    }
  }

  /** @param {Heard} update */
  #mayAct({ phase, stuck }) {
    if (phase !== "race") return phase === "choose";
    return !this.relaxed || this.#mayAnswer || stuck[1 - this.seat];
  }
}

/**
 * An action as the request that a seat would send for it.
 * @param {RaceAction | Choose} action
 * @param {Heard} update
 * @param {number} n
 * @returns {Request}
 */
function requestFor(action, { view, seq: seen }, n) {
  if (action.type === "choose") return { type: "choose", n, seen, pile: action.pile };
  const { seat, stack } = action;
  if (action.type === "turn") return { type: "turn", n, seen, stack };
  const { up } = view.sides[seat].stacks[stack];
  const card = up[up.length - 1];
  if (action.type === "move") return { type: "move", n, seen, stack, card, to: action.to };
  return { type: "play", n, seen, stack, card, pile: action.pile };
}
