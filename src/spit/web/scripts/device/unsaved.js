// What is on its way into the database. A write there takes a moment, and is dropped if the page
// goes meanwhile. Local storage is written at once, so the next page can finish the write.
import { idsOf, remembered } from "../remembered.js";

/** @template T */
export class Unsaved {
  #name;
  /**
   * The latest value that this page has noted under each id.
   * @type {Map<string, T>}
   */
  #noted = new Map();

  /** @param {"spit.unsaved-game" | "spit.unsaved-drill"} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * What other pages have yet to save.
   * @returns {T[]}
   */
  get leftOver() {
    return idsOf(this.#name).flatMap((id) => remembered(this.#name, id).read() ?? []);
  }

  /**
   * @param {string} id
   * @param {T} value
   */
  note(id, value) {
    this.#noted.set(id, value);
    remembered(this.#name, id).write(value);
  }

  /**
   * @param {string} id
   * @param {T} [saved] if given, a later value that has been noted stays
   */
  drop(id, saved) {
    if (saved && saved !== this.#noted.get(id)) return;
    this.#noted.delete(id);
    remembered(this.#name, id).write(null);
  }
}
