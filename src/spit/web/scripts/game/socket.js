// A socket to the server. It notices when it is dead, and comes back by itself.
/** @import { ClientMessage, ServerMessage } from "../protocol.js" */

const QUIET_MS = 4000;
const ANSWER_WITHIN_MS = 4000;
const RETRY_MS = [0, 300, 1000, 2000, 4000];

/** @typedef {{game: string, key: string | null, watch?: boolean, seat?: number}} Ticket */

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #timer = 0;
  #listening = new AbortController();
  #path;
  #join;
  #hear;
  #lost;

  /**
   * @param {string} path
   * @param {ClientMessage} join the first message on each socket
   * @param {(message: ServerMessage) => void} hear
   * @param {() => void} lost
   */
  constructor(path, join, hear, lost) {
    this.#path = path;
    this.#join = join;
    this.#hear = hear;
    this.#lost = lost;
    const options = { signal: this.#listening.signal };
    addEventListener("online", () => this.#check(), options);
    addEventListener("offline", () => this.#check(), options);
    // A locked phone can come back with a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), options);
    this.#open();
  }

  /** What cannot be sent now is never sent: it would be stale. @param {ClientMessage} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#listening.abort();
    this.#discard();
  }

  #open() {
    this.#discard();
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.#path}`);
    this.#socket = socket;
    socket.onopen = () => this.send(this.#join);
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      const message = /** @type {ServerMessage} */ (JSON.parse(event.data));
      if (message.type !== "error") this.#failures = 0;
      this.#after(QUIET_MS, () => this.#check());
      this.#hear(message);
    };
    this.#after(2 * ANSWER_WITHIN_MS, () => this.#retry());
  }

  #check() {
    if (!this.#socket) return this.#open();
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.send({ type: "sync" });
    this.#after(ANSWER_WITHIN_MS, () => this.#retry());
  }

  #retry() {
    this.#discard();
    const wait = RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)];
    this.#after(wait * (0.5 + Math.random()), () => this.#open());
    this.#lost();
  }

  #discard() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * @param {number} ms
   * @param {() => void} callback
   */
  #after(ms, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, ms);
  }
}
