// Learns whether the app can be installed, which a browser says early. The result offers it.
import { readFact } from "../../device/storage.js";
import { find } from "../../dom.js";
/** @import { State } from "../../session/state.js" */

/** Only Safari sets this. It says whether the page runs from the home screen. */
const { standalone } = /** @type {{standalone?: boolean}} */ (navigator);

/** @param {State} state */
function listen(state) {
  /** @param {() => void} install */
  async function prepare(install) {
    if (!(await readFact("install-offered"))) state.app.install = install;
  }

  addEventListener("beforeinstallprompt", (event) => {
    // The browser's own banner would cover the cards.
    event.preventDefault();
    prepare(() => /** @type {Event & {prompt: () => void}} */ (event).prompt());
  });
  if (standalone === false && navigator.maxTouchPoints > 0 && isSecureContext) {
    prepare(() => /** @type {HTMLDialogElement} */ (find("#install")).showModal());
  }
  addEventListener("appinstalled", () => {
    state.app.install = null;
    state.changed();
  });
  // A browser may erase the storage of a site that it thinks is little used, unless asked not to.
  if (matchMedia("(display-mode: standalone)").matches) {
    navigator.storage?.persist().catch(() => {});
  }
}

export default { listen };
