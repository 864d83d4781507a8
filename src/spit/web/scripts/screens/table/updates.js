// Keeping the page up to date with new versions of the app, which take over between games.
import { canUpdate, panelOf } from "../../session/queries.js";
import { keepForOffline } from "../../site.js";
/** @import { News, State } from "../../session/state.js" */

/** @type {ServiceWorkerRegistration | null} */
let registration = null;

/** @param {State} state */
export async function listenForUpdates(state) {
  addEventListener("online", lookForNewVersion);
  document.addEventListener("visibilitychange", () => document.hidden || lookForNewVersion());

  registration = await keepForOffline();
  if (!registration) return;
  let hadWorker = registration.active !== null;
  navigator.serviceWorker.addEventListener("controllerchange", () => {
    state.app.isOutdated = hadWorker;
    hadWorker = true;
    state.changed();
  });
}

/**
 * Looks for a new version after each game, and changes to one while the home screen is showing.
 * @param {State} state
 * @param {News} news
 */
export function updateBetweenGames(state, { entered }) {
  if (entered === "over") lookForNewVersion();
  if (!canUpdate(state) || panelOf(state) !== "start") return;
  if (document.querySelector("dialog[open], details[open]")) return;
  state.app.isOutdated = false;
  location.reload();
}

function lookForNewVersion() {
  registration?.update().catch(() => {});
}
