// One sitting at one table: the socket and the state, and the news that the rest of the page follows.
import { find } from "../dom.js";
import { followSettings, settings } from "../settings.js";
import { Connection } from "./connection.js";
import { GameState } from "./state.js";
/** @import { Event, Phase, Refused, SeatMessage, ServerMessage, Update, Welcome } from "../protocol.js" */
/** @import { Ticket } from "./connection.js" */
/** @import { Wish } from "./state.js" */

/**
 * @typedef {object} News
 * @property {Event[]} events
 * @property {boolean} [fresh] the first view from this table
 * @property {Phase} [entered] set when the phase has changed
 * @property {Wish} [asked] the player's own move, before its verdict
 * @property {Refused} [refused]
 */

/** @typedef {"connecting" | "lost" | "replaced" | "gone" | "full" | "unreachable"} Trouble */

class Session {
  /** @type {GameState | null} */
  state = null;
  /** @type {Trouble | null} */
  trouble = null;
  /** @type {Ticket | null} */
  ticket = null;
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Welcome | null} */
  #welcome = null;
  /** @type {((news: News) => void)[]} */
  #followers = [];

  /** The state, while the player can act on it. */
  get live() {
    return this.trouble ? null : this.state;
  }

  /** @param {(news: News) => void} follower */
  follow(follower) {
    this.#followers.push(follower);
  }

  /** @param {Record<string, unknown>} wish */
  async start(wish) {
    if (this.trouble === "connecting") return;
    this.leave("connecting");
    try {
      const response = await fetch("/api/games", { method: "POST", body: JSON.stringify(wish) });
      if (response.ok) this.join(await response.json());
      else this.leave([429, 503].includes(response.status) ? "full" : "unreachable");
    } catch {
      this.leave("unreachable");
    }
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    this.ticket = ticket;
    this.leave("connecting");
    const version = Number(find("#table").dataset.protocol);
    this.#connection = new Connection(
      { type: "join", version, game: ticket.game, key: ticket.key },
      (message) => this.#hear(message),
      () => {
        this.trouble = "lost";
        this.#tell({ events: [] });
      },
    );
  }

  /** @param {Trouble | null} [trouble] */
  leave(trouble = null) {
    this.#connection?.close();
    this.#connection = this.state = null;
    this.trouble = trouble;
    this.#tell({ events: [] });
  }

  /** @param {Wish} wish */
  ask(wish) {
    if (!this.live) return;
    this.#connection?.send(this.live.ask(wish, performance.now()));
    this.#tell({ events: [], asked: wish });
  }

  /** @param {SeatMessage} message */
  send(message) {
    if (this.live) this.#connection?.send(message);
  }

  pause() {
    if (this.live && !["paused", "over"].includes(this.live.phase)) this.send({ type: "pause" });
  }

  get turnsByHand() {
    return settings.turnByHand && this.state?.setup.kind !== "tutorial";
  }

  sendOptions() {
    this.send({ type: "options", turn_by_hand: this.turnsByHand, relaxed: settings.relaxed });
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    if (message.type === "welcome") this.#welcome = message;
    else if (message.type === "update") this.#update(message);
    else if (message.type === "refused") {
      this.state?.refuse(message, performance.now());
      this.#tell({ events: [], refused: message });
    } else if (message.code === "no_such_game") this.leave("gone");
    else if (message.code === "replaced") this.leave("replaced");
    else if (message.code === "wrong_version") location.reload();
  }

  /** @param {Update} update */
  #update(update) {
    const earlier = this.state;
    if (this.#welcome) {
      this.state = new GameState(this.#welcome, update);
      this.#welcome = this.trouble = null;
      this.sendOptions();
      this.#tell({ events: [], fresh: !earlier, entered: update.phase });
    } else if (earlier) {
      const entered = earlier.phase === update.phase ? undefined : update.phase;
      earlier.confirm(update, performance.now());
      this.#tell({ events: update.events, entered });
    }
    if (document.hidden) this.pause();
  }

  /** @param {News} news */
  #tell(news) {
    for (const follower of this.#followers) follower(news);
  }
}

export const session = new Session();

followSettings(() => session.sendOptions());
