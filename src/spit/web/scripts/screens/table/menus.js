// Opening and closing the page's dialogs, and the menus in its top bar.
import { find, findAll } from "../../dom.js";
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
    menu.addEventListener("toggle", () => menu.open && near.session.pause());
    closeWhenDone(menu);
  }
}

/**
 * Closes a menu on a click of one of its buttons, a touch outside it, or Escape.
 * @param {HTMLDetailsElement} menu
 */
function closeWhenDone(menu) {
  const close = () => menu.removeAttribute("open");
  menu.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && close());
  addEventListener(
    "pointerdown",
    ({ target }) => menu.contains(/** @type {Node} */ (target)) || close(),
  );
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    if (menu.contains(document.activeElement)) find("summary", menu).focus();
    close();
  });
}

export default { listen: listenToMenus };
