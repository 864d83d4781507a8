// A game's own time, which leaves pauses out.

export class Stopwatch {
  #elapsed;
  /** @type {number | null} */
  #since = null;

  /** @param {number} elapsedMs */
  constructor(elapsedMs) {
    this.#elapsed = elapsedMs;
  }

  /** @param {number} now */
  start(now) {
    this.#since ??= now;
  }

  /** @param {number} now */
  stop(now) {
    this.#elapsed += now - (this.#since ?? now);
    this.#since = null;
  }

  /** @param {number} ms */
  add(ms) {
    this.#elapsed += ms;
  }

  /**
   * The whole milliseconds for which it has run.
   * @param {number} now
   */
  read(now) {
    return Math.trunc(this.#elapsed + (now - (this.#since ?? now)));
  }
}
