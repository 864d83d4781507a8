// The offer to install the app. It is made once, under the result of a game that was played out.
import { keepFact, readFact } from "../../device/storage.js";
import { find, onAction } from "../../dom.js";
import { panelOf } from "../../session/queries.js";
/** @import { State } from "../../session/state.js" */

const button = find('[data-action="install"]');
const howTo = /** @type {HTMLDialogElement} */ (find("#install"));
/** Only Safari sets this. It says whether the page runs from the home screen. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

/** @param {State} state */
function listenToInstall(state) {
  /** @param {() => void} install */
  async function prepare(install) {
    if (!(await readFact("install-offered"))) state.app.install = install;
  }
  function withdraw() {
    state.app.install = null;
    state.changed();
  }

  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the cards.
    event.preventDefault();
    prepare(() => /** @type {Event & {prompt: () => void}} */ (event).prompt());
  });
  const isInSafari = standalone === false && navigator.maxTouchPoints > 0;
  if (isInSafari && isSecureContext) prepare(() => howTo.showModal());
  onAction("install", () => {
    state.app.install?.();
    withdraw();
  });
  addEventListener("appinstalled", withdraw);
  // A browser may erase the storage of a site that it thinks is little used, unless asked not to.
  if (matchMedia("(display-mode: standalone)").matches) {
    navigator.storage?.persist().catch(() => {});
  }
}

/** @param {State} state */
function drawInstallOffer(state) {
  button.toggleAttribute("hidden", !isOffering(state));
}

/**
 * Remembers that the offer has been made, so that no later game repeats it.
 * @param {State} state
 */
function noteInstallOffer(state) {
  if (state.app.offeredAfter || !isOffering(state)) return;
  state.app.offeredAfter = state.near.session.ticket?.game ?? null;
  keepFact("install-offered", true);
}

/** @param {State} state */
function isOffering(state) {
  const { install, offeredAfter } = state.app;
  const { game, ticket } = state.near.session;
  if (!install || !game || !ticket?.onDevice || panelOf(state) !== "over") return false;
  const wasPlayedOut = game.traits.kept && game.update.result?.reason !== "resigned";
  return wasPlayedOut && (offeredAfter ?? ticket.game) === ticket.game;
}

export default { listen: listenToInstall, draw: drawInstallOffer, respond: noteInstallOffer };
