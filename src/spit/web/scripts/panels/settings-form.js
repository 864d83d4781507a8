// The controls that change settings.
import { find, findAll, onAction } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { listKeys, offerRebinding } from "./rebinding.js";
import { session } from "../game/session.js";
/** @import { Settings } from "../settings.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));

export function offerSettings() {
  onAction("settings", () => {
    session.pause();
    listKeys();
    dialog.showModal();
  });
  onAction("sound", () => changeSettings({ sound: !settings.sound }));
  followSettings(() =>
    find('[data-action="sound"]').setAttribute("aria-pressed", String(settings.sound)),
  );
  findAll("[data-setting]").forEach(bindControl);
  offerRebinding();
  for (const sheet of document.querySelectorAll("dialog"))
    sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  for (const opener of findAll("[data-opens]"))
    opener.addEventListener("click", () =>
      /** @type {HTMLDialogElement} */ (find(`#${opener.dataset.opens}`)).showModal(),
    );
  dialog.addEventListener("close", () => {
    if (session.live?.phase === "paused") find('[data-action="resume"]').focus();
  });
  findAll(".menu").forEach(runMenu);
}

/** @param {HTMLElement} element */
function runMenu(element) {
  const menu = /** @type {HTMLDetailsElement} */ (element);
  menu.addEventListener("toggle", () => menu.open && session.pause());
  menu.addEventListener(
    "click",
    (event) => (menu.open &&= !(event.target instanceof HTMLButtonElement)),
  );
  addEventListener(
    "pointerdown",
    (event) => (menu.open &&= menu.contains(/** @type {Node} */ (event.target))),
  );
  addEventListener("keydown", (event) => (menu.open &&= event.key !== "Escape"));
}

/** @param {HTMLElement} element */
function bindControl(element) {
  const control = /** @type {HTMLInputElement} */ (element);
  const name = /** @type {keyof Settings} */ (control.dataset.setting);
  const property = control.type === "checkbox" ? "checked" : "value";
  control.addEventListener("change", () => changeSettings({ [name]: control[property] }));
  followSettings(() => Object.assign(control, { [property]: settings[name] }));
}
