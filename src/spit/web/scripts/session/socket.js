// The transport to the server: a WebSocket that notices when it is dead, and reconnects by itself.
import { VERSION } from "../engine/constants.js";
import { ask, retryDelay } from "../http.js";
/** @import { ClientMessage, ServerMessage } from "../protocol.js" */
/** @import { Listener, Ticket, Transport } from "./session.js" */

/** After this long without a message, the server is asked for one. */
const QUIET_MS = 4000;
const ANSWER_WITHIN_MS = 4000;
/** The same two while a game runs, after which the link counts as shaky but is not given up. */
const QUIET_IN_PLAY_MS = 1000;
const ANSWER_IN_PLAY_MS = 900;
/** After so many sockets have failed while plain requests got through, something blocks them. */
const FAILURES_TO_BLAME = 2;

/**
 * Joins a table on the server.
 * @param {Ticket} ticket
 * @param {Listener} listener
 * @returns {Transport}
 */
export function connectToServer({ game, key, watch = false, seat }, listener) {
  /** @type {ClientMessage} */
  const join = { type: "join", version: VERSION, game, key, watch, seat: seat ?? null };
  return new Socket(`/ws?game=${encodeURIComponent(game)}`, join, listener);
}

/** Whether any socket of this page has opened. */
let hasEverOpened = false;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #blockedTimes = 0;
  #isInPlay = false;
  #timer = 0;
  #shakyTimer = 0;
  #listening = new AbortController();
  #path;
  #greeting;
  #listener;
  #quietMs;

  /**
   * @param {string} path
   * @param {ClientMessage} greeting the first message after each connect
   * @param {Pick<Listener, "hear" | "lost" | "shaky">} listener
   * @param {number} [quietMs]
   */
  constructor(path, greeting, listener, quietMs = QUIET_MS) {
    this.#path = path;
    this.#greeting = greeting;
    this.#listener = listener;
    this.#quietMs = quietMs;
    const options = { signal: this.#listening.signal };
    addEventListener("online", () => this.#check(), options);
    addEventListener("offline", () => this.#check(), options);
    // A locked phone can come back with a socket that only looks open.
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), options);
    this.#open();
  }

  /**
   * Sends a message now or never, because a move that was kept for later would be stale.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  /** Closes the socket for good. */
  close() {
    this.#listening.abort();
    this.#discard();
  }

  #open() {
    this.#discard();
    // The server words nicknames in the page's language, which a cookie may not say.
    const query = `${this.#path.includes("?") ? "&" : "?"}lang=${document.documentElement.lang}`;
    const socket = new WebSocket(`${origin.replace("http", "ws")}${this.#path}${query}`);
    this.#socket = socket;
    socket.onopen = () => {
      hasEverOpened = true;
      this.send(this.#greeting);
    };
    socket.onclose = () => this.#retry();
    socket.onmessage = (event) => {
      const message = /** @type {ServerMessage} */ (JSON.parse(event.data));
      if (message.type !== "error") this.#failures = 0;
      if (message.type === "update") this.#isInPlay = !["paused", "over"].includes(message.phase);
      clearTimeout(this.#shakyTimer);
      this.#after(this.#isInPlay ? QUIET_IN_PLAY_MS : this.#quietMs, () => this.#check());
      this.#listener.hear(message);
    };
    this.#after(2 * ANSWER_WITHIN_MS, () => this.#retry());
  }

  /** Asks the server for a sign of life, or reconnects at once if there is no socket. */
  #check() {
    if (!this.#socket) return this.#open();
    if (this.#socket.readyState !== WebSocket.OPEN) return;
    this.send({ type: "sync" });
    clearTimeout(this.#shakyTimer);
    const patience = QUIET_MS + ANSWER_WITHIN_MS - (this.#isInPlay ? QUIET_IN_PLAY_MS : QUIET_MS);
    this.#after(patience, () => this.#retry());
    if (!this.#isInPlay) return;
    this.#shakyTimer = setTimeout(() => this.#listener.shaky?.(), ANSWER_IN_PLAY_MS);
  }

  #retry() {
    this.#discard();
    this.#after(retryDelay(this.#failures++, 0, 4000), () => this.#open());
    const isBlocked = !hasEverOpened && this.#blockedTimes >= FAILURES_TO_BLAME;
    this.#listener.lost(isBlocked ? "blocked" : "lost");
    if (!hasEverOpened) this.#tryWithoutASocket();
  }

  async #tryWithoutASocket() {
    this.#blockedTimes = "answer" in (await ask("/api/device")) ? this.#blockedTimes + 1 : 0;
  }

  #discard() {
    clearTimeout(this.#shakyTimer);
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onclose = this.#socket.onmessage = null;
    this.#socket.close();
    this.#socket = null;
  }

  /**
   * Sets the socket's one timer, in place of whatever it was set for.
   * @param {number} ms
   * @param {() => void} callback
   */
  #after(ms, callback) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(callback, ms);
  }
}
