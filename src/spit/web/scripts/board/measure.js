// Tells the styles the table's size and shape, which older phones cannot ask for themselves.
import { table } from "./places.js";

/** @type {Record<string, (width: number, height: number) => boolean>} */
const SHAPES = {
  wide: (width, height) => width / height >= 5 / 4,
  roomy: (width, height) => width >= 600 && height >= 600,
  low: (_, height) => height <= 500,
};

let measured = "";

// An observer is called between layout and paint, so no frame shows the old size.
new ResizeObserver(measureTable).observe(table);

/** Call this before measuring a card, if the table may have been shown or resized in this task. */
export function measureTable() {
  const { clientWidth: width, clientHeight: height } = table;
  if (!width || !height || measured === `${width} ${height}`) return;
  measured = `${width} ${height}`;
  table.style.setProperty("--table-width", `${width}px`);
  table.style.setProperty("--table-height", `${height}px`);
  // A meter's notches are even only if they are whole pixels wide.
  table.style.setProperty("--dot", `${Math.floor(Math.min(width / 125, height / 70))}px`);
  for (const [shape, isSo] of Object.entries(SHAPES)) {
    table.classList.toggle(`table-${shape}`, isSo(width, height));
  }
}
