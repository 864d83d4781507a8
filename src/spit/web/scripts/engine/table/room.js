// A table with the computer already seated if the game needs it, driven like a plain table.
import { Bot } from "../bots/bot.js";
import { skillAt } from "../bots/levels.js";
import { lastLevel, levelForNextRound } from "../coach/first-game.js";
import { COMPUTER_SEAT, PLAYER_SEAT, SKIPPED_WAIT_MS } from "../constants.js";
import { Computer } from "./computer.js";
/** @import { SeatMessage, Setup, Update } from "../../protocol.js" */
/** @import { Random } from "../chance.js" */
/** @import { Outgoing } from "./messages.js" */
/** @import { Table } from "./table.js" */

/**
 * It skips ahead for a player who asks: the game's time and the computer's clock jump to the
 * computer's next move. So the record is as it would have been, and only the wait is gone.
 */
export class Room {
  /** Whether any of the race was at the relaxed pace, which sets no best time. */
  wasRelaxed = false;
  /** @type {Computer | null} */
  #computer = null;
  /** @type {Bot | null} */
  #bot = null;
  /** How far the computer's clock is ahead of the real one. */
  #skippedMs = 0;
  /** When the cards last changed, if that left the player with no move. */
  #stuckSince = Infinity;

  /**
   * @param {Table} table
   * @param {Random} random
   * @param {number} now
   */
  constructor(table, random, now) {
    this.table = table;
    const { traits, setup } = table.game;
    if (traits.shared_screen) return;
    if (!traits.scripted) this.#bot = new Bot(COMPUTER_SEAT, skillAt(lastLevel(setup)), random);
    this.#computer = new Computer(COMPUTER_SEAT, this.#bot);
    table.join(COMPUTER_SEAT, now);
  }

  /** When the table or the computer next has something to do. */
  get nextWakeup() {
    return Math.min(this.table.nextWakeup, this.#speaksAt);
  }

  /** The real time of the computer's next request. */
  get #speaksAt() {
    const due = (this.#computer?.nextWakeup ?? Infinity) - this.#skippedMs;
    if (due === Infinity || !this.table.seats[PLAYER_SEAT].skipsAhead) return due;
    return Math.min(due, this.#stuckSince + SKIPPED_WAIT_MS);
  }

  /**
   * Passes a message to the table. A player's options apply to the computer too.
   * @param {number} seat
   * @param {SeatMessage} message
   * @param {number} now
   */
  receive(seat, message, now) {
    this.table.receive(seat, message, now);
    if (message.type !== "options" || !this.#computer) return;
    this.table.receive(COMPUTER_SEAT, { ...message, device: null }, now);
    this.#computer.relaxed = message.relaxed;
    this.#computer.think(now + this.#skippedMs);
  }

  /**
   * Does all that is due, and gives what is to be sent to people.
   * @param {number} now
   * @returns {Outgoing[]}
   */
  advance(now) {
    const [table, computer] = [this.table, this.#computer];
    table.advance(now);
    if (!computer) return table.drain();
    this.wasRelaxed ||= computer.relaxed && table.phase === "race";
    const outgoing = [];
    for (;;) {
      for (const sent of table.drain()) {
        if (sent.seats.includes(COMPUTER_SEAT)) {
          if (sent.message.type === "update") this.#follow(sent.message, now);
          computer.hear(sent.message, now + this.#skippedMs);
        }
        if (sent.seats.includes(PLAYER_SEAT)) outgoing.push(sent);
      }
      if (this.#speaksAt > now) return outgoing;
      const earlyMs = Math.ceil(computer.nextWakeup - this.#skippedMs - now);
      if (earlyMs > 0) {
        this.#skippedMs += earlyMs;
        table.skip(earlyMs);
      }
      table.receive(COMPUTER_SEAT, computer.speak(now + this.#skippedMs), now);
    }
  }

  /**
   * Notes whether the player has a move, and in a first game sets each new round's level. The
   * update that deals that round then carries the new setup.
   * @param {Update & {setup?: Setup}} update
   * @param {number} now
   */
  #follow(update, now) {
    const { phase, stuck, events } = update;
    this.#stuckSince = phase === "race" && stuck[PLAYER_SEAT] ? now : Infinity;
    const { game } = this.table;
    const { setup } = game;
    const isNewRound = phase !== "over" && events.at(-1)?.type === "dealt";
    if (!isNewRound || !setup.round_levels?.length || !this.#bot) return;
    const level = this.wasRelaxed ? lastLevel(setup) : levelForNextRound(setup, game.record);
    game.setup = { ...setup, round_levels: [...setup.round_levels, level] };
    update.setup = game.setup;
    this.#bot.skill = skillAt(level);
  }
}
