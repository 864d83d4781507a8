// What this device holds of the player: handing over one game or all of it, and deleting it.
import { allRemembered } from "../remembered.js";
import { site } from "../site.js";
import { emptyDatabase } from "./database.js";
import { waitingDrills } from "./drills.js";
import { FACTS, listGames, loadGame, readFact } from "./storage.js";
import { tellTabs } from "./tabs.js";

export async function readDevice() {
  const games = await Promise.all((await listGames()).map(({ id }) => loadGame(id)));
  const facts = await Promise.all(FACTS.map(async (name) => [name, await readFact(name)]));
  return {
    games: games.flatMap((whole) => (whole ? { ...whole.game, record: whole.record } : [])),
    drills: await waitingDrills(),
    facts: Object.fromEntries(facts),
    notes: allRemembered(),
  };
}

export async function clearDevice() {
  // Each tab, this one too, stops its tables and empties its memory and its browser storage.
  tellTabs({ type: "cleared" });
  await emptyDatabase();
  // There is no app over plain HTTP, and a browser that blocks storage refuses to look for one.
  await removeApp().catch(() => {});
}

/** Other copies of the app may share the host. worker/service-worker.js names the caches. */
async function removeApp() {
  const scope = new URL(site.root, document.baseURI).href;
  const registrations = await navigator.serviceWorker.getRegistrations();
  await registrations.find((each) => each.scope === scope)?.unregister();
  const ours = (await caches.keys()).filter((name) => name.startsWith(`spit ${scope} `));
  await Promise.all(ours.map((name) => caches.delete(name)));
}

/**
 * Saves a game's record as a file, which `spit replay` and "Open a record" can read.
 * @param {string} id
 */
export async function downloadRecord(id) {
  const whole = await loadGame(id);
  if (whole) saveAsFile(`spit-${id}.json`, whole.record);
}

/**
 * @param {string} name
 * @param {object} content
 */
export function saveAsFile(name, content) {
  const file = new Blob([JSON.stringify(content), "\n"], { type: "application/json" });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
}
