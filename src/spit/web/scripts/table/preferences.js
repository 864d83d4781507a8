// The controls that change settings, and the list of keys.
import { find, findAll, make, onAction, setText } from "../dom.js";
import { DEFAULT_KEYS, changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { bindKey, keyName, learnKey } from "./keys.js";
import { session } from "./session.js";
/** @import { KeyAction, Settings } from "../settings.js" */

const RESERVED_KEYS = /^(Tab|Escape|Enter|(Control|Alt|Meta|Shift).*|F\d+|)$/;

const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
/** The action that waits for its new key. @type {KeyAction | null} */
let rebinding = null;

export function offerSettings() {
  onAction("settings", () => {
    session.pause();
    dialog.showModal();
  });
  onAction("sound", () => changeSettings({ sound: !settings.sound }));
  onAction("reset-keys", () => changeSettings({ keys: DEFAULT_KEYS }));
  followSettings(() => find('[data-action="sound"]').setAttribute("aria-pressed", String(settings.sound)));
  findAll("[data-setting]").forEach(bindControl);
  find("#key-list").append(.../** @type {KeyAction[]} */ (Object.keys(DEFAULT_KEYS)).map(keyRow));
  dialog.addEventListener("keydown", takeKey);
  for (const sheet of document.querySelectorAll("dialog")) sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());
  for (const opener of findAll("[data-opens]")) opener.addEventListener("click", () => /** @type {HTMLDialogElement} */ (find(`#${opener.dataset.opens}`)).showModal());
  dialog.addEventListener("close", () => {
    awaitKey(null);
    if (session.live?.phase === "paused") find('[data-action="resume"]').focus();
  });
  findAll(".menu").forEach(runMenu);
}

/** @param {HTMLElement} element */
function runMenu(element) {
  const menu = /** @type {HTMLDetailsElement} */ (element);
  menu.addEventListener("toggle", () => menu.open && session.pause());
  menu.addEventListener("click", (event) => (menu.open &&= !(event.target instanceof HTMLButtonElement)));
  addEventListener("pointerdown", (event) => (menu.open &&= menu.contains(/** @type {Node} */ (event.target))));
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

/** @param {KeyAction} action */
function keyRow(action) {
  const name = action.startsWith("stack") ? say("keys.stack", { stack: Number(action.slice(-1)) + 1 }) : say(`keys.${action}`);
  const cap = make("kbd", "");
  cap.dataset.key = action;
  const row = make("button", "setting", make("span", "", name), cap);
  row.dataset.rebind = action;
  row.addEventListener("click", () => {
    row.focus();
    awaitKey(rebinding === action ? null : action);
  });
  return row;
}

/** @param {KeyAction | null} action */
function awaitKey(action) {
  rebinding = action;
  for (const row of findAll("[data-rebind]")) row.setAttribute("aria-pressed", String(row.dataset.rebind === action));
  setText(find("#keys-note"), say(action ? "keys.press" : "keys.how"));
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const action = rebinding;
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.code !== "Tab") event.preventDefault();
  awaitKey(null);
  if (RESERVED_KEYS.test(event.code)) return;
  learnKey(event);
  bindKey(action, event.code);
  setText(find("#keys-note"), say("keys.bound", { key: keyName(event.code) }));
  // Otherwise Space would click the row again as it comes up.
  dialog.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
}
