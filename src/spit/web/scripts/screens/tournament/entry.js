// The page's part in a tournament: its socket, the orders that it sends, and going to each game.
import { identify } from "../../cookies.js";
import { ask } from "../../http.js";
import { address, reload } from "../../navigation/browser.js";
import { Socket } from "../../session/socket.js";
import { site } from "../../site.js";
/** @import { ServerMessage, Standings, TournamentMessage, You } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { Ticket } from "../../session/session.js" */
/** @import { State } from "../../session/state.js" */

/** For so long a result is shown, unless the next game comes sooner. */
const RESULT_MS = 4000;

export class Entry {
  /** @type {Standings | null} */
  standings = null;
  /** @type {You | null} */
  you = null;
  /** When that was heard, by `performance.now()`. */
  heardAt = 0;
  /**
   * What keeps the page from the tournament: "lost", "blocked", "gone" or "server_full".
   * @type {string | null}
   */
  trouble = null;
  /**
   * The code with which the latest order was refused.
   * @type {string | null}
   */
  refusal = null;
  /**
   * The player's own game, until they have seen it end.
   * @type {Ticket | null}
   */
  ticket = null;
  /** The place that this page had has been handed to another browser. */
  hasLostPlace = false;
  #heard = () => {};
  /** Settles when the standings, and the player's own part in them, are first known. */
  isKnown = new Promise((settle) => (this.#heard = () => setTimeout(settle)));
  /** @type {Socket | null} */
  #socket = null;
  #resultTimer = 0;
  #state;

  /**
   * @param {State} state
   * @param {string} id
   * @param {boolean} isProjector it only shows the tournament, even in a player's browser
   */
  constructor(state, id, isProjector) {
    this.#state = state;
    this.id = id;
    this.isProjector = isProjector;
  }

  /** The player's row, unless they have no part in the play. */
  get row() {
    const row = this.you?.row;
    return row && row.doing !== "left" && !this.isProjector ? row : null;
  }

  /** Opens the socket, or opens it anew so that the server reads a new cookie. */
  connect() {
    this.#socket?.close();
    const path = `/ws/tournament?id=${this.id}&${this.isProjector ? "watch" : "brief"}`;
    this.#socket = new Socket(
      path,
      { type: "sync" },
      {
        hear: (message) => this.#hear(message),
        lost: (how) => {
          this.trouble = this.trouble === "server_full" ? this.trouble : how;
          this.#state.changed();
        },
      },
    );
  }

  /**
   * @param {string} code
   * @param {string} name
   */
  join(code, name) {
    return this.#introduce("/api/tournaments/join", { code, name });
  }

  /** Asks the organiser for a place that the player had on another browser. */
  askForPlace() {
    return this.#introduce(`/api/tournaments/${this.id}/ask`, {});
  }

  forgetRefusal() {
    if (!this.refusal) return;
    this.refusal = null;
    this.#state.changed();
  }

  /**
   * Gives the server's answer, or null if there is a `refusal`.
   * @param {string} what the last part of its route
   * @param {object} [body]
   */
  order(what, body = {}) {
    return this.#post(`/api/tournaments/${this.id}/${what}`, body);
  }

  /** @param {string} game */
  watch(game) {
    this.#state.near.session.join({ game, key: null, watch: true });
  }

  /**
   * Takes the player to their game, and from a result back to the standings. A hidden page waits,
   * or it would take the seat from a tab that the player can see.
   */
  moveOn() {
    const { session } = this.#state.near;
    const isOver = session.game?.phase === "over";
    const isThere = session.ticket?.game === this.ticket?.game && !session.ticket?.watch;
    if (isOver && isThere) this.ticket = null;
    if (isOver) this.#resultTimer ||= setTimeout(() => session.leave(), RESULT_MS);
    else {
      clearTimeout(this.#resultTimer);
      this.#resultTimer = 0;
    }
    const isSettled = isThere && (session.isJoined || session.trouble);
    if (this.ticket && !isSettled && !document.hidden) session.join(this.ticket);
  }

  /** @param {ServerMessage | TournamentMessage} message */
  #hear(message) {
    const { session } = this.#state.near;
    this.trouble = null;
    if (message.type === "standings") {
      // Only those who were here are carried on. Anyone who comes later wants the old results.
      const hasMovedOn = message.again && this.standings && !this.standings.again;
      if (hasMovedOn) reload(`${site.home}tournaments/${message.again}${address().search}`);
      const before = this.standings;
      const hasFilled = this.refusal === "too_few" && message.count !== before?.count;
      const isOtherDoor = before && before.terms.locked !== message.terms.locked;
      if (hasFilled || isOtherDoor || (before && before.stage !== message.stage)) {
        this.refusal = null;
      }
      this.standings = message;
    } else if (message.type === "you") {
      const hadPlace = this.hasLostPlace || this.row !== null;
      this.hasLostPlace = hadPlace && !message.has_entered;
      [this.you, this.heardAt] = [message, performance.now()];
      this.#heard();
      // A notice about a game that has since ended, in another tab perhaps, has nothing to say.
      const isStale = this.ticket && message.row?.game !== this.ticket.game;
      if (isStale) this.ticket = null;
      if (isStale && session.trouble) session.leave();
    } else if (message.type === "next") {
      this.ticket = { game: message.game, key: message.key };
    } else if (message.type === "error") {
      this.trouble = message.code === "no_such_game" ? "gone" : "server_full";
      if (this.trouble === "gone") this.#socket?.close();
    }
    this.#state.changed();
  }

  /**
   * Sends what may be a newcomer's first request, and says whether it was taken.
   * @param {string} path
   * @param {object} body
   */
  async #introduce(path, body) {
    if (!identify()) {
      this.refusal = "no_cookies"; // each tap would make one more player, who could never play
      this.#state.changed();
    } else if (await this.#post(path, body)) this.connect();
    return !this.refusal;
  }

  /**
   * @param {string} path
   * @param {object} body
   */
  async #post(path, body) {
    const reply = await ask(path, { method: "POST", body: JSON.stringify(body) });
    this.refusal = "code" in reply ? reply.code : null;
    this.#state.changed();
    return "answer" in reply ? reply.answer : null;
  }
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen() {
    entry.connect();
    // A refusal is about the last thing that was tried, and goes with the next.
    for (const type of ["click", "input"]) {
      addEventListener(type, () => entry.forgetRefusal(), true);
    }
  },
  respond: () => queueMicrotask(() => entry.moveOn()),
});
