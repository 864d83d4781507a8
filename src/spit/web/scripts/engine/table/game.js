// A game's position together with the log that led to it.
import { KINDS, MAX_NOTES, OVERLONG_ACTIONS } from "../constants.js";
import { RecordError, readValue, recordValue, replay } from "../records.js";
import { apply } from "../rules/judge.js";
import { isOpened } from "../rules/position.js";
import { matchWinner } from "../rules/rounds.js";
import { eventsOf } from "./events.js";
/** @import { Event, Result, Setup } from "../../protocol.js" */
/** @import { NoteValue, RecordValue } from "../records.js" */
/** @import { Action, Refusal } from "../rules/actions.js" */

/** @typedef {Omit<Game, "record">} Playable What a table needs of a game. */

export class Game {
  #opening;
  #notes;

  /**
   * Throws a `RecordError` unless the record is well formed and legal.
   * @param {RecordValue} record
   * @param {Setup} setup
   */
  constructor(record, setup) {
    const { opening, actions, notes } = readValue(record);
    const { position, refused } = replay(opening, actions);
    if (refused) throw new RecordError(`actions[${refused.at}] is refused: ${refused.code}`);
    if (position.winner !== null && !actions.length) throw new RecordError("start is already won");
    if (!Object.hasOwn(KINDS, setup.kind)) throw new RecordError("the kind of game is unknown");
    this.setup = setup;
    this.traits = KINDS[setup.kind];
    this.position = position;
    this.actions = actions;
    this.#opening = opening;
    this.#notes = notes;
  }

  /** The game so far. Later actions do not change it. */
  get record() {
    return recordValue(this.#opening, this.actions, this.#notes);
  }

  /**
   * How the game ended, or null while it goes on.
   * @returns {Result | null}
   */
  get result() {
    const { winner, round } = this.position;
    if (winner === null) return null;
    const { ms, action } = this.actions[this.actions.length - 1];
    const reason = action.type === "end" ? action.reason : "cards";
    // A short match is decided after the next round has been dealt.
    const rounds = reason === "rounds" && !isOpened(this.position) ? round - 1 : round;
    return { winner, reason, rounds, ms };
  }

  /** Whether the record is nearly too long to be read. Only endless shuffling gets there. */
  get isOverlong() {
    return this.actions.length >= OVERLONG_ACTIONS;
  }

  /**
   * Adds a note to the record, unless it holds too many already.
   * @param {NoteValue} note
   */
  note(note) {
    if (this.#notes.length < MAX_NOTES) this.#notes.push(note);
  }

  /**
   * Applies and logs an action, and gives what happened. It also ends a short game.
   * @param {Action} action
   * @param {number} ms
   * @returns {Event[] | Refusal}
   */
  act(action, ms) {
    const before = this.position;
    const after = apply(before, action);
    if (typeof after === "string") return after;
    this.position = after;
    this.actions.push({ ms, action });
    const events = eventsOf(action, before, after);
    let winner = null;
    if (this.traits.one_round) {
      winner = events.find((event) => event.type === "finished")?.seat ?? null;
    } else if (after.round !== before.round && this.setup.rounds !== null) {
      winner = matchWinner(after, this.setup.rounds);
    }
    if (winner !== null) this.act({ type: "end", winner, reason: "rounds" }, ms);
    return events;
  }
}
