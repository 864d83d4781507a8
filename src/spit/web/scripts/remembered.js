// All that Spit keeps in the browser's local and session storage. If that is blocked or full,
// things are simply forgotten.

/** Each key and its storage. One with a space in it is listed by its first word. */
const KEYS = /** @type {const} */ ({
  // first.js reads this one by itself, and choose-language.js keeps the next, as plain text.
  "spit.settings": "localStorage",
  "spit.language": "localStorage",
  // Nothing writes this one any more, but browsers still hold it, and clearing must remove it.
  "spit.met": "localStorage",
  "spit.family": "localStorage",
  "spit.wishes": "localStorage",
  "spit.calls": "localStorage",
  "spit.notice": "localStorage",
  "spit.discarded": "localStorage",
  "spit.unsaved-game": "localStorage",
  "spit.unsaved-drill": "localStorage",
  "spit.table": "sessionStorage",
  "spit.typed": "sessionStorage",
});

/** @typedef {keyof typeof KEYS} Name */

/**
 * @template T
 * @param {Name} name
 * @param {string} [id] where there are several of that name
 */
export function remembered(name, id) {
  const key = id ? `${name} ${id}` : name;
  return {
    /** @returns {T | null} */
    read() {
      const text = withStorage(name, (storage) => storage.getItem(key));
      try {
        return JSON.parse(text ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {T | null} value */
    write(value) {
      withStorage(name, (storage) =>
        value === null ? storage.removeItem(key) : storage.setItem(key, JSON.stringify(value)),
      );
    },
  };
}

/**
 * The ids of all that are there of one name.
 * @param {Name} name
 */
export function idsOf(name) {
  return keysOf(name).map((key) => key.slice(name.length + 1));
}

/** Every key that is there, with its text. */
export function allRemembered() {
  return Object.fromEntries(
    everyKey().map(([name, key]) => [key, window[KEYS[name]].getItem(key)]),
  );
}

export function forgetAll() {
  for (const [name, key] of everyKey()) window[KEYS[name]].removeItem(key);
}

function everyKey() {
  const names = /** @type {Name[]} */ (Object.keys(KEYS));
  return names.flatMap((name) => keysOf(name).map((key) => /** @type {const} */ ([name, key])));
}

/** @param {Name} name */
function keysOf(name) {
  return (withStorage(name, Object.keys) ?? []).filter((key) => key.split(" ")[0] === name);
}

/**
 * @template T
 * @param {Name} name
 * @param {(storage: Storage) => T} use
 */
function withStorage(name, use) {
  try {
    return use(window[KEYS[name]]);
  } catch {
    return null;
  }
}
