// A list on the projector. It fills the room that it has, and turns its pages by itself.
import { findAll, setText } from "../../../dom.js";
import { say } from "../../../words.js";
import { arrange, pageOf } from "./arrange.js";
/** @import { Cell } from "./arrange.js" */

const PAGE_MS = 7000;
/** How many sizes projector.css has for a name that is too long, as `data-fit`. */
const FITS = 6;
/** A short list spreads out, until its rows are this much taller than they need be. */
const MOST_STRETCH = 1.25;

/**
 * Only the page that shows has elements, and a thing keeps its element until it changes.
 * @template T
 */
export class PagedList {
  /** @type {T[]} */
  #things = [];
  /** @type {Map<string, HTMLElement>} by the JSON of what they show */
  #items = new Map();
  #pinned = 0;
  #turns = 0;
  #shape = "";
  #list;
  #label;
  #cell;
  #makeItem;

  /**
   * @param {HTMLElement} list it fills its parent, whose size does not depend on it
   * @param {HTMLElement | null} label says which page it is
   * @param {Cell} cell
   * @param {(thing: T) => HTMLElement} makeItem
   */
  constructor(list, label, cell, makeItem) {
    this.#list = list;
    this.#label = label;
    this.#cell = cell;
    this.#makeItem = makeItem;
  }

  start() {
    new ResizeObserver(() => this.#draw()).observe(this.#list);
    setInterval(() => {
      this.#turns++;
      this.#draw();
    }, PAGE_MS);
  }

  /**
   * @param {T[]} things plain data, which holds all that `makeItem` shows
   * @param {number} [pinned] so many of the first stay put
   */
  show(things, pinned = 0) {
    [this.#things, this.#pinned] = [things, pinned];
    this.#draw();
  }

  #draw() {
    const list = this.#list;
    const { clientWidth, clientHeight } = list;
    if (this.#label && !clientHeight) setText(this.#label, "");
    if (!clientHeight) return;
    const em = parseFloat(getComputedStyle(/** @type {Element} */ (list.parentElement)).fontSize);
    const room = { width: clientWidth / em, height: clientHeight / em };
    const { zoom, columns, rows } = arrange(this.#things.length, room, this.#cell);
    const { shown, page, pages } = pageOf(this.#things, columns * rows, this.#pinned, this.#turns);
    this.#turns = page - 1;
    if (this.#label) setText(this.#label, pages > 1 ? say("projector.page", { page, pages }) : "");

    const shape = [clientWidth, clientHeight, em, zoom, columns, rows].join();
    const known = shape === this.#shape ? this.#items : new Map();
    this.#shape = shape;
    const tallest = MOST_STRETCH * this.#cell.height;
    list.classList.toggle("single", this.#things.length === 1);
    list.style.fontSize = `${zoom}em`;
    list.style.gridTemplateRows = `repeat(${rows}, minmax(0, ${tallest}em))`;
    list.style.gridTemplateColumns = `repeat(${columns}, minmax(0, 1fr))`;
    this.#items = new Map(
      shown.map((thing) => {
        const key = JSON.stringify(thing);
        return [key, known.get(key) ?? this.#makeItem(thing)];
      }),
    );
    const items = [...this.#items.values()];
    const fresh = items.filter((item) => !item.isConnected);
    for (const old of [...list.children]) if (!items.some((item) => item === old)) old.remove();
    items.forEach((item, at) => {
      if (list.children[at] !== item) list.insertBefore(item, list.children[at] ?? null);
    });
    fitNames(fresh);
  }
}

/**
 * Makes each long name smaller, and then gives it a second line, until all of it shows.
 * @param {HTMLElement[]} places
 */
export function fitNames(places) {
  let names = places.flatMap((place) => findAll("bdi", place));
  for (const name of names) delete name.dataset.fit;
  for (let fit = 1; fit <= FITS && names.length; fit++) {
    names = names.filter(isCut); // all are measured before any changes, which is one layout
    for (const name of names) name.dataset.fit = String(fit);
  }
}

/** @param {HTMLElement} name */
function isCut(name) {
  const lines = name.clientHeight / parseFloat(getComputedStyle(name).lineHeight);
  return name.scrollWidth > name.clientWidth || lines > 2.5;
}
