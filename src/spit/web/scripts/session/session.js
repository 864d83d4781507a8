// One seat at one table. It speaks the table's messages, whatever transport carries them.
import { settings } from "../settings.js";
import { Game } from "./game.js";
import { troubleOf } from "./troubles.js";
/** @import { ClientMessage, Company, Event, Options, Outcome, Phase } from "../protocol.js" */
/** @import { Reaction, Refused, ServerMessage, Update, Welcome } from "../protocol.js" */
/** @import { Intent } from "./game.js" */

/**
 * @typedef {object} Ticket Which table to join, and as whom.
 * @property {string} game
 * @property {string | null} key
 * @property {boolean} [watch]
 * @property {string} [code] for a spectator, the invitation whose seat may come free
 * @property {number} [seat]
 * @property {boolean} [onDevice] the table is on this device, and not on the server
 * @property {boolean} [resumes] its pause is to end as soon as the table answers
 * @property {Connect} [connect] the transport to a table that is no game's, such as a drill's
 */

/**
 * @typedef {object} Transport What carries messages to a table.
 * @property {(message: ClientMessage) => void} send
 * @property {() => void} close
 */

/**
 * @typedef {object} Listener What a transport calls, but never from inside a call to itself.
 * @property {(message: ServerMessage) => void} hear
 * @property {(how: "lost" | "blocked") => void} lost the link is down, until the next welcome
 * @property {() => void} [shaky] the table is slow to answer, until the next message
 * @property {(trouble: string) => void} putOut the table has closed
 */

/** @typedef {(ticket: Ticket, listener: Listener) => Transport} Connect */
/** @typedef {Options["device"]} InputKind Touch, mouse or keys. */

/**
 * @typedef {object} SessionNews What has just happened in a session.
 * @property {Event[]} [events] what the cards did
 * @property {boolean} [updated] the table has sent an update
 * @property {boolean} [fresh] that update is the first from this table
 * @property {Phase} [entered] the phase that has just begun
 * @property {Intent} [asked] the player's own move, before its verdict
 * @property {boolean} [isShown] that move is drawn at once
 * @property {Refused} [refused]
 * @property {Reaction} [reaction]
 * @property {boolean} [offered] the player's offer of a rematch has been made or has ended
 */

const OFFER_MS = 30_000;

export class Session {
  /** @type {Game | null} */
  game = null;
  /**
   * What keeps the player from playing, if anything. See troubles.js.
   * @type {string | null}
   */
  trouble = null;
  /**
   * Who sits at the table, in a game between people.
   * @type {Company | null}
   */
  company = null;
  /** When that was heard, by `performance.now()`. */
  companyAt = 0;
  /**
   * What the game came to, once a game between people has ended.
   * @type {Outcome | null}
   */
  outcome = null;
  /** When the player's offer of a rematch lapses, by `Date.now()`. It is repeated until then. */
  offerUntil = 0;
  isShaky = false;
  #isSkipHeld = false;
  /**
   * The ticket that was last used. It outlasts the game, so that the player can rejoin.
   * @type {Ticket | null}
   */
  ticket = null;
  /** @type {InputKind} */
  #inputKind = null;
  /** @type {Transport | null} */
  #transport = null;
  /**
   * A welcome that waits for its first update.
   * @type {Welcome | null}
   */
  #welcome = null;
  #connect;
  #tell;

  /**
   * @param {Connect} connect
   * @param {(news: SessionNews) => void} tell called after every change
   */
  constructor(connect, tell) {
    this.#connect = connect;
    this.#tell = tell;
  }

  /** The game, unless some trouble keeps the player from acting on it. */
  get live() {
    return this.trouble ? null : this.game;
  }

  /** Whether a table has been joined, though it may not have answered yet. */
  get isJoined() {
    return this.#transport !== null;
  }

  /** Whether an uncovered card waits for the player to turn it up. */
  get turnsByHand() {
    return settings.turnByHand && !this.game?.traits.scripted;
  }

  /**
   * Leaves any table, and joins the one on the ticket.
   * @param {Ticket} ticket
   * @param {number} [offerUntil] for an offer that was made there before the page was loaded
   */
  join(ticket, offerUntil = 0) {
    this.ticket = ticket;
    this.leave("connecting");
    this.offerUntil = offerUntil;
    this.#transport = (ticket.connect ?? this.#connect)(ticket, {
      hear: (message) => this.#hear(message),
      lost: (how) => this.#holdUp(how),
      shaky: () => this.#setShaky(true),
      putOut: (trouble) => this.leave(trouble),
    });
  }

  /**
   * Leaves the table without giving the game up.
   * @param {string | null} [trouble] the reason, if it was not the player's choice
   */
  leave(trouble = null) {
    this.#transport?.close();
    this.#transport = this.game = this.company = this.outcome = null;
    this.offerUntil = 0;
    this.isShaky = false;
    this.trouble = trouble;
    this.#tell({});
  }

  /**
   * Sends a move, and holds it as pending until its verdict.
   * @param {Intent} intent
   */
  ask(intent) {
    if (!this.live || this.live.isWatching) return;
    this.#transport?.send(this.live.ask(intent, performance.now()));
    this.#tell({ asked: intent, isShown: this.live.isLastMoveShown });
  }

  /**
   * Sends a message that is not a move. A spectator sends nothing.
   * @param {ClientMessage} message
   */
  send(message) {
    if (this.live && !this.live.isWatching) this.#transport?.send(message);
  }

  /** Offers a rematch, or accepts one. */
  offerRematch() {
    this.#setOffer(Date.now() + OFFER_MS);
    this.#sendOffer();
  }

  withdrawOffer() {
    this.#setOffer(0);
    this.send({ type: "withdraw" });
  }

  /** Tells a table between people whether the player can see it. */
  sendVisibility() {
    const isAwaited = this.game?.traits.between_people && this.game.isBeforeFirstSpit;
    if (isAwaited) this.send({ type: "visible", visible: !document.hidden });
  }

  /** Asks for a pause, if a game is running and nobody at another screen would have to wait. */
  pause() {
    const game = this.live;
    if (!game || game.traits.between_people || ["paused", "over"].includes(game.phase)) return;
    this.send({ type: "pause" });
  }

  /** Asks to end a pause. */
  resume() {
    this.send({ type: "resume" });
  }

  /** Tells the table the settings that it has to act on. */
  sendOptions() {
    this.send({
      type: "options",
      turn_by_hand: this.turnsByHand,
      relaxed: settings.relaxed,
      skip_ahead: Boolean(this.game?.skipsAhead) && !this.#isSkipHeld,
      device: this.#inputKind,
    });
  }

  /**
   * Keeps the table from skipping ahead for now, or lets it again.
   * @param {boolean} isHeld
   */
  holdSkip(isHeld) {
    if (isHeld === this.#isSkipHeld) return;
    this.#isSkipHeld = isHeld;
    this.sendOptions();
  }

  /**
   * Tells the table what the player plays with, which the leaderboard shows.
   * @param {InputKind} inputKind
   */
  setInputKind(inputKind) {
    if (inputKind === this.#inputKind) return;
    this.#inputKind = inputKind;
    this.sendOptions();
  }

  /** @param {ServerMessage} message */
  #hear(message) {
    this.#setShaky(false);
    switch (message.type) {
      case "welcome":
        this.#welcome = message;
        break;
      case "update":
        this.#takeUpdate(message);
        break;
      case "refused":
        this.game?.refuse(message, performance.now());
        this.#tell({ refused: message });
        break;
      case "company":
        [this.company, this.companyAt] = [message, performance.now()];
        if (this.ticket?.watch && message.code) this.ticket.code = message.code;
        this.#tell({});
        break;
      case "outcome":
        this.outcome = message;
        this.#tell({});
        break;
      case "reaction":
        this.#tell({ reaction: message });
        break;
      case "next":
        if (this.ticket) this.join({ ...this.ticket, game: message.game, code: undefined });
        break;
      case "error":
        this.#takeError(message);
    }
  }

  /** @param {Update} update */
  #takeUpdate(update) {
    const earlier = this.game;
    const isNewPhase = earlier?.phase !== update.phase;
    // Answering a new phase at once lets the table check that our pongs tell the truth about lag.
    if (earlier?.traits.between_people && isNewPhase) this.send({ type: "seen", seq: update.seq });
    this.trouble = null;
    if (this.#welcome) {
      this.game = new Game(this.#welcome, update, performance.now());
      this.#welcome = null;
      this.sendOptions();
      this.#sendOffer();
      if (this.ticket?.resumes) this.resume();
      delete this.ticket?.resumes;
      if (document.hidden) this.sendVisibility();
      // A player who reconnects enters the phase anew. For a spectator it simply goes on.
      const entered = isNewPhase || !earlier?.isWatching ? update.phase : undefined;
      this.#tell({ updated: true, fresh: !earlier, entered });
    } else if (earlier) {
      earlier.confirm(update, performance.now());
      const entered = isNewPhase ? update.phase : undefined;
      this.#tell({ updated: true, events: update.events, entered });
    }
  }

  /** @param {{code: string, reason: string | null, answers: string | null}} error */
  #takeError(error) {
    const trouble = troubleOf(error);
    if (trouble === "not_saved") this.#holdUp("saving");
    // At a table, too_fast drops one message and the game goes on.
    else if (trouble && trouble !== "too_fast") this.leave(trouble);
    else if (error.answers === "rematch") this.#setOffer(0);
  }

  /** @param {number} until */
  #setOffer(until) {
    this.offerUntil = until;
    this.#tell({ offered: true });
  }

  #sendOffer() {
    const within_ms = Math.min(this.offerUntil - Date.now(), OFFER_MS);
    if (within_ms > 0) this.send({ type: "rematch", within_ms });
  }

  /** @param {boolean} isShaky */
  #setShaky(isShaky) {
    if (this.isShaky === isShaky) return;
    this.isShaky = isShaky;
    this.#tell({});
  }

  /**
   * Keeps the game on the page, but out of reach until the next update.
   * @param {string} trouble
   */
  #holdUp(trouble) {
    this.trouble = trouble;
    this.#tell({});
  }
}
