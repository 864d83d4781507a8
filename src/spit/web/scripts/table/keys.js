// The names of the keys, as the player's own keyboard has them, and their place on the table.
import { find, findAll, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { fromLeft, mine } from "./places.js";
/** @import { KeyAction } from "../settings.js" */

/** @type {Record<string, string>} */
const SIGNS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

/** From physical key to its character. @type {Map<string, string>} */
const layout = new Map();
let hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;

/** @param {KeyAction} action */
export function keyName(action) {
  const code = settings.keys[action];
  if (code === "Space") return say("keys.space");
  const character = layout.get(code)?.toUpperCase();
  // A vowel sign needs something to sit on.
  if (character) return /^\p{M}/u.test(character) ? `◌${character}` : character;
  return SIGNS[code] ?? code.replace(/^(Key|Digit)/, "");
}

/** @param {number} stack */
export function stackAction(stack) {
  return /** @type {KeyAction} */ (`stack${fromLeft(stack)}`);
}

/** Only Chromium on HTTPS tells its layout; elsewhere each key is learnt when pressed. @param {KeyboardEvent} event */
export function learnKey(event) {
  const isPlain = [...event.key].length === 1 && !event.shiftKey;
  if (hasKeyboard && (!isPlain || layout.get(event.code) === event.key)) return;
  hasKeyboard = true;
  if (isPlain) layout.set(event.code, event.key);
  drawKeys();
}

export function showKeys() {
  followSettings(drawKeys);
  const { keyboard } = /** @type {{keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap?.().then((map) => {
    map.forEach((character, code) => layout.set(code, character));
    drawKeys();
  }, () => {});
}

/**
 * A key that is taken swaps with this one, so that every action keeps a key.
 * @param {KeyAction} action
 * @param {string} code
 */
export function bindKey(action, code) {
  const others = Object.entries(settings.keys).map(([name, bound]) => [name, bound === code ? settings.keys[action] : bound]);
  changeSettings({ keys: { ...settings.keys, ...Object.fromEntries(others), [action]: code } });
}

function drawKeys() {
  document.documentElement.dataset.keys = String(hasKeyboard && settings.showKeys);
  mine.stacks.forEach((place, stack) => (find("kbd", place).dataset.key = stackAction(stack)));
  for (const cap of findAll("kbd[data-key]")) setText(cap, keyName(/** @type {KeyAction} */ (cap.dataset.key)));
  const names = Object.keys(settings.keys).map((action) => [action, keyName(/** @type {KeyAction} */ (action))]);
  setText(find("#board-help"), say("keys.help", Object.fromEntries(names)));
}
