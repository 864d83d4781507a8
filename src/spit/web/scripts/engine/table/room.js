// A table with the computer already seated if the game needs it, driven like a plain table.
import { Bot } from "../bots/bot.js";
import { skillAt } from "../bots/levels.js";
import { COMPUTER_SEAT } from "../constants.js";
import { Computer } from "./computer.js";
/** @import { SeatMessage } from "../../protocol.js" */
/** @import { Random } from "../chance.js" */
/** @import { Outgoing } from "./messages.js" */
/** @import { Table } from "./table.js" */

export class Room {
  /** Whether any of the race was at the relaxed pace, which sets no best time. */
  wasRelaxed = false;
  /** @type {Computer | null} */
  #computer = null;

  /**
   * @param {Table} table
   * @param {Random} random
   * @param {number} now
   */
  constructor(table, random, now) {
    this.table = table;
    const { traits, setup } = table.game;
    if (traits.shared_screen) return;
    const bot = traits.scripted ? null : new Bot(COMPUTER_SEAT, skillAt(setup.level), random);
    this.#computer = new Computer(COMPUTER_SEAT, bot);
    table.join(COMPUTER_SEAT, now);
  }

  /** When the table or the computer next has something to do. */
  get nextWakeup() {
    return Math.min(this.table.nextWakeup, this.#computer?.nextWakeup ?? Infinity);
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
    this.#computer.think(now);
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
        if (sent.seats.includes(COMPUTER_SEAT)) computer.hear(sent.message, now);
        if (sent.seats.includes(1 - COMPUTER_SEAT)) outgoing.push(sent);
      }
      if (computer.nextWakeup > now) return outgoing;
      table.receive(COMPUTER_SEAT, computer.speak(now), now);
    }
  }
}
