// Keeps `state.input`: whether the player is using touch, a mouse or keys.
import { mine } from "../board/places.js";
import { afterFrame } from "../frames.js";
import { keysInUse } from "../session/keys.js";
/** @import { State } from "../session/state.js" */

/** @param {State} state */
function listenForInput(state) {
  /** Someone who clicks their cards may still spit with Space. That makes no player of keys. */
  let pointsAtCards = false;
  /** @param {State["input"]} input */
  function use(input) {
    if (input === state.input) return;
    state.input = input;
    afterFrame(() => state.changed());
  }
  addEventListener("pointerup", ({ pointerType, target }) => {
    pointsAtCards ||= mine.stacks.includes(/** @type {HTMLElement} */ (target));
    // A player of keys may well click a button between games.
    if (pointsAtCards || state.input !== "keys") use(pointerType === "mouse" ? "mouse" : "touch");
  });
  addEventListener("keydown", ({ code, target, ctrlKey, metaKey, altKey }) => {
    if (state.input === "keys" || ctrlKey || metaKey || altKey) return;
    if (target instanceof Element && target.closest("input, textarea, dialog")) return;
    const [keys] = keysInUse(state);
    const action = Object.keys(keys).find((each) => keys[each] === code);
    if (action?.startsWith("stack")) pointsAtCards = false;
    if (!pointsAtCards && (action || code === "Tab" || code === "Enter")) use("keys");
  });
}

export default { listen: listenForInput };
