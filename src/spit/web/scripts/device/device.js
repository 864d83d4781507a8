// This device's side of the game, as the table's page sees it: the games that it runs and holds,
// and how it stands with the server.
import { nextLevel } from "../engine/coach/auto-level.js";
import { GAMES_TO_FIND_THE_PACE } from "../engine/coach/first-game.js";
import { KINDS, LOWEST } from "../engine/constants.js";
import { RulesError } from "../engine/rules/house.js";
import { retryDelay } from "../http.js";
import { site } from "../site.js";
import { NO_BESTS, bestOf } from "./bests.js";
import { discardGame, takeUpCopies } from "./copies.js";
import { learnDrills } from "./drills.js";
import { dealGame } from "./new-game.js";
import { requestOverview, sendGames } from "./outbox.js";
import {
  keepOverview,
  listGames,
  newClaim,
  onlyInMemory,
  readFact,
  removeGame,
} from "./storage.js";
import { Tables } from "./tables.js";
/** @import { Overview, PlayedGame } from "../protocol.js" */
/** @import { Wanted } from "./new-game.js" */
/** @import { SavedGame } from "./storage.js" */

/** An exchange that takes longer than this is reported as an obstacle, though it goes on. */
const SLOW_MS = 2000;

export class Device {
  /**
   * The games that it holds, in the order of play. A finished one goes once the server has it.
   * @type {SavedGame[]}
   */
  games = [];
  /**
   * The ids of those that it could not store.
   * @type {string[]}
   */
  unstored = [];
  /**
   * What kept the last exchange with the server from finishing, such as "unreachable" or "slow".
   * @type {string | null}
   */
  obstacle = null;
  /**
   * The player and their friends as last stored, for a page that has yet to hear from the server.
   * @type {Pick<Overview, "me" | "friends">}
   */
  #stored = { me: null, friends: [] };
  /** Auto level's choice for the next game. */
  autoLevel = LOWEST;
  /** Whether that is only a start, from which the level moves between rounds. */
  isFindingPace = true;
  tables = new Tables((isAtRest) => this.#afterSave(isAtRest));
  #changed;
  #retries = 0;
  #retry = 0;
  /** @type {((value: null) => void)[]} */
  #awaitingCatchUp = [];
  /** Settles the first time that the device has caught up with the server, however late. */
  firstCatchUp = this.nextCatchUp();
  /** @type {Promise<unknown>} */
  #lastExchange = Promise.resolve();

  /**
   * @param {Overview | null} overview if the server has written it into the page
   * @param {() => void} changed called after any of the fields has changed
   */
  constructor(overview, changed) {
    this.#changed = changed;
    /** The server's last word. */
    this.overview = overview;
    this.#setLevel(overview?.played ?? []);
    this.bests = overview?.bests ?? NO_BESTS;
    if (overview) keepOverview(overview);
  }

  get friends() {
    return (this.overview ?? this.#stored).friends;
  }

  get me() {
    return (this.overview ?? this.#stored).me;
  }

  /** The unfinished games that can go on here, the latest first. */
  get unfinished() {
    return this.games.filter(({ ending, refusal }) => !ending && !refusal).reverse();
  }

  /** Settles the next time that the device catches up with the server. */
  nextCatchUp() {
    return new Promise((settle) => this.#awaitingCatchUp.push(settle));
  }

  /**
   * Takes the player to be at this place, until the server has answered.
   * @param {Overview["place"]} place
   */
  expect(place) {
    this.overview &&= { ...this.overview, place };
    this.catchUp();
  }

  /** Reads the storage anew. */
  async refresh() {
    const [games, played, bests, friends, me] = await Promise.all([
      listGames(),
      readFact("played"),
      readFact("bests"),
      this.overview ? null : readFact("friends"),
      this.overview ? null : readFact("me"),
    ]);
    if (friends) this.#stored = { me, friends };
    const marks = games.flatMap(({ ending, refusal }) => (!refusal && ending?.marks) || []);
    this.bests = bestOf([bests ?? NO_BESTS, ...marks]);
    this.games = games;
    this.#setLevel(playedSoFar(played ?? [], games));
    this.unstored = onlyInMemory();
    this.#changed();
  }

  /**
   * Deals a game. Any that had not begun makes way for it, and the others wait. A tab that still
   * shows such a game stores it again when it next saves.
   * @param {Wanted} wanted
   * @param {string} [unwanted] a game that has just been left, and is to be thrown away
   * @returns {Promise<{game: string} | {trouble: string}>}
   */
  async newGame(wanted, unwanted) {
    // The table that was left makes its last save first, which may move auto level.
    await this.tables.delivered();
    if (unwanted) await discardGame(unwanted).then(() => void this.catchUp());
    await this.refresh();
    const unbegun = this.unfinished.filter(
      ({ setup, actions }) => setup.kind === wanted.kind && actions === 0,
    );
    try {
      const claim = KINDS[wanted.kind].kept ? await newClaim() : 0;
      const whole = dealGame(wanted, this, claim);
      for (const { id } of unbegun) removeGame(id);
      this.tables.prepare(whole);
      return { game: whole.game.id };
    } catch (error) {
      if (error instanceof RulesError) {
        return { trouble: wanted.record ? "broken_link" : "bad_rules" };
      }
      throw error;
    }
  }

  /**
   * Learns what has happened on the server and the player's other devices, and sends what waits.
   * @param {Overview | null} [known] the overview, if it need not be asked for
   */
  catchUp(known) {
    return this.#exchange(async () => {
      // A word that is already on its way may be too old for someone who asks meanwhile.
      const asked = this.#awaitingCatchUp.length;
      const reply = known ? { answer: known } : await requestOverview();
      if ("code" in reply) return reply.code;
      this.overview = reply.answer;
      await keepOverview(reply.answer);
      await takeUpCopies(reply.answer.copies, this.tables);
      await this.refresh();
      for (const settle of this.#awaitingCatchUp.splice(0, asked)) settle(null);
      await learnDrills(reply.answer);
      return (await sendGames()).obstacle;
    });
  }

  /** @param {Omit<PlayedGame, "game">[]} played */
  #setLevel(played) {
    this.autoLevel = nextLevel(played);
    this.isFindingPace = this.autoLevel === LOWEST && played.length < GAMES_TO_FIND_THE_PACE;
  }

  /** @param {boolean} isAtRest */
  async #afterSave(isAtRest) {
    if (isAtRest || String(onlyInMemory()) !== String(this.unstored)) await this.refresh();
    if (!isAtRest) return;
    // Sending may ask nothing of the server, and so cannot tell that an obstacle has gone.
    if (this.obstacle) this.catchUp();
    else this.#exchange(async () => (await sendGames()).obstacle);
  }

  /**
   * Runs one exchange with the server at a time, and tries again later if it fails.
   * @param {() => Promise<string | null>} work gives the obstacle that it met, if any
   */
  #exchange(work) {
    const exchange = this.#lastExchange.then(async () => {
      clearTimeout(this.#retry);
      const slow = setTimeout(() => {
        this.obstacle ??= "slow";
        this.refresh();
      }, SLOW_MS);
      this.obstacle = site.hasServer ? await work() : null;
      clearTimeout(slow);
      if (this.obstacle) {
        // A hidden page catches up when it is shown again.
        const again = () => document.hidden || this.catchUp();
        this.#retry = setTimeout(again, retryDelay(this.#retries++, 1000, 30_000));
      } else this.#retries = 0;
      await this.refresh();
    });
    this.#lastExchange = exchange.catch(() => {});
    return exchange;
  }
}

/**
 * The games that auto level goes by, the oldest first.
 * @param {PlayedGame[]} settled the games that the server last reported, from all devices
 * @param {SavedGame[]} games those on this device, in the order of play
 */
function playedSoFar(settled, games) {
  const known = new Set(settled.map(({ game }) => game));
  const since = games.flatMap(({ id, ending, refusal }) => {
    return ending?.played && !refusal && !known.has(id) ? [ending.played] : [];
  });
  return [...settled, ...since];
}
