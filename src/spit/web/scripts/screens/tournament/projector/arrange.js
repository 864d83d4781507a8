// How many things fit on a screen that nobody can scroll, and which of them a page shows.

/**
 * @typedef {object} Cell The room that one thing needs, in em of its own text.
 * @property {number} width
 * @property {number} height
 * @property {number} least
 * @property {number} most these two bound the size of its text, as a share of the usual
 */

const STEP = 0.02;

/**
 * The grid with the largest text that holds them all, or else the fullest that can still be read.
 * @param {number} count
 * @param {{width: number, height: number}} room in em
 * @param {Cell} cell
 */
export function arrange(count, room, { width, height, least, most }) {
  for (let zoom = most; ; zoom = Math.max(zoom - STEP, least)) {
    const across = Math.max(Math.floor(room.width / (width * zoom)), zoom === least ? 1 : 0);
    const down = Math.max(Math.floor(room.height / (height * zoom)), zoom === least ? 1 : 0);
    if (across * down >= Math.max(count, 1)) {
      const columns = Math.max(Math.ceil(count / down), 1);
      return { zoom, columns, rows: Math.max(Math.ceil(count / columns), 1) };
    }
    if (zoom === least) return { zoom, columns: across, rows: down };
  }
}

/**
 * What shows after so many turns. The first `pinned` stay put, if that leaves room for any others.
 * If it does not, the pages hold only them.
 * @template T
 * @param {T[]} things
 * @param {number} places
 * @param {number} pinned
 * @param {number} turns
 */
export function pageOf(things, places, pinned, turns) {
  const staying = pinned < places ? things.slice(0, pinned) : [];
  const turning = pinned < places ? things.slice(pinned) : things.slice(0, pinned);
  const size = places - staying.length;
  const pages = Math.max(Math.ceil(turning.length / size), 1);
  const at = turns % pages;
  return { shown: [...staying, ...turning.slice(at * size, (at + 1) * size)], page: at + 1, pages };
}
