// The list of keys in Settings. While two share the screen, it is the list of theirs.
import { find, findAll, make, onAction, setText } from "../dom.js";
import {
  DEFAULT_KEYS,
  DEFAULT_SHARED_KEYS,
  changeSettings,
  followSettings,
  settings,
} from "../settings.js";
import { say } from "../words.js";
import { FAR, bindKey, keyName, keySet, learnKey } from "../input/key-labels.js";

const RESERVED_KEYS = /^(Tab|Escape|(Control|Alt|Meta|Shift).*|F\d+|)$/;
const USUAL = { keys: DEFAULT_KEYS, sharedKeys: DEFAULT_SHARED_KEYS };

const dialog = find("#settings");
/** The action that waits for its new key. @type {string | null} */
let rebinding = null;

export function offerRebinding() {
  onAction("reset-keys", () => changeSettings({ [keySet()]: USUAL[keySet()] }));
  dialog.addEventListener("keydown", takeKey);
  followSettings(nameKeys);
}

export function listKeys() {
  find("#key-list").replaceChildren(...Object.keys(USUAL[keySet()]).map(keyRow));
  awaitKey(null);
  nameKeys();
}

function nameKeys() {
  for (const row of findAll("[data-rebind]"))
    setText(find("kbd", row), keyName(settings[keySet()][String(row.dataset.rebind)] ?? ""));
}

/** @param {string} action */
function keyRow(action) {
  const row = make("button", "setting", make("span", "", actionName(action)), make("kbd", ""));
  row.dataset.rebind = action;
  row.addEventListener("click", () => {
    row.focus();
    awaitKey(rebinding === action ? null : action);
  });
  return row;
}

/** @param {string} action */
function actionName(action) {
  const plain = action.replace(FAR, "");
  const name = plain.startsWith("stack")
    ? say("keys.stack", { stack: Number(plain.slice(-1)) + 1 })
    : say(`keys.${plain}`);
  return keySet() === "keys" || action === "pause"
    ? name
    : say("keys.of_player", { player: plain === action ? 1 : 2, action: name });
}

/** @param {string | null} action */
function awaitKey(action) {
  rebinding = action;
  for (const row of findAll("[data-rebind]"))
    row.setAttribute("aria-pressed", String(row.dataset.rebind === action));
  setText(find("#keys-note"), say(action ? "keys.press" : "keys.how"));
}

/** @param {KeyboardEvent} event */
function takeKey(event) {
  const action = rebinding;
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.code !== "Tab") event.preventDefault();
  awaitKey(null);
  // For one player, Enter presses whatever has the focus.
  if (RESERVED_KEYS.test(event.code) || (event.code === "Enter" && keySet() === "keys")) return;
  learnKey(event);
  bindKey(action, event.code);
  setText(find("#keys-note"), say("keys.bound", { key: keyName(event.code) }));
  // Otherwise Space would click the row again as it comes up.
  dialog.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
}
