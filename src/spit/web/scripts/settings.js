// The player's settings, kept in the browser. A damaged value falls back to its default.
import { remembered } from "./remembered.js";

/** @type {ReturnType<typeof remembered<Record<string, unknown>>>} */
const chosen = remembered("spit.settings");

/** Physical keys, so that they work under any keyboard layout. Stacks count from the left. */
export const DEFAULT_KEYS = {
  stack0: "KeyA",
  stack1: "KeyS",
  stack2: "KeyD",
  stack3: "KeyF",
  stack4: "KeyG",
  spit: "Space",
  left: "ArrowLeft",
  right: "ArrowRight",
  lift: "ArrowUp",
  pause: "KeyP",
  readPiles: "KeyQ",
  readMine: "KeyW",
  readTheirs: "KeyE",
  hint: "KeyH",
};

/** The keys for two players at one keyboard, who have an end of it each. */
export const DEFAULT_SHARED_KEYS = {
  stack0: "KeyA",
  stack1: "KeyS",
  stack2: "KeyD",
  stack3: "KeyF",
  stack4: "KeyG",
  spit: "Space",
  left: "KeyZ",
  right: "KeyX",
  lift: "KeyQ",
  "far-stack0": "KeyJ",
  "far-stack1": "KeyK",
  "far-stack2": "KeyL",
  "far-stack3": "Semicolon",
  "far-stack4": "Quote",
  "far-spit": "Enter",
  "far-left": "ArrowLeft",
  "far-right": "ArrowRight",
  "far-lift": "ArrowUp",
  pause: "KeyY",
};

const DEFAULTS = {
  level: /** @type {number | "auto"} */ ("auto"),
  short: false,
  /** Whether the game is Speed. It is then played by those of `rules` that work in it. */
  speed: false,
  /** The length of a game with a friend: "whole", "short" or "speed". */
  friendLength: "short",
  rules: "spit",
  /** The player's own mix of house rules, which is remembered while a named set is chosen. */
  ownRules: "spit",
  faceToFace: true,
  hints: true,
  autoSpit: false,
  turnByHand: false,
  skipAhead: true,
  relaxed: false,
  /** Whether the site opens onto dealt cards, and not at home. */
  dealAtOnce: false,
  leftHanded: false,
  sound: true,
  vibration: true,
  /** Whether the page speaks the race itself, in place of a screen reader. */
  ownVoice: false,
  reactions: true,
  theme: "dark",
  /** A card back and a table that the ladder has given, or "" for the usual one. */
  back: "",
  felt: "",
  traditionalPack: false,
  fourColours: false,
  contrast: "device",
  motion: "device",
  showKeys: true,
  keys: /** @type {Keys} */ (DEFAULT_KEYS),
  sharedKeys: /** @type {Keys} */ (DEFAULT_SHARED_KEYS),
};

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {Record<string, string>} Keys From each action to its key. */

/** @param {unknown} value */
function isRulesName(value) {
  return typeof value === "string" && /^spit(\+[a-z-]{1,20}(=[01]:\d{1,4})?){0,12}$/.test(value);
}

/**
 * Whether `value` gives each of the usual actions a key of its own.
 * @param {any} value
 * @param {Keys} usual
 */
function hasKeyForEach(value, usual) {
  const codes = Object.keys(usual).map((action) => value?.[action]);
  return (
    codes.every((code) => typeof code === "string" && /^\w{1,30}$/.test(code)) &&
    new Set(codes).size === codes.length
  );
}

/**
 * What a stored value must pass. Any other setting only has to be of its default's type.
 * @type {Record<string, (value: any) => boolean>}
 */
const CHECKS = {
  rules: isRulesName,
  ownRules: isRulesName,
  level: (value) => value === "auto" || (Number.isInteger(value) && value >= 1 && value <= 20),
  friendLength: (value) => ["whole", "short", "speed"].includes(value),
  theme: (value) => ["dark", "light", "device"].includes(value),
  contrast: (value) => ["device", "high", "normal"].includes(value),
  motion: (value) => ["device", "reduced", "full"].includes(value),
  keys: (value) => hasKeyForEach(value, DEFAULT_KEYS),
  sharedKeys: (value) => hasKeyForEach(value, DEFAULT_SHARED_KEYS),
};

/** @returns {Record<string, unknown>} */
function stored() {
  const value = chosen.read();
  return value?.constructor === Object ? withSpeedApart(value) : {};
}

/**
 * Earlier versions chose Speed by the name of the rules, as in "speed+jokers".
 * @param {Record<string, unknown>} found
 */
function withSpeedApart(found) {
  for (const name of ["rules", "ownRules"]) {
    const rules = found[name];
    if (typeof rules !== "string" || !rules.startsWith("speed")) continue;
    found[name] = rules.replace("speed", "spit");
    if (name === "rules") found.speed = true;
  }
  return found;
}

function load() {
  const found = stored();
  const entries = Object.entries(DEFAULTS).map(([name, fallback]) => {
    const isValid = CHECKS[name] ?? ((value) => typeof value === typeof fallback);
    return [name, isValid(found[name]) ? found[name] : fallback];
  });
  return /** @type {Settings} */ (Object.fromEntries(entries));
}

/**
 * The settings in force. A change replaces the whole object.
 * @type {Readonly<Settings>}
 */
export let settings = load();

/**
 * Changes some settings. Only what was chosen is stored, so that a default can change later.
 * @param {Partial<Settings>} changes
 */
export function changeSettings(changes) {
  settings = { ...settings, ...changes };
  chosen.write({ ...stored(), ...changes });
  broadcast();
}

/** @param {() => void} listener */
export function onSettingsChange(listener) {
  addEventListener("spit:settings", listener);
}

/** An event carries the change, because first.js needs it too and can import nothing. */
function broadcast() {
  dispatchEvent(new CustomEvent("spit:settings", { detail: settings }));
}

// A look that follows the device changes when the device's does.
for (const query of ["color-scheme: light", "contrast: more", "reduced-motion: reduce"]) {
  matchMedia(`(prefers-${query})`).addEventListener("change", broadcast);
}
