// The list of keys in Settings. While two share the screen, it lists the keys of both.
import { find, findAll, make, onAction, setText, whenChanged } from "../../dom.js";
import { FAR, keyName, learnKey } from "../../session/keys.js";
import { isShared } from "../../session/queries.js";
import { DEFAULT_KEYS, DEFAULT_SHARED_KEYS, changeSettings, settings } from "../../settings.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** The keys that change what others mean, and so cannot be bound. */
const MODIFIERS = /^(Control|Alt|Meta|OS|Shift)/;
/** The browser's own keys. A key that the browser does not know has an empty code. */
const BROWSERS_KEYS = /^(F\d+|)$/;

const dialog = find("#settings");
const list = find("#key-list");

/** @param {State} state */
function listenToRebinding(state) {
  onAction("reset-keys", () => changeSettings({ [keySetting(state)]: defaultKeys(state) }));
  onAction("settings", () => awaitKey(state, null));
  list.addEventListener("click", ({ target }) => {
    const row = /** @type {Element} */ (target).closest("button");
    if (!row) return;
    const action = String(row.dataset.rebind);
    row.focus();
    awaitKey(state, state.rebinding.action === action ? null : action);
  });
  dialog.addEventListener("keydown", (event) => takeKey(state, event));
}

/** The rows are made only when the actions change, so that a row keeps the focus. */
const drawRows = whenChanged(
  (state) => [keySetting(state)],
  (state) =>
    list.replaceChildren(...Object.keys(defaultKeys(state)).map((each) => makeRow(state, each))),
);

const drawRebinding = whenChanged(
  (state) => [settings, keySetting(state), state.keyboard, state.rebinding],
  (state) => {
    drawRows(state);
    const note = noteOf(state);
    for (const row of findAll("[data-rebind]", list)) {
      const action = String(row.dataset.rebind);
      const isWaiting = action === state.rebinding.action;
      setText(find("kbd", row), keyName(state, settings[keySetting(state)][action]));
      row.setAttribute("aria-pressed", String(isWaiting));
      setText(find("small", row), isWaiting ? note : "");
      if (isWaiting) row.scrollIntoView({ block: "nearest" });
    }
    setText(find("#keys-note"), note);
  },
);

/**
 * @param {State} state
 * @param {string} action
 */
function makeRow(state, action) {
  // A screen reader hears the note from #keys-note, and should not hear it twice.
  const note = make("small", "key-note");
  note.setAttribute("aria-hidden", "true");
  const name = make("span", "", actionName(state, action));
  const row = make("button", "setting key", name, make("kbd", ""), note);
  row.dataset.rebind = action;
  return row;
}

/**
 * @param {State} state
 * @param {string} action
 */
function actionName(state, action) {
  const plain = action.replace(FAR, "");
  const name = plain.startsWith("stack")
    ? say("keys.stack", { stack: Number(plain.slice(-1)) + 1 })
    : say(`keys.${plain}`);
  if (!isShared(state) || action === "pause") return name;
  return say("keys.of_player", { player: action.startsWith(FAR) ? 2 : 1, action: name });
}

/** @param {State} state */
function noteOf(state) {
  const { action, bound, refusal } = state.rebinding;
  if (bound) return say("keys.bound", { key: keyName(state, bound) });
  return action ? say(refusal ?? "keys.press") : "";
}

/**
 * The message that says why a key cannot be bound, or null if it can.
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function refusalOf(state, { code, ctrlKey, altKey, metaKey }) {
  if (MODIFIERS.test(code) || ctrlKey || altKey || metaKey) return "keys.refused.modifier";
  if (BROWSERS_KEYS.test(code)) return "keys.refused.browser";
  // A lone player needs Enter to press whatever has the focus.
  return code === "Enter" && !isShared(state) ? "keys.refused.enter" : null;
}

/**
 * Binds a pressed key to the action that waits for one, or says why not and goes on waiting.
 * Escape and Tab end the wait.
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function takeKey(state, event) {
  const { action } = state.rebinding;
  if (!action) return;
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (event.code !== "Tab" && !isShortcut) event.preventDefault();
  // The key that chose the row may still be down.
  if (event.repeat) return;
  if (["Tab", "Escape"].includes(event.code)) return awaitKey(state, null);
  const refusal = refusalOf(state, event);
  if (refusal) {
    state.rebinding = { ...state.rebinding, refusal };
    return state.changed();
  }
  learnKey(state, event);
  bindKey(state, action, event.code);
  // Otherwise Space would click the row again as it comes up.
  dialog.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
}

/**
 * The name of the setting that holds the keys for the game on the table.
 * @param {State} state
 */
function keySetting(state) {
  return isShared(state) ? "sharedKeys" : "keys";
}

/**
 * The keys that this setting has until the player changes them.
 * @param {State} state
 */
function defaultKeys(state) {
  return isShared(state) ? DEFAULT_SHARED_KEYS : DEFAULT_KEYS;
}

/**
 * Makes an action wait for its new key, or with null stops waiting.
 * @param {State} state
 * @param {string | null} action
 */
function awaitKey(state, action) {
  state.rebinding = { action, bound: null };
  state.changed();
}

/**
 * Gives an action a key. An action that had the key gets the old one, so that none is left without.
 * @param {State} state
 * @param {string} action
 * @param {string} code
 */
function bindKey(state, action, code) {
  const keys = settings[keySetting(state)];
  const swapped = Object.entries(keys).map(([name, bound]) => [
    name,
    bound === code ? keys[action] : bound,
  ]);
  state.rebinding = { action: null, bound: code };
  changeSettings({ [keySetting(state)]: { ...Object.fromEntries(swapped), [action]: code } });
}

export default { listen: listenToRebinding, draw: drawRebinding };
