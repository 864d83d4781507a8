// The browser's one socket for calls. One of the tabs that want it holds it, and tells the others.
import { Socket } from "../session/socket.js";
/** @import { Calls } from "../protocol.js" */

/** @typedef {Calls & {at: number}} Heard The server's word, and when it came by `Date.now()`. */

/**
 * @typedef {{type: "who" | "free"} | {type: "held", claim: number, heard: Heard | null}} TabMessage
 */

const QUIET_MS = 60_000;
const HOLDER_ANSWERS_MS = 200;
/** A tab can be killed or put to sleep with no event, so the others ask after it this often. */
const ASK_EVERY_MS = 5000;

export class SharedSocket {
  #isWanted = false;
  #isAsleep = false;
  /** When this tab took the socket, or 0. Of two that hold one, the later keeps it. */
  #claim = 0;
  /** @type {Socket | null} */
  #socket = null;
  /** @type {Heard | null} */
  #heard = null;
  #timer = 0;
  #channel = openChannel();
  #hear;
  #prepare;
  #lost;

  /**
   * @param {(heard: Heard, isHolder: boolean) => void} hear
   * @param {() => Promise<void>} prepare what must be done before it connects
   * @param {() => void} lost is called when the socket has dropped
   */
  constructor(hear, prepare, lost) {
    this.#lost = lost;
    this.#hear = hear;
    this.#prepare = prepare;
    this.#channel?.addEventListener("message", ({ data }) => this.#hearTab(data));
    addEventListener("pagehide", () => this.#sleep(true));
    addEventListener("pageshow", () => this.#sleep(false));
    document.addEventListener("freeze", () => this.#sleep(true));
    document.addEventListener("resume", () => this.#sleep(false));
    document.addEventListener("visibilitychange", () => document.hidden || this.#ask());
  }

  get isHolder() {
    return this.#claim > 0;
  }

  /** @param {boolean} isWanted */
  want(isWanted) {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    if (isWanted) this.#ask();
    else this.#letGo();
  }

  /** @param {boolean} isAsleep */
  #sleep(isAsleep) {
    this.#isAsleep = isAsleep;
    if (isAsleep) this.#letGo();
    else this.#ask();
  }

  /** Takes the socket, unless another tab says that it has it. */
  #ask() {
    if (!this.#isWanted || this.#isAsleep || this.#claim) return;
    this.#tell({ type: "who" });
    this.#after(HOLDER_ANSWERS_MS * (1 + Math.random()), () => this.#take());
  }

  async #take() {
    const claim = (this.#claim = Date.now() + Math.random());
    this.#tellHeld();
    await this.#prepare();
    if (claim !== this.#claim) return;
    this.#socket = new Socket(
      "/ws/calls",
      { type: "sync" },
      { hear: (message) => this.#hearServer(message), lost: this.#lost },
      QUIET_MS,
    );
  }

  #letGo() {
    clearTimeout(this.#timer);
    if (this.#claim) this.#tell({ type: "free" });
    this.#close();
  }

  #close() {
    this.#socket?.close();
    this.#socket = this.#heard = null;
    this.#claim = 0;
  }

  /** @param {{type: string}} message */
  #hearServer(message) {
    if (message.type !== "calls") return;
    this.#heard = { .../** @type {Calls} */ (message), at: Date.now() };
    this.#tellHeld();
    this.#hear(this.#heard, true);
  }

  /** @param {TabMessage} message */
  #hearTab(message) {
    if (!this.#isWanted || this.#isAsleep) return;
    if (message.type === "held" && message.claim > this.#claim) {
      this.#close();
      this.#after(ASK_EVERY_MS, () => this.#ask());
      if (message.heard) this.#hear(message.heard, false);
    } else if (this.#claim) this.#tellHeld();
    else if (message.type === "free") this.#ask();
  }

  #tellHeld() {
    this.#tell({ type: "held", claim: this.#claim, heard: this.#heard });
  }

  /** @param {TabMessage} message */
  #tell(message) {
    this.#channel?.postMessage(message);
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

function openChannel() {
  try {
    return new BroadcastChannel("spit.calls");
  } catch {
    // Firefox refuses where storage is blocked. Each tab then has a socket of its own.
    return null;
  }
}
