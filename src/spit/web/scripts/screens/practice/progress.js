// The player's results in drills: those that the server last reported, and those that wait here.
import { withDatabase } from "../../device/database.js";
import { removeDrills, saveDrill, sendDrills, waitingDrills } from "../../device/drills.js";
import { keepFact, readFact } from "../../device/storage.js";
import { site } from "../../site.js";
/** @import { DrillResult, OwnTally, Tallies, WaitingDrill } from "../../device/drills.js" */
/** @import { State } from "../../session/state.js" */

/** As many as the server reports. */
const RECENT_OF_A_KIND = 100;
/** The key of the score so far of a rush that is under way. */
const OPEN_RUSH = "rush";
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
   * The result that has been counted under an id, if any.
   * @param {Pick<DrillResult, "kind" | "id">} drill
   */
  counted({ kind, id }) {
    return this.of(kind).recent.find((each) => each.id === id);
  }

  /**
   * Counts a new result at once, and then saves and sends it.
   * @param {DrillResult & {at?: number}} result
   */
  async add(result) {
    if (this.counted(result)) return;
    const drill = { at: Date.now(), ...result };
    this.tallies = withResults(this.tallies, [drill]);
    this.#unsaved.add(drill);
    await saveDrill(drill);
    this.#unsaved.delete(drill);
    // If that fails, the device's own exchange goes on trying.
    if (site.hasServer && (await sendDrills())) this.#state.device.catchUp();
    await this.read();
  }

  /**
   * Keeps the score of a rush that goes on, in case its tab is closed.
   * @param {DrillResult} result
   */
  keepOpenRush(result) {
    withDatabase((database) => database.put("facts", { ...result, at: Date.now() }, OPEN_RUSH));
  }

  /**
   * Counts the rush that was kept, or else this later score of it. A device has one at a time.
   * @param {DrillResult} [result]
   */
  async closeRush(result) {
    if (result) this.add(result);
    await this.isKnown;
    /** @type {WaitingDrill | undefined} */
    const open = await withDatabase((database) => database.get("facts", OPEN_RUSH));
    if (!open || (result && result.id !== open.id)) return;
    this.add(open);
    await withDatabase((database) => database.delete("facts", OPEN_RUSH));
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
