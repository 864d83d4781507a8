// The player's results in drills: those that the server last reported, and those that wait here.
import { removeDrills, saveDrill, sendDrills, waitingDrills } from "../../device/drills.js";
import { newId } from "../../device/new-game.js";
import { keepFact, readFact } from "../../device/storage.js";
import { site } from "../../site.js";
/** @import { DrillResult, OwnTally, Tallies, WaitingDrill } from "../../device/drills.js" */
/** @import { State } from "../../session/state.js" */

/** As many as the server reports. */
const RECENT_OF_A_KIND = 100;
/** @type {OwnTally} */
const NONE = { tries: 0, total: 0, best: 0, recent: [] };

export class Progress {
  /**
   * It is replaced, never changed.
   * @type {Tallies}
   */
  tallies = {};
  #state;
  /** The work on the storage, which is done one piece at a time. */
  #lastTurn = Promise.resolve();
  /**
   * The results that have been counted, and may not have been saved yet.
   * @type {Set<WaitingDrill>}
   */
  #unsaved = new Set();

  /** @param {State} state */
  constructor(state) {
    this.#state = state;
    /** Settles once the storage has been read. */
    this.isKnown = this.read();
  }

  /** @param {DrillResult["kind"]} kind */
  of(kind) {
    return this.tallies[kind] ?? NONE;
  }

  /**
   * Counts a result at once, and then saves and sends it.
   * @param {Omit<DrillResult, "id">} result
   */
  async add(result) {
    const drill = { ...result, id: newId(), at: Date.now() };
    this.tallies = withResults(this.tallies, [drill]);
    this.#unsaved.add(drill);
    await saveDrill(drill);
    this.#unsaved.delete(drill);
    // If that fails, the device's own exchange goes on trying.
    if (site.hasServer && (await sendDrills())) this.#state.device.catchUp();
    await this.read();
  }

  /** Reads the storage anew. */
  read() {
    return (this.#lastTurn = this.#lastTurn.then(async () => {
      // In this order, a result that is being sent is found in one place or the other.
      const unsaved = [...this.#unsaved];
      const waiting = await waitingDrills();
      const known = withResults((await readFact("drills")) ?? {}, waiting);
      this.tallies = withResults(known, [...unsaved, ...this.#unsaved]);
      if (!site.hasServer && waiting.length) {
        await keepFact("drills", known);
        await removeDrills(waiting);
      }
      this.#state.changed();
    }));
  }
}

/**
 * Adds the results that are not yet counted, as spit/store/drills.py does.
 * @param {Tallies} tallies
 * @param {DrillResult[]} results
 */
function withResults(tallies, results) {
  return results.reduce((before, result) => {
    const { tries, total, best, recent } = before[result.kind] ?? NONE;
    if (recent.some(({ id }) => id === result.id)) return before;
    const after = {
      tries: tries + 1,
      total: total + result.score,
      best: Math.max(best, result.score),
      recent: [...recent, result].slice(-RECENT_OF_A_KIND),
    };
    return { ...before, [result.kind]: after };
  }, tallies);
}
