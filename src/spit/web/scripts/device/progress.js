// Keeping what the player has done on all their devices, for when this one has no network.
import { ask } from "../http.js";
import { requestOverview } from "./server.js";
import { keepFact, keepOverview, readFact } from "./storage.js";
/** @import { Tallies } from "./drills.js" */
/** @import { Overview } from "../protocol.js" */

/** Asks for all of it, on a page that has no table. A private link leads to such a page. */
export async function learnProgress() {
  const reply = await requestOverview();
  if ("code" in reply) return;
  await keepOverview(reply.answer);
  await learnDrills(reply.answer);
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
