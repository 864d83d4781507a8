// Keeping the page up to date with new versions of the app, which take over between games.
import { reload } from "../../navigation/browser.js";
import { canUpdate, panelOf } from "../../session/queries.js";
import { keepForOffline } from "../../site.js";
/** @import { News, State } from "../../session/state.js" */

/** @type {ServiceWorkerRegistration | null} */
let registration = null;

/** @param {State} state */
async function listenForUpdates(state) {
  addEventListener("online", lookForNewVersion);
  document.addEventListener("visibilitychange", () => document.hidden || lookForNewVersion());

  // A new version may take over while the page is still loading.
  let hadWorker = Boolean(navigator.serviceWorker?.controller);
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    state.app.isOutdated = hadWorker;
    hadWorker = true;
    state.changed();
  });
  registration = await keepForOffline();
  hadWorker ||= Boolean(registration?.active);
}

/**
 * Looks for a new version after each game, and changes to one while the home screen is showing.
 * @param {State} state
 * @param {News} news
 */
function updateBetweenGames(state, { entered }) {
  if (entered === "over") lookForNewVersion();
  if (!canUpdate(state) || panelOf(state) !== "start") return;
  if (document.querySelector("dialog[open], details[open]")) return;
  state.app.isOutdated = false;
  reload();
}

function lookForNewVersion() {
  registration?.update().catch(() => {});
}

export default { listen: listenForUpdates, respond: updateBetweenGames };
