// The list of keys in Settings. While two share the screen, it lists the keys of both.
import { find, findAll, make, onAction, setText } from "../dom.js";
import {
  FAR,
  awaitKey,
  bindKey,
  defaultKeys,
  keyName,
  keySetting,
  learnKey,
  resetKeys,
} from "../game/keys.js";
import { whenChanged } from "../game/memo.js";
import { isShared } from "../game/queries.js";
import { settings } from "../settings.js";
import { say } from "../words.js";
/** @import { State } from "../game/state.js" */

/** The keys that cannot be bound. A key that the browser does not know has an empty code. */
const RESERVED_KEYS = /^(Tab|Escape|(Control|Alt|Meta|Shift).*|F\d+|)$/;

const dialog = find("#settings");
const list = find("#key-list");

/** @param {State} state */
export function listenToRebinding(state) {
  onAction("reset-keys", () => resetKeys(state));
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

export const drawRebinding = whenChanged(
  (state) => [settings, keySetting(state), state.keyboard, state.rebinding],
  (state) => {
    drawRows(state);
    for (const row of findAll("[data-rebind]", list)) {
      const action = String(row.dataset.rebind);
      setText(find("kbd", row), keyName(state, settings[keySetting(state)][action]));
      row.setAttribute("aria-pressed", String(action === state.rebinding.action));
    }
    setText(find("#keys-note"), noteOf(state));
  },
);

/**
 * @param {State} state
 * @param {string} action
 */
function makeRow(state, action) {
  const row = make(
    "button",
    "setting",
    make("span", "", actionName(state, action)),
    make("kbd", ""),
  );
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
  const { action, bound } = state.rebinding;
  if (bound) return say("keys.bound", { key: keyName(state, bound) });
  return say(action ? "keys.press" : "keys.how");
}

/**
 * Binds a pressed key to the action that waits for one. A reserved key ends the wait.
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function takeKey(state, event) {
  const { action } = state.rebinding;
  if (!action || event.ctrlKey || event.altKey || event.metaKey) return;
  if (event.code !== "Tab") event.preventDefault();
  // A lone player needs Enter to press whatever has the focus.
  const isReserved = RESERVED_KEYS.test(event.code) || (event.code === "Enter" && !isShared(state));
  if (isReserved) return awaitKey(state, null);
  learnKey(state, event);
  bindKey(state, action, event.code);
  // Otherwise Space would click the row again as it comes up.
  dialog.addEventListener("keyup", (up) => up.preventDefault(), { once: true });
}
