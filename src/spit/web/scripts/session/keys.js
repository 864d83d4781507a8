// Which key does what, and what each key is called on the player's own keyboard.
import { settings } from "../settings.js";
import { say } from "../words.js";
import { isShared } from "./queries.js";
/** @import { Keys } from "../settings.js" */
/** @import { State } from "./state.js" */

/** At a shared keyboard, the far player's actions begin with this. */
export const FAR = "far-";

/** @type {Record<string, string>} */
const SIGNS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Semicolon: ";",
  Quote: "'",
};

/**
 * The key of each action, for the near player and then for the far one if there is one.
 * @param {State} state
 * @returns {Keys[]}
 */
export function keysInUse(state) {
  if (!isShared(state)) return [settings.keys];
  /** @type {Keys[]} */
  const [near, far] = [{}, {}];
  for (const [action, code] of Object.entries(settings.sharedKeys)) {
    (action.startsWith(FAR) ? far : near)[action.replace(FAR, "")] = code;
  }
  return [near, far];
}

/**
 * What is printed on a physical key, as far as the page knows.
 * @param {State} state
 * @param {string} code
 */
export function keyName({ keyboard }, code) {
  if (code === "Space") return say("keys.space");
  const character = keyboard.layout.get(code)?.toUpperCase();
  // A vowel sign cannot stand alone, so it is shown on a dotted circle.
  if (character) return /^\p{M}/u.test(character) ? `◌${character}` : character;
  return SIGNS[code] ?? code.replace(/^(Key|Digit)/, "");
}

/**
 * Learns the whole layout, from a browser that tells it.
 * @param {State} state
 * @param {Iterable<[code: string, character: string]>} characters
 */
export function learnLayout(state, characters) {
  const { present, layout } = state.keyboard;
  state.keyboard = { present, layout: new Map([...layout, ...characters]) };
  state.changed();
}

/**
 * Learns from a key press that there is a keyboard, and what is printed on that key.
 * @param {State} state
 * @param {{code: string, key: string, shiftKey: boolean}} press
 */
export function learnKey(state, { code, key, shiftKey }) {
  const { present, layout } = state.keyboard;
  const isNew = [...key].length === 1 && !shiftKey && layout.get(code) !== key;
  if (present && !isNew) return;
  state.keyboard = { present: true, layout: isNew ? new Map(layout).set(code, key) : layout };
  state.changed();
}
