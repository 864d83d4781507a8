// One sitting at one table: the socket and the state, and the news that the rest of the page follows.
import { find } from "../dom.js";
import { followSettings, settings } from "../settings.js";
import { Socket } from "./socket.js";
import { Game } from "./game.js";
/** @import { ClientMessage, Company, Event, Phase, Reaction, Refused, ServerMessage, Update, Welcome } from "../protocol.js" */
/** @import { Ticket } from "./socket.js" */
/** @import { Wish } from "./game.js" */

/**
 * @typedef {object} News
 * @property {Event[]} events
 * @property {boolean} [fresh] the first view from this table
 * @property {Phase} [entered] set when the phase has changed
 * @property {Wish} [asked] the player's own move, before its verdict
 * @property {Refused} [refused]
 * @property {Reaction} [reaction]
 * @property {boolean} [updated] set when the table has sent an update
 */

/** Which notice each of the server's refusals calls for. @type {Record<string, string>} */
export const TROUBLES = {
  no_such_game: "gone",
  replaced: "replaced",
  idle: "idle",
  server_full: "full",
  too_fast: "full",
  not_saved: "not_saved",
  barred: "barred",
  bad_rules: "bad_rules",
  no_such_code: "no_such_code",
  too_many_codes: "too_many_codes",
};

export class Session {
  /** @type {Game | null} */
  state = null;
  /** "connecting", "lost", "unreachable", "saving", or one of TROUBLES. @type {string | null} */
  trouble = null;
  /** @type {Company | null} */
  company = null;
  /** @type {"touch" | "mouse" | "keys" | null} */
  #device = null;
  /** @type {Ticket | null} */
  ticket = null;
  /** @type {Socket | null} */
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

  /**
   * @param {Record<string, unknown>} wish
   * @param {string} [path]
   */
  async start(wish, path = "/api/games") {
    if (this.trouble === "connecting") return;
    this.leave("connecting");
    try {
      const response = await fetch(path, { method: "POST", body: JSON.stringify(wish) });
      const answer = await response.json();
      if (this.trouble !== "connecting" || this.#connection) return; // a quick match came first
      if (response.ok) this.join(answer);
      else if (answer.code === "seat_taken")
        this.join({ game: answer.detail, key: null, watch: true });
      else this.leave(TROUBLES[answer.code] ?? "unreachable");
    } catch {
      this.leave("unreachable");
    }
  }

  /** @param {Ticket} ticket */
  join(ticket) {
    this.ticket = ticket;
    this.leave("connecting");
    const version = Number(find("#table").dataset.protocol);
    this.#connection = new Socket(
      `/ws?game=${encodeURIComponent(ticket.game)}`,
      {
        type: "join",
        version,
        game: ticket.game,
        key: ticket.key,
        watch: ticket.watch ?? false,
        seat: ticket.seat ?? null,
      },
      (message) => this.#hear(message),
      () => {
        this.trouble = "lost";
        this.#tell({ events: [] });
      },
    );
  }

  /** @param {string | null} [trouble] */
  leave(trouble = null) {
    this.#connection?.close();
    this.#connection = this.state = this.company = null;
    this.trouble = trouble;
    this.#tell({ events: [] });
  }

  /** @param {Wish} wish */
  ask(wish) {
    if (!this.live || this.live.isWatching) return;
    this.#connection?.send(this.live.ask(wish, performance.now()));
    this.#tell({ events: [], asked: wish });
  }

  /** @param {ClientMessage} message */
  send(message) {
    if (this.live && !this.live.isWatching) this.#connection?.send(message);
  }

  pause() {
    if (this.live && !this.live.isBetweenPeople && !["paused", "over"].includes(this.live.phase))
      this.send({ type: "pause" });
  }

  get turnsByHand() {
    return settings.turnByHand && this.state?.setup.kind !== "tutorial";
  }

  sendOptions() {
    this.send({
      type: "options",
      turn_by_hand: this.turnsByHand,
      relaxed: settings.relaxed,
      device: this.#device,
    });
  }

  /** The leaderboard says what each player plays with. @param {"touch" | "mouse" | "keys"} device */
  playsWith(device) {
    if (device === this.#device) return;
    this.#device = device;
    this.sendOptions();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    if (message.type === "welcome") this.#welcome = message;
    else if (message.type === "update") this.#update(message);
    else if (message.type === "refused") {
      this.state?.refuse(message, performance.now());
      this.#tell({ events: [], refused: message });
    } else if (message.type === "company") {
      this.company = message;
      this.#tell({ events: [] });
    } else if (message.type === "reaction") this.#tell({ events: [], reaction: message });
    else if (message.type === "next" && this.ticket)
      this.join({ ...this.ticket, game: message.game });
    else if (message.type === "error") this.#refusal(message.code);
  }

  /** @param {string} code */
  #refusal(code) {
    if (code === "wrong_version") location.reload();
    else if (code === "not_saved") {
      this.trouble = "saving";
      this.#tell({ events: [] });
    } else if (code in TROUBLES && code !== "too_fast") this.leave(TROUBLES[code]);
  }

  /** @param {Update} update */
  #update(update) {
    const earlier = this.state;
    // Answering at once lets the table check that our pongs tell the truth about our lag.
    if (earlier?.isBetweenPeople && earlier.phase !== update.phase)
      this.send({ type: "seen", seq: update.seq });
    this.trouble = null;
    if (this.#welcome) {
      this.state = new Game(this.#welcome, update);
      this.#welcome = null;
      this.sendOptions();
      this.#tell({
        events: [],
        fresh: !earlier,
        entered: earlier?.isWatching && earlier.phase === update.phase ? undefined : update.phase,
        updated: true,
      });
    } else if (earlier) {
      const entered = earlier.phase === update.phase ? undefined : update.phase;
      earlier.confirm(update, performance.now());
      this.#tell({ events: update.events, entered, updated: true });
    }
    if (document.hidden) this.pause();
  }

  /** @param {News} news */
  #tell(news) {
    for (const follower of this.#followers) follower(news);
  }
}

export const session = new Session();
/** The second player's, when two share this screen. */
export const partner = new Session();

followSettings(() => [session, partner].forEach((each) => each.sendOptions()));
