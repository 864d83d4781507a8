// The results of sprints, puzzles and rushes that wait on this device, and their sending.
import { ask, put } from "../http.js";
import { withDatabase } from "./database.js";
import { keepFact, readFact } from "./storage.js";
import { onTabNews } from "./tabs.js";
import { Unsaved } from "./unsaved.js";
/** @import { Drill, Overview, Tally } from "../protocol.js" */

/** @typedef {Pick<Drill, "id" | "kind" | "score"> & Partial<Drill>} DrillResult */
/** @typedef {DrillResult & {at: number}} WaitingDrill `at` is by the device's clock. */
/** @typedef {Omit<Tally, "recent"> & {recent: DrillResult[]}} OwnTally With what still waits. */
/** @typedef {Partial<Record<Drill["kind"], OwnTally>>} Tallies */

/** Each result is a fact of its own under this prefix, so that two tabs cannot overwrite one. */
const PREFIX = "drill ";
const MOST_AT_ONCE = 50;

/**
 * Those that could not be stored.
 * @type {Map<string, WaitingDrill>}
 */
const unstored = new Map();
/** @type {Unsaved<WaitingDrill>} */
const unsaved = new Unsaved("spit.unsaved-drill");

for (const drill of unsaved.leftOver) if (drill.id) saveDrill(drill);
onTabNews(({ type }) => type === "cleared" && unstored.clear());

/** @param {WaitingDrill} drill */
export function saveDrill(drill) {
  unsaved.note(drill.id, drill);
  return withDatabase(
    async (database) => {
      await database.put("facts", drill, PREFIX + drill.id);
      unsaved.drop(drill.id);
    },
    () => unstored.set(drill.id, drill),
  );
}

/** @returns {Promise<WaitingDrill[]>} the oldest first */
export async function waitingDrills() {
  const stored = await withDatabase((database) =>
    database.getAll("facts", IDBKeyRange.bound(PREFIX, `${PREFIX}~`)),
  );
  return [...(stored ?? []), ...unstored.values()].sort((a, b) => a.at - b.at);
}

/** @param {WaitingDrill[]} drills */
export async function removeDrills(drills) {
  for (const { id } of drills) {
    await withDatabase((database) => database.delete("facts", PREFIX + id));
    unstored.delete(id);
    unsaved.drop(id);
  }
}

/** @returns {Promise<string | null>} the code that stopped the sending, if one did */
export async function sendDrills() {
  const waiting = await waitingDrills();
  while (waiting.length) {
    const some = waiting.splice(0, MOST_AT_ONCE);
    const drills = some.map(({ at, ...drill }) => ({ ...drill, ms_ago: Date.now() - at }));
    const reply = await put("/api/device/drills", { drills });
    // With cookies blocked, or results that the server cannot read, they simply stay here.
    if ("code" in reply) return ["no_player", "malformed"].includes(reply.code) ? null : reply.code;
    await keepFact("drills", reply.answer);
    await removeDrills(some);
  }
  return null;
}

/**
 * Fetches the results of drills, if the server has others than this device last heard of.
 * @param {Overview} overview
 */
export async function learnDrills({ latest_drills }) {
  /** @type {Tallies} */
  const kept = (await readFact("drills")) ?? {};
  const known = Object.values(kept).map(({ recent }) => recent.map(({ id }) => id));
  const isKnown = (/** @type {string} */ id) => known.flat().includes(id);
  if (known.length === latest_drills.length && latest_drills.every(isKnown)) return;
  const reply = await ask("/api/device/drills");
  // A result that was sent meanwhile has brought a newer word than this.
  const isNewest = JSON.stringify(kept) === JSON.stringify((await readFact("drills")) ?? {});
  if ("answer" in reply && isNewest) await keepFact("drills", reply.answer);
}
