// Opening and closing the page's dialogs, and pausing under the menus in its top bar.
import { findAll, setInert } from "../../dom.js";
import { guard, isTapping } from "../../guard.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listenToMenus({ near }) {
  // The document listens, since some dialogs come with the page's late part.
  document.addEventListener("click", ({ target }) => {
    const name = /** @type {Element} */ (target)
      .closest("[data-opens]")
      ?.getAttribute("data-opens");
    // One that names more than a dialog, as "player 3" does, is answered by its own screen.
    const dialog = document.getElementById(name ?? "");
    if (dialog instanceof HTMLDialogElement) {
      dialog.showModal();
      if (isTapping()) guard(dialog);
    }
    // A click on the backdrop has the dialog itself as its target.
    if (target instanceof HTMLDialogElement && !target.matches(".arriving")) target.close();
  });
  // The second half of a double tap must not press what a dialog covered.
  const guardUncovered = () =>
    isTapping() && findAll("dialog[open], .panel:not([hidden])").forEach(guard);
  document.addEventListener("close", guardUncovered, true);
  for (const menu of /** @type {HTMLDetailsElement[]} */ (findAll(".menu"))) {
    menu.addEventListener("toggle", () => {
      // A tap beside the menu closes it, and presses nothing that it half covers.
      for (const home of findAll(".home-parts")) setInert(home, menu.open);
      if (document.body.classList.toggle("in-menu", menu.open)) near.session.pause();
    });
  }
}

export default { listen: listenToMenus };
