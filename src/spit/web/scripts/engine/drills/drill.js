// A drill: one player alone at a real table, with a game that has rules of its own for ending.
import { KINDS } from "../constants.js";
import { viewOf } from "../rules/view.js";
import { Table } from "../table/table.js";
/** @import { Event, Result, SeatMessage, ServerMessage, Update } from "../../protocol.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Action, Refusal } from "../rules/actions.js" */
/** @import { Timed } from "../records.js" */

/** @typedef {{position: Position, events: Event[]}} Frame */
/** @typedef {{moves: Action[], ms: number}} Played A drill's moves, and its time so far. */

/** How long each frame of a line is shown, after the drill has ended. */
export const FRAME_MS = 650;

/** What a table needs of a game. A drill keeps no record, and the other seat never acts. */
export class DrillGame {
  traits = { ...KINDS["warm-up"], one_round: true };
  isOverlong = false;
  /** @type {Timed[]} */
  actions = [];
  /**
   * The actions that it has accepted. On the same deal they lead to the same position.
   * @type {Action[]}
   */
  moves = [];
  /** @type {Result | null} */
  result = null;
  /**
   * What is shown once it has ended.
   * @type {Frame[]}
   */
  aftermath = [];

  /**
   * @param {string} kind
   * @param {Position} position
   */
  constructor(kind, position) {
    const [score, rules] = [/** @type {[number, number]} */ ([0, 0]), position.rules.name];
    const levels = { level: 1, auto_level: false, round_levels: /** @type {number[]} */ ([]) };
    this.setup = { kind, ...levels, rounds: null, score, rules };
    this.position = position;
  }

  note() {}

  /**
   * @param {Action} action
   * @param {number} ms
   * @returns {Event[] | Refusal}
   */
  act(action, ms) {
    if (this.result) return "game_over";
    if (action.type === "end") this.finish(true, "rounds", ms);
    const events = action.type === "end" ? [] : this.take(action, ms);
    if (typeof events !== "string") this.moves.push(action);
    return events;
  }

  /**
   * Applies an action of the race. Each kind of drill has its own.
   * @type {(action: Action, ms: number) => Event[] | Refusal}
   */
  take(action) {
    throw new Error(`this drill cannot ${action.type}`);
  }

  /**
   * @param {boolean} isWell
   * @param {Result["reason"]} reason "cards" for a verdict, and "rounds" when the time is up
   * @param {number} ms
   */
  finish(isWell, reason, ms) {
    const winner = Number(!isWell);
    this.position = { ...this.position, winner };
    this.result = { winner, reason, rounds: 1, ms };
  }
}

/** It is driven like a room: send what `advance` gives, and call it again at `nextWakeup`. */
export class Drill {
  #game;
  #limitMs;
  #endsAt = Infinity;
  #nextFrameAt = Infinity;
  /** @type {Update | null} */
  #last = null;
  #lastAt = 0;

  /**
   * @param {DrillGame} game
   * @param {number} now
   * @param {number} [limitMs]
   * @param {Played} [played] where to take it up. One that has a time limit is then paused
   */
  constructor(game, now, limitMs = Infinity, played) {
    this.#game = game;
    this.#limitMs = limitMs;
    const { moves = [], ms = 0 } = played ?? {};
    for (const move of moves) game.act(move, ms);
    this.table = new Table(game);
    for (const seat of this.table.phase === "ready" ? [0, 1] : []) {
      this.table.receive(seat, { type: "ready", n: 1, seen: 0 }, now);
    }
    // The table's clock starts when the player first sits down.
    this.table.join(0, now - ms);
    if (played && limitMs < Infinity) this.table.leave(0, now);
    this.table.drain();
    this.table.join(0, now);
  }

  /**
   * @param {number} now
   * @returns {Played}
   */
  played(now) {
    const { moves, result } = this.#game;
    const sinceMs = this.#last?.phase === "race" ? now - this.#lastAt : 0;
    const ms = Math.min(Math.ceil((this.#last?.ms ?? 0) + sinceMs), this.#limitMs);
    return { moves: [...moves], ms: result?.ms ?? ms };
  }

  get nextWakeup() {
    return Math.min(this.table.nextWakeup, this.#endsAt, this.#nextFrameAt);
  }

  /**
   * @param {SeatMessage} message
   * @param {number} now
   */
  receive(message, now) {
    this.#endIfDue(now);
    this.table.receive(0, message, now);
  }

  /**
   * @param {number} now
   * @returns {ServerMessage[]}
   */
  advance(now) {
    this.#endIfDue(now);
    this.table.advance(now);
    const sent = this.table.drain().filter(({ seats }) => seats.includes(0));
    return [...sent.map(({ message }) => this.#overhear(message, now)), ...this.#frameDue(now)];
  }

  /**
   * A late timer gives no extra time: the drill ends at its own moment.
   * @param {number} now
   */
  #endIfDue(now) {
    if (now < this.#endsAt) return;
    if (!this.#game.result) this.table.receive(0, { type: "resign" }, this.#endsAt);
    this.#endsAt = Infinity;
  }

  /**
   * @param {ServerMessage} message
   * @param {number} now
   * @returns {ServerMessage}
   */
  #overhear(message, now) {
    if (message.type === "welcome") {
      return { ...message, rules: Object.assign(message.rules, { drill: this.#game.setup.kind }) };
    }
    if (message.type !== "update") return message;
    const [wasOver, isRunning] = [this.#last?.phase === "over", message.phase === "race"];
    if (!isRunning) this.#endsAt = Infinity;
    else if (this.#endsAt === Infinity) this.#endsAt = now + this.#limitMs - message.ms;
    if (message.phase === "over" && !wasOver) this.#nextFrameAt = now + FRAME_MS;
    this.#lastAt = now;
    return (this.#last = message);
  }

  /**
   * @param {number} now
   * @returns {Update[]}
   */
  #frameDue(now) {
    if (now < this.#nextFrameAt || !this.#last) return [];
    const frame = this.#game.aftermath.shift();
    this.#nextFrameAt = frame ? now + FRAME_MS : Infinity;
    if (!frame) return [];
    const view = viewOf({ ...frame.position, winner: 1 }, [0]);
    return [{ ...this.#last, view, events: frame.events, accepted: null }];
  }
}

/**
 * A position in which the other seat has no cards.
 * @param {Position["rules"]} rules
 * @param {Position["players"][number]} player
 * @param {Position["piles"]} piles
 * @returns {Position}
 */
export function alone(rules, player, piles) {
  const nobody = { stacks: player.stacks.map(() => ({ down: [], up: [] })), deck: [], draw: [] };
  return {
    round: 1,
    players: [player, nobody],
    piles,
    chooser: null,
    winner: null,
    rules,
    seed: "",
  };
}
