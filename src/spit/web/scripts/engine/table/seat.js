// What the table keeps about one seat: its queued requests, and its recent mistakes.
import { FORGIVEN_AFTER_MS, MAX_SLOWDOWN_MS, MAX_WAITING, SLOWDOWN_MS } from "../constants.js";
import { clamp } from "../numbers.js";
/** @import { Options, Request } from "../../protocol.js" */

export class Seat {
  /** @type {Options["device"]} */
  inputKind = null;
  turnsByHand = false;
  skipsAhead = false;
  lastN = 0;
  /** Under a least gap, the seat's next play is held until then. */
  restsUntil = -Infinity;
  /** @type {{due: number, request: Request}[]} */
  #waiting = [];
  #slowedUntil = -Infinity;
  #slowdown = 0;

  /** The queued requests. They are answered in the order they came. */
  get waiting() {
    return this.#waiting.map(({ request }) => request);
  }

  /** When the oldest queued request may be answered. */
  get nextDue() {
    if (!this.#waiting.length) return Infinity;
    const { due, request } = this.#waiting[0];
    return Math.max(due, this.#slowedUntil, request.type === "play" ? this.restsUntil : due);
  }

  /**
   * Whether the seat is still paying for a wrong tap.
   * @param {number} now
   */
  isSlowed(now) {
    return now < this.#slowedUntil;
  }

  /**
   * Queues a request until `due` at least. Gives false if the queue is full.
   * @param {Request} request
   * @param {number} due
   */
  offer(request, due) {
    if (this.#waiting.length >= MAX_WAITING) return false;
    this.#waiting.push({ due, request });
    return true;
  }

  /** Removes the oldest request from the queue. */
  take() {
    return this.#waiting.splice(0, 1)[0].request;
  }

  /**
   * Counts time that was skipped as served.
   * @param {number} ms
   */
  skip(ms) {
    this.restsUntil -= ms;
    this.#slowedUntil -= ms;
  }

  /**
   * Holds the seat back after a wrong tap, and gives for how many milliseconds. One slip costs
   * little. Each further one costs double, so hammering loses to looking.
   * @param {number} now
   */
  slowDown(now) {
    if (now - this.#slowedUntil > FORGIVEN_AFTER_MS) this.#slowdown = 0;
    this.#slowdown = clamp(2 * this.#slowdown, SLOWDOWN_MS, MAX_SLOWDOWN_MS);
    this.#slowedUntil = now + this.#slowdown;
    return this.#slowdown;
  }
}
