// The names of the keys, as the player's own keyboard has them, and their place on the table.
import { find, findAll, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { fromLeft, mine, stackCount, theirs } from "../board/places.js";
import { session } from "../game/session.js";
/** @import { Keys } from "../settings.js" */

/** @type {Record<string, string>} */
const SIGNS = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Semicolon: ";",
  Quote: "'",
};

/** What the actions of the second player at a keyboard begin with. */
export const FAR = "far-";

/** From physical key to its character. @type {Map<string, string>} */
const layout = new Map();
let hasKeyboard = matchMedia("(hover: hover) and (pointer: fine)").matches;

/** The setting that holds the keys of the game on the table. */
export function keySet() {
  return session.state?.isShared ? "sharedKeys" : "keys";
}

/** For each player at this keyboard, the key of each action. @returns {Keys[]} */
export function keysInUse() {
  if (keySet() === "keys") return [settings.keys];
  const all = Object.entries(settings.sharedKeys);
  const of = (/** @type {boolean} */ isFar) =>
    all
      .filter(([action]) => action.startsWith(FAR) === isFar)
      .map(([action, code]) => [action.replace(FAR, ""), code]);
  return [Object.fromEntries(of(false)), Object.fromEntries(of(true))];
}

/** @param {string} code */
export function keyName(code) {
  if (code === "Space") return say("keys.space");
  const character = layout.get(code)?.toUpperCase();
  // A vowel sign needs something to sit on.
  if (character) return /^\p{M}/u.test(character) ? `◌${character}` : character;
  return SIGNS[code] ?? code.replace(/^(Key|Digit)/, "");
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
  session.follow(({ fresh }) => fresh && drawKeys());
  const { keyboard } =
    /** @type {{keyboard?: {getLayoutMap?: () => Promise<Map<string, string>>}}} */ (navigator);
  keyboard?.getLayoutMap?.().then(
    (map) => {
      map.forEach((character, code) => layout.set(code, character));
      drawKeys();
    },
    () => {},
  );
}

/**
 * A key that is taken swaps with this one, so that every action keeps a key.
 * @param {string} action
 * @param {string} code
 */
export function bindKey(action, code) {
  const keys = settings[keySet()];
  const others = Object.entries(keys).map(([name, bound]) => [
    name,
    bound === code ? keys[action] : bound,
  ]);
  changeSettings({ [keySet()]: { ...Object.fromEntries(others), [action]: code } });
}

function drawKeys() {
  const inUse = keysInUse();
  document.documentElement.dataset.keys = String(
    inUse.length > 1 ? !settings.faceToFace : hasKeyboard && settings.showKeys,
  );
  for (const side of [mine, theirs])
    side.stacks.forEach(
      (place, stack) => (find("kbd", place).dataset.key = `stack${fromLeft(stack, side)}`),
    );
  for (const cap of findAll("kbd[data-key]")) {
    const action = String(cap.dataset.key);
    if (cap.classList.contains("far"))
      cap.dataset.text = keyName(settings.sharedKeys[FAR + action]);
    else setText(cap, keyName(inUse[0][action]));
  }
  const help = inUse.map((keys, player) => {
    const names = Object.fromEntries(
      Object.entries(keys).map(([action, code]) => [action, keyName(code)]),
    );
    const stacks = Array.from({ length: stackCount() }, (_, place) => names[`stack${place}`]).join(
      ", ",
    );
    return say(inUse.length > 1 ? "keys.help_shared" : "keys.help", {
      ...names,
      stacks,
      player: player + 1,
    });
  });
  setText(find("#board-help"), help.join(" "));
}
