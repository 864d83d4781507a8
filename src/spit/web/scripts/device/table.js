// A table on this device: the engine's room, joined to the clock, its seats and the storage.
import { lastLevel } from "../engine/coach/first-game.js";
import { highlightsOf } from "../engine/coach/highlights.js";
import { paceOf } from "../engine/coach/tempo.js";
import { KINDS } from "../engine/constants.js";
import { isEven } from "../engine/rules/ruleset.js";
import { cardsHeld, viewOf, withRules } from "../engine/rules/view.js";
import { Game } from "../engine/table/game.js";
import { Room } from "../engine/table/room.js";
import { Table } from "../engine/table/table.js";
import { marksOf } from "./bests.js";
import { removeGame, saveGame } from "./storage.js";
import { world } from "./world.js";
/** @import { Highlights, PlayedGame, SeatMessage, ServerMessage } from "../protocol.js" */
/** @import { SavedGame, WholeGame } from "./storage.js" */

/**
 * @typedef {object} Seated How the table reaches whoever has a seat.
 * @property {(message: ServerMessage) => void} hear
 * @property {(trouble: string) => void} putOut
 */

/** How long a move waits to be saved, so that those after it share the write. */
const SAVE_AFTER_MS = 400;

export class DeviceTable {
  /** @type {Map<number, Seated>} */
  seated = new Map();
  #game;
  #room;
  #saved;
  /** Whether the game is still being saved. Nothing is after its ending, or once it is lost. */
  #isSaving;
  /** Whether it was last saved with no action. Another tab's new game may then have removed it. */
  #isUnbegun;
  /** @type {Highlights | null} */
  #highlights = null;
  #cancelAlarm = () => {};
  /** @type {(() => void) | null} */
  #cancelSave = null;

  /**
   * Throws a `RecordError` if the record is damaged.
   * @param {WholeGame} whole
   * @param {boolean} paused
   * @param {(isAtRest: boolean) => void} saved called after each save. A game is at rest in a
   *   pause, between rounds and at its end
   */
  constructor({ game, record }, paused, saved) {
    const { id, setup, claim, relaxed, startedAt, answers, leftFor, facing, sitters } = game;
    const about = { leftFor, facing, sitters, ...(answers && { answers }) };
    this.#game = { id, claim, relaxed, startedAt, ...about };
    this.#saved = saved;
    this.#room = new Room(
      new Table(new Game(record, setup), { paused }),
      world.random,
      world.now(),
    );
    this.#isSaving = KINDS[setup.kind].kept && this.phase !== "over";
    this.#isUnbegun = game.actions === 0;
    world.observe(this.#room);
  }

  get phase() {
    return this.#room.table.phase;
  }

  get claim() {
    return this.#game.claim;
  }

  /** @returns {Pick<SavedGame, "facing" | "sitters" | "leftFor">} */
  get seating() {
    return this.#game;
  }

  /** @returns {WholeGame} */
  get whole() {
    const { record, setup } = this.#room.table.game;
    const played = { actions: record.actions.length, relaxed: this.relaxed, ending: null };
    return { game: { ...this.#game, setup, ...played }, record };
  }

  /** Whether any of the race was at the relaxed pace. */
  get relaxed() {
    return this.#game.relaxed || this.#room.wasRelaxed;
  }

  /** Seat 0's figures. They are worked out once, so ask only when the game has ended. */
  get highlights() {
    return (this.#highlights ??= highlightsOf(this.#room.table.game.record, 0));
  }

  /**
   * @param {number} seat
   * @param {Seated} seated
   */
  attach(seat, seated) {
    this.seated.set(seat, seated);
    this.#room.table.join(seat, world.now());
    this.#advance();
  }

  /**
   * Frees a seat, which pauses the game.
   * @param {number} seat
   */
  detach(seat) {
    this.seated.delete(seat);
    this.#room.table.leave(seat, world.now());
    this.#advance();
  }

  /**
   * @param {number} seat
   * @param {SeatMessage} message
   */
  receive(seat, message) {
    this.#room.receive(seat, message, world.now());
    this.#advance();
  }

  /** Stops the table, and saves no more. */
  stop() {
    this.#isSaving = false;
    this.#cancelAlarm();
    this.#cancelSave?.();
  }

  /**
   * Stops the table, and tells its seats why.
   * @param {string} trouble
   */
  close(trouble) {
    this.stop();
    for (const seated of [...this.seated.values()]) seated.putOut(trouble);
    this.seated.clear();
  }

  /** Runs what is due, passes on what the table has to say, and sets the alarm. */
  #advance() {
    const outgoing = this.#room.advance(world.now());
    for (const { seats, message } of outgoing) {
      for (const seat of seats) this.seated.get(seat)?.hear(message);
    }
    this.#cancelAlarm();
    const { nextWakeup } = this.#room;
    if (nextWakeup < Infinity) this.#cancelAlarm = world.callAt(nextWakeup, () => this.#advance());

    if (!this.#isSaving || outgoing.length === 0) return;
    const wasDealt = outgoing.some(
      ({ message }) => message.type === "update" && message.events.at(-1)?.type === "dealt",
    );
    if (wasDealt || this.phase === "paused" || this.phase === "over") this.#save(true);
    else this.#cancelSave ??= world.callAt(world.now() + SAVE_AFTER_MS, () => this.#save(false));
  }

  /** @param {boolean} isAtRest */
  async #save(isAtRest) {
    this.#cancelSave?.();
    this.#cancelSave = null;
    const { record, result, setup } = this.#room.table.game;
    const { relaxed } = this;
    const lead = leadIn(this.#room.table.game);
    const marks = result && marksOf(setup, result, this.highlights, relaxed, lead);
    const played = result && asPlayed(this.#room.table.game, relaxed);
    const ending = marks && { at: Date.now(), won: result.winner === 0, played, marks };
    const game = { ...this.whole.game, lead, ending };
    if (result) this.#isSaving = false;
    // A game that was given up before its first spit is not worth keeping.
    if (result && result.reason !== "cards" && game.actions === 1) await removeGame(game.id);
    else {
      const outcome = await saveGame({ game, record }, { isNew: this.#isUnbegun });
      this.#isUnbegun = game.actions === 0;
      if (outcome !== "saved") this.close(outcome === "claimed" ? "replaced" : "ended_elsewhere");
    }
    this.#saved(isAtRest);
  }
}

/**
 * A finished game as auto level reads it, or null unless it was at the normal pace and even odds.
 * @param {Game} game
 * @param {boolean} relaxed
 * @returns {Omit<PlayedGame, "game"> | null}
 */
function asPlayed({ setup, traits, position, record }, relaxed) {
  if (!traits.sets_level || relaxed || !isEven(position.rules)) return null;
  const won = position.winner === 0;
  return { level: lastLevel(setup), won, pace_ms: paceOf(record, 0), on_auto: setup.auto_level };
}

/**
 * How many fewer cards seat 0 holds than seat 1, which home says of an unfinished game.
 * @param {Game} game
 */
export function leadIn({ position }) {
  const view = withRules(viewOf(position, []), position.rules);
  return cardsHeld(view, 1) - cardsHeld(view, 0);
}
