// Opening and closing the page's dialogs, and pausing under the menus in its top bar.
import { find, findAll, setInert } from "../../dom.js";
import { guard, isTapping } from "../../guard.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listenToMenus({ near }) {
  for (const opener of findAll("[data-opens]")) {
    const dialog = /** @type {HTMLDialogElement} */ (find(`#${opener.dataset.opens}`));
    opener.addEventListener("click", () => {
      dialog.showModal();
      if (isTapping()) guard(dialog);
    });
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    // The second half of a double tap must not press what the dialog covered.
    dialog.addEventListener("close", () => {
      if (isTapping()) findAll("dialog[open], .panel:not([hidden])").forEach(guard);
    });
    // A click on the backdrop has the dialog itself as its target.
    dialog.addEventListener("click", ({ target }) => {
      if (target === dialog && !dialog.matches(".arriving")) dialog.close();
    });
  }
  for (const menu of /** @type {HTMLDetailsElement[]} */ (findAll(".menu"))) {
    menu.addEventListener("toggle", () => {
      // A tap beside the menu closes it, and presses nothing that it half covers.
      for (const home of findAll(".home-parts")) setInert(home, menu.open);
      if (document.body.classList.toggle("in-menu", menu.open)) near.session.pause();
    });
  }
}

export default { listen: listenToMenus };
