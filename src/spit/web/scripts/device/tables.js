// The tables that are open in this tab, and the transport to them. It carries the same messages as
// the socket, so the rest of the page cannot tell the two apart.
import { KINDS } from "../engine/constants.js";
import { RecordError } from "../engine/records.js";
import { forgetUnstored, loadGame, markGame, newClaim, saveGame } from "./storage.js";
import { DeviceTable } from "./table.js";
import { onTabNews, tellTabs } from "./tabs.js";
import { world } from "./world.js";
/** @import { ClientMessage, SeatMessage } from "../protocol.js" */
/** @import { WholeGame } from "./storage.js" */
/** @import { Seated } from "./table.js" */
/** @import { TabNews } from "./tabs.js" */

export class Tables {
  /** @type {Map<string, DeviceTable>} */
  #open = new Map();
  /**
   * A new game that nobody has sat down to yet.
   * @type {WholeGame | null}
   */
  #dealt = null;
  #saved;

  /** @param {(isAtRest: boolean) => void} saved called after each save of a game */
  constructor(saved) {
    this.#saved = saved;
    onTabNews((news) => this.#follow(news));
  }

  /**
   * Holds a new game ready for `connect`.
   * @param {WholeGame} whole
   */
  prepare(whole) {
    this.#dealt = whole;
  }

  /**
   * Takes a seat at a game's table, which is opened if need be.
   * @param {{game: string, seat?: number}} ticket
   * @param {Seated} listener
   */
  connect({ game: id, seat = 0 }, listener) {
    let isClosed = false;
    /** @type {Seated} */
    const seated = {
      hear: (message) => world.post(() => isClosed || listener.hear(message), seat, message),
      putOut: (trouble) => world.post(() => isClosed || listener.putOut(trouble), seat),
    };
    const table = () => {
      const found = this.#open.get(id);
      return found?.seated.get(seat) === seated ? found : null;
    };
    world.post(async () => {
      const opened = this.#open.get(id) ?? (await this.#openTable(id));
      if (typeof opened === "string") seated.putOut(opened);
      else if (!isClosed) opened.attach(seat, seated);
      this.#freeIfEmpty(id);
    }, seat);
    return {
      /** @param {ClientMessage} message */
      send(message) {
        const receive = () => table()?.receive(seat, /** @type {SeatMessage} */ (message));
        world.post(receive, seat, message);
      },
      close: () => {
        isClosed = true;
        world.post(() => {
          table()?.detach(seat);
          this.#freeIfEmpty(id);
        }, seat);
      },
    };
  }

  /** Settles when the tables have had all that was sent to them so far. */
  delivered() {
    return new Promise((done) => world.post(() => done(null), 0));
  }

  /**
   * Whether a game is running in this tab, and not paused.
   * @param {string} id
   */
  isInPlay(id) {
    return (this.#open.get(id)?.phase ?? "paused") !== "paused";
  }

  /**
   * Whom a game that is open in this tab is for, and how they sit, as far as the game says.
   * @param {string} id
   */
  seatingAt(id) {
    return this.#open.get(id)?.seating;
  }

  /**
   * The figures of a game that has ended in this tab, while its table is open.
   * @param {string} id
   */
  summaryOf(id) {
    const table = this.#open.get(id);
    return table ? { highlights: table.highlights, relaxed: table.relaxed, tip: null } : null;
  }

  /**
   * A game that is open in this tab, as `prepare` takes it.
   * @param {string} id
   */
  wholeOf(id) {
    return this.#open.get(id)?.whole;
  }

  /**
   * Saves a game in place of this device's own version. Whoever sits at it here stays seated.
   * @param {WholeGame} whole
   */
  replace(whole) {
    const { id, claim } = whole.game;
    const earlier = this.#open.get(id);
    const saving = saveGame(whole, { isNew: true });
    if (earlier) {
      earlier.stop();
      const table = new DeviceTable(whole, true, this.#saved);
      this.#open.set(id, table);
      for (const [seat, seated] of earlier.seated) table.attach(seat, seated);
    }
    tellTabs({ type: "claimed", game: id, claim });
    return saving;
  }

  /**
   * Claims a game for this tab, and sets up its table.
   * @param {string} id
   * @returns {Promise<DeviceTable | string>} the table, or the trouble that prevents it
   */
  async #openTable(id) {
    const isNew = this.#dealt?.game.id === id;
    const found = isNew ? this.#dealt : await loadGame(id);
    if (isNew) this.#dealt = null;
    if (!found || found.game.ending) return "ended_elsewhere";
    const { kept, starts_paused } = KINDS[found.game.setup.kind];
    const claim = isNew ? found.game.claim : await newClaim();
    const whole = { game: { ...found.game, claim }, record: found.record };
    try {
      const isPaused = starts_paused || !isNew || found.game.actions > 0;
      const table = this.#open.get(id) ?? new DeviceTable(whole, isPaused, this.#saved);
      if (this.#open.has(id)) return table;
      this.#open.set(id, table);
      if (table.phase === "over") return table;
      if (kept) saveGame(whole, { isNew }).then(() => this.#saved(false));
      tellTabs({ type: "claimed", game: id, claim });
      return table;
    } catch (error) {
      if (!(error instanceof RecordError)) throw error;
      if (isNew) return "broken_link";
      // It is set aside, where it can be downloaded, so that it does not open at every visit.
      await markGame(id, { refusal: { code: "damaged", detail: error.message } });
      this.#saved(false);
      return "damaged";
    }
  }

  /** @param {string} id */
  #freeIfEmpty(id) {
    const table = this.#open.get(id);
    if (!table || table.seated.size > 0) return;
    table.stop();
    this.#open.delete(id);
  }

  /**
   * Closes the tables that are no longer this tab's.
   * @param {TabNews} news
   */
  #follow(news) {
    for (const [id, table] of this.#open) {
      if (news.type !== "cleared" && (news.game !== id || table.phase === "over")) continue;
      if (news.type === "claimed" && news.claim <= table.claim) continue;
      table.close(news.type === "claimed" ? "replaced" : "ended_elsewhere");
      forgetUnstored(id);
      this.#open.delete(id);
    }
  }
}
