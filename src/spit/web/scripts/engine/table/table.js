// The state machine that runs one game: it orders what arrives, and says what to send.
import { PHASE_OF, VERSION } from "../constants.js";
import { round } from "../numbers.js";
import { SEATS, both } from "../rules/position.js";
import { Flow } from "./flow.js";
import { error, refused, rulesData } from "./messages.js";
import { Referee } from "./referee.js";
import { Seat } from "./seat.js";
/** @import { Event, Options, Refused, Request, SeatMessage } from "../../protocol.js" */
/** @import { ServerMessage, Update } from "../../protocol.js" */
/** @import { Game, Playable } from "./game.js" */
/** @import { Outgoing } from "./messages.js" */

/**
 * One game's referee, with no clock and no I/O. After each call, send what `drain` gives, and call
 * `advance` at `nextWakeup`.
 * @template {Playable} [G=Game]
 */
export class Table {
  seats = both(() => new Seat());
  #flow;
  #referee;
  /** @type {Outgoing[]} */
  #outbox = [];
  #seq = 0;

  /**
   * @param {G} game
   * @param {{paused?: boolean}} [options]
   */
  constructor(game, { paused = false } = {}) {
    this.game = game;
    this.#flow = new Flow(game, paused);
    this.#referee = new Referee(game, this.seats);
  }

  get phase() {
    return this.#flow.phase;
  }

  /** When the next timer is due. It is infinity if only a message can change anything. */
  get nextWakeup() {
    return Math.min(this.#flow.countdownEnds, this.seats[0].nextDue, this.seats[1].nextDue);
  }

  /** Hands over what is to be sent, oldest first. */
  drain() {
    return this.#outbox.splice(0);
  }

  /**
   * Greets a seat.
   * @param {number} seat
   * @param {number} now
   */
  join(seat, now) {
    this.advance(now);
    this.seats[seat].skipsAhead = false;
    if (this.phase === "race") this.#flow.stopwatch.start(now);
    const { setup, traits, position } = this.game;
    const [last_n, rules] = [this.seats[seat].lastN, rulesData(position.rules)];
    this.#tell(seat, { type: "welcome", version: VERSION, seat, setup, last_n, traits, rules });
    this.#tell(seat, this.#update([seat], now));
  }

  /**
   * Pauses for a seat that has gone.
   * @param {number} seat
   * @param {number} now
   */
  leave(seat, now) {
    this.advance(now);
    if (this.phase === "over") return;
    if (this.phase !== "paused") this.#flow.pause(seat, now);
    this.#publish(now);
  }

  /**
   * Handles one message from a seat, after whatever was due before it.
   * @param {number} seat
   * @param {SeatMessage} message
   * @param {number} now
   */
  receive(seat, message, now) {
    this.advance(now);
    if ("n" in message) this.#enqueue(seat, message, now);
    else if (message.type === "seen") return;
    else if (message.type === "sync") this.#tell(seat, this.#update([seat], now));
    else if (message.type === "options") this.#setOptions(seat, message, now);
    else if (this.phase === "over") this.#tell(seat, error(message, "game_over"));
    else if (message.type === "resign") this.#resign(seat, now);
    else if (message.type === "resume") this.#resume(seat, now);
    else if (message.type === "pause" && this.phase !== "paused") this.leave(seat, now);
  }

  /**
   * Runs every timer that is due, the earliest first. On a tie the countdown comes first.
   * @param {number} now
   */
  advance(now) {
    for (let due = this.nextWakeup; due <= now; due = this.nextWakeup) {
      const seat = this.seats.findIndex(({ nextDue }) => nextDue === due);
      if (this.#flow.countdownEnds === due) this.#endCountdown(now);
      else this.#answer(seat, this.seats[seat].take(), now);
    }
  }

  /**
   * Moves the game's time on. The grace for a lost race stays in real time.
   * @param {number} ms
   */
  skip(ms) {
    this.#flow.stopwatch.add(ms);
    for (const seat of this.seats) seat.skip(ms);
  }

  /**
   * Answers a request now, or queues it behind a slowdown or a handicap.
   * @param {number} seat
   * @param {Request} request
   * @param {number} now
   */
  #enqueue(seat, request, now) {
    const sender = this.seats[seat];
    if (request.n <= sender.lastN) {
      this.#tell(seat, error(request, "repeated", `${request.n} was already received`));
      return;
    }
    sender.lastN = request.n;
    if (
      sender.isSlowed(now) &&
      request.type === "play" &&
      this.#referee.isHopeless(seat, request)
    ) {
      // A second wrong tap during a slowdown is hammering, so the queued moves go back too.
      while (sender.waiting.length) this.#tell(seat, refused(sender.take().n, "too_fast"));
      this.#answer(seat, request, now);
    } else if (sender.offer(request, now)) {
      this.advance(now);
    } else {
      this.#tell(seat, refused(request.n, "too_fast"));
    }
  }

  /**
   * Gives a request its one verdict: an update that accepts it, or a refusal.
   * @param {number} seat
   * @param {Request} request
   * @param {number} now
   */
  #answer(seat, request, now) {
    /** @type {Event[] | Refused} */
    let verdict = [];
    if (this.phase !== PHASE_OF[request.type]) {
      verdict = this.#referee.outOfPhase(seat, request, now);
    } else if (request.type === "ready") {
      this.#flow.getReady(seat, now);
    } else {
      verdict = this.#referee.judge(seat, request, now, this.#flow.stopwatch.read(now));
    }
    if (Array.isArray(verdict)) this.#publish(now, verdict, [seat, request.n]);
    else this.#tell(seat, verdict);
  }

  /** @param {number} now */
  #endCountdown(now) {
    const events = this.#flow.finishCountdown(now);
    this.#publish(now, [...events, ...SEATS.flatMap((seat) => this.#turnUp(seat, now))]);
  }

  /**
   * @param {number} seat
   * @param {number} now
   */
  #resign(seat, now) {
    const ms = this.#flow.stopwatch.read(now);
    this.game.act({ type: "end", winner: 1 - seat, reason: "resigned" }, ms);
    this.#publish(now);
  }

  /**
   * @param {number} seat
   * @param {number} now
   */
  #resume(seat, now) {
    if (this.phase === "paused") {
      this.#flow.resume(now);
      this.#publish(now);
    } else {
      this.#tell(seat, error({ type: "resume" }, "wrong_phase", "the game is not paused"));
    }
  }

  /**
   * @param {number} seat
   * @param {number} now
   */
  #turnUp(seat, now) {
    return this.#referee.turnUp(seat, this.#flow.stopwatch.read(now));
  }

  /**
   * @param {number} seat
   * @param {Options} options
   * @param {number} now
   */
  #setOptions(seat, options, now) {
    this.seats[seat].turnsByHand = options.turn_by_hand;
    this.seats[seat].skipsAhead = options.skip_ahead;
    this.seats[seat].inputKind = options.device ?? this.seats[seat].inputKind;
    const events = this.phase === "race" ? this.#turnUp(seat, now) : [];
    if (events.length) this.#publish(now, events);
  }

  /**
   * @param {number} seat
   * @param {ServerMessage} message
   */
  #tell(seat, message) {
    this.#outbox.push({ seats: [seat], message });
  }

  /**
   * Works out the phase after a change, and sends both seats an update.
   * @param {number} now
   * @param {Event[]} [events]
   * @param {Update["accepted"]} [accepted]
   */
  #publish(now, events, accepted) {
    this.#flow.updatePhase();
    this.#seq += 1;
    for (const seats of this.game.position.rules.in_hand ? [[0], [1]] : [[0, 1]]) {
      this.#outbox.push({ seats, message: this.#update(seats, now, events, accepted) });
    }
  }

  /**
   * @param {number[]} seats
   * @param {number} now
   * @param {Event[]} events
   * @param {Update["accepted"]} accepted
   * @returns {Update}
   */
  #update(seats, now, events = [], accepted = null) {
    const flow = this.#flow;
    return {
      type: "update",
      seq: this.#seq,
      phase: flow.phase,
      ...flow.showing(seats),
      events,
      accepted,
      ready: [flow.ready[0], flow.ready[1]],
      countdown_ms: flow.phase === "countdown" ? round(flow.countdownEnds - now) : null,
      result: this.game.result,
      ms: flow.stopwatch.read(now),
      deadline: null,
    };
  }
}
