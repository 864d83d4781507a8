// The phases of a game: who is ready, the countdown, and pauses.
import { OPENING_COUNTDOWN_MS, STUCK_COUNTDOWN_MS } from "../constants.js";
import { both, isOpened, isRacing } from "../rules/position.js";
import { isStuck } from "../rules/race.js";
import { covered, pilesCovered, viewOf } from "../rules/view.js";
import { Stopwatch } from "./stopwatch.js";
/** @import { Event, Phase, Update } from "../../protocol.js" */
/** @import { Playable } from "./game.js" */

export class Flow {
  /** @type {Phase} */
  phase = "ready";
  ready = [false, false];
  countdownEnds = Infinity;
  #game;
  #paused;
  #stuck = both(() => false);
  #spitIsDue = false;

  /**
   * @param {Playable} game
   * @param {boolean} paused
   */
  constructor(game, paused) {
    this.stopwatch = new Stopwatch(game.actions.at(-1)?.ms ?? 0);
    this.#game = game;
    this.#paused = paused;
    this.updatePhase();
  }

  /** Works out the phase and who is stuck. Call it after every change, spits included. */
  updatePhase() {
    const { position } = this.#game;
    const racing = isRacing(position);
    this.#stuck = both((seat) => racing && isStuck(position, seat));
    this.#spitIsDue = racing ? this.#stuck.every(Boolean) : !isOpened(position);
    if (position.winner !== null) [this.phase, this.countdownEnds] = ["over", Infinity];
    else if (this.#paused) this.phase = "paused";
    else if (this.countdownEnds !== Infinity) this.phase = "countdown";
    else if (position.chooser !== null) this.phase = "choose";
    else this.phase = this.#spitIsDue ? "ready" : "race";
  }

  /**
   * The view and who is stuck. Cards are covered around a pause, so nobody plans in it.
   * @param {number[]} seats
   * @returns {Pick<Update, "view" | "stuck">}
   */
  showing(seats) {
    const view = viewOf(this.#game.position, seats);
    if (this.phase === "paused") return { view: covered(view), stuck: [false, false] };
    if (this.phase === "countdown" && !this.#spitIsDue) {
      return { view: pilesCovered(view), stuck: [false, false] };
    }
    return { view, stuck: this.#stuck };
  }

  /**
   * Notes a tap on the deck. The second one starts the countdown.
   * @param {number} seat
   * @param {number} now
   */
  getReady(seat, now) {
    this.ready[seat] = true;
    if (!this.ready.every(Boolean)) return;
    const opened = isOpened(this.#game.position);
    this.countdownEnds = now + (opened ? STUCK_COUNTDOWN_MS : OPENING_COUNTDOWN_MS);
  }

  /**
   * Starts the race, with a spit unless the countdown only ended a pause.
   * @param {number} now
   */
  finishCountdown(now) {
    this.countdownEnds = Infinity;
    this.ready = [false, false];
    this.stopwatch.start(now);
    if (!this.#spitIsDue) return [];
    return /** @type {Event[]} */ (this.#game.act({ type: "spit" }, this.stopwatch.read(now)));
  }

  /**
   * Stops the game's time, and notes in the record whose pause it is.
   * @param {number} seat
   * @param {number} now
   */
  pause(seat, now) {
    this.#paused = true;
    this.countdownEnds = Infinity;
    this.stopwatch.stop(now);
    this.#game.note([this.stopwatch.read(now), "pause", seat]);
  }

  /**
   * Ends a pause. A race goes on only after a countdown.
   * @param {number} now
   */
  resume(now) {
    this.#paused = false;
    this.updatePhase();
    if (this.phase === "race" || (this.phase === "ready" && this.ready.every(Boolean))) {
      this.countdownEnds = now + OPENING_COUNTDOWN_MS;
    } else if (isOpened(this.#game.position) || this.#game.actions.length) {
      this.stopwatch.start(now);
    }
  }
}
