// What the browser's tabs, and the pages that follow one another in them, know about calls.
import { onTabNews } from "../device/tabs.js";
import { remembered } from "../remembered.js";

/**
 * @typedef {object} Note It exists while a call can come.
 * @property {{kind: string, id: string}[]} awaited
 * @property {string} [rung] the call that has sounded
 * @property {string} [closed] the call that the player has closed
 */

/** @type {ReturnType<typeof remembered<Note>>} */
const stored = remembered("spit.calls");

/** It is held here too, in case the storage is full. */
export let note = read();

/** @param {Partial<Note>} changes */
export function changeNote(changes) {
  const changed = { awaited: [], ...note, ...changes };
  stored.write((note = changed.awaited.length ? changed : null));
}

/** @param {() => void} listener is called when another page may have changed the note */
export function onNoteChange(listener) {
  const readAgain = () => {
    note = read();
    listener();
  };
  addEventListener("storage", ({ key }) => (key ?? "spit.calls") === "spit.calls" && readAgain());
  addEventListener("pageshow", readAgain);
  onTabNews(({ type }) => {
    if (type !== "cleared") return;
    changeNote({ awaited: [] });
    listener();
  });
}

function read() {
  const found = stored.read();
  return Array.isArray(found?.awaited) ? found : null;
}
