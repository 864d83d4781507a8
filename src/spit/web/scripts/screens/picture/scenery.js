// The ornaments of pictures.
import { CREAM, GOLD, INK, MIDDLE, WIDTH } from "./brush.js";
import { paintSvg } from "./svg.js";
/** @import { Brush } from "./brush.js" */

const ORANGE = "#f07f2a";
const CONFETTI_COLOURS = [GOLD, "#9bdcff", ORANGE, CREAM, "#7be0a4"];
/** Each piece's place. They keep to the edges, clear of the words. */
// prettier-ignore
const CONFETTI = [
  [26, 76], [332, 72], [14, 196], [344, 204], [58, 52], [300, 50], [12, 322], [348, 262],
  [20, 372], [343, 346], [24, 420], [336, 424],
];

/**
 * @param {Brush} brush
 * @param {string} colour
 * @param {number[]} from
 */
export function drawRays(brush, colour, [x, y]) {
  for (let turn = 0; turn < 360; turn += 24) {
    brush.at([x, y, turn], () => brush.fill(colour, "M0 0L700-74V74Z"));
  }
}

/** @param {Brush} brush */
export function drawGarland(brush) {
  for (let left = 0; left <= WIDTH; left += 90) {
    for (let flower = 0; flower < 12; flower++) {
      const along = flower / 12;
      brush.disc(flower % 2 ? GOLD : ORANGE, [left + 90 * along, 84 * along * (1 - along), 5.5]);
    }
    brush.fill("#56b26e", `M${left} 4q11 16 0 32q-11-16 0-32`);
  }
}

/** @param {Brush} brush */
export function drawConfetti(brush) {
  CONFETTI.forEach(([x, y], at) => {
    const colour = CONFETTI_COLOURS[at % CONFETTI_COLOURS.length];
    brush.at([x, y, at * 67], () => brush.box(colour, [0, 0, 6, 10], 2));
  });
}

/**
 * Five cards from the page's own pack. They are always the same, so they give no deal away.
 * @param {Brush} brush
 * @param {number} y
 */
export function drawFan(brush, y) {
  ["TS", "JH", "QS", "KD", "AC"].forEach(([rank, suit], at) => {
    const paint = { color: "HD".includes(suit) ? "#c4162a" : INK };
    const part = (/** @type {string} */ id, place = [0, 0, 0]) =>
      brush.at(place, () => paintSvg(brush.canvas, document.getElementById(id), paint));
    brush.at([MIDDLE, y + 380, (at - 2) * 7.6, 0.54], () => {
      brush.canvas.translate(-50, -380 / 0.54 - 70);
      part("blank");
      part(`rank-${rank}`);
      part(`suit-${suit}`, [67, 11, 0, 0.25]);
      if ("JQK".includes(rank)) part(`court-${rank}`);
      else part(`suit-${suit}`, [30, 73, 0, 0.57]);
    });
  });
}

/**
 * A sun that rises behind the hills, and a kite.
 * @param {Brush} brush
 * @param {number} y the horizon
 */
export function drawSunrise(brush, y) {
  drawRays(brush, "#9c3a11", [MIDDLE, y]);
  ["#ad4612", "#cc5f1a", "#ffb25e"].forEach((colour, ring) => {
    brush.disc(colour, [MIDDLE, y, 140 - ring * 36]);
  });
  brush.at([306, y - 128, 24], () => {
    brush.fill("#ffdfc7", "M0-17L13-3L0 17L-13-3ZM0 15l5 8H-5Z");
    brush.fill(ORANGE, "M0-17L13-3H0ZM0 17L-13-3H0Z");
  });
  brush.fill("#74280b", `M0 ${y - 22}q70-26 160 8t200-8V640H0Z`);
  brush.fill("#5e1f08", `M0 ${y + 4}q90 16 190-8t170 4V640H0Z`);
}

/**
 * @param {Brush} brush
 * @param {number[]} place its middle
 */
export function drawFlame(brush, [x, y]) {
  brush.disc("#ffb25e", [x, y, 17]);
  brush.at([x, y, 0], () => {
    brush.fill("#5e1f08", "M-1-12c1 6 9 8 9 15a8 8 0 0 1-16 0q0-4 3-6q0 3 2 3c1-4-1-7 2-12Z");
    brush.fill("#ffb25e", "M0 2q7 7 0 9q-7-2 0-9Z");
  });
}

/**
 * @param {Brush} brush
 * @param {number} y its middle
 */
export function drawStopwatch(brush, y) {
  brush.at([MIDDLE, y, 0], () => {
    [-34, -6, 22].forEach((down, at) => brush.box("#8b66c4", [-141, down, at % 2 ? 52 : 36, 6], 3));
    brush.box(GOLD, [0, -108, 14, 18], 0);
    brush.box(GOLD, [0, -119, 36, 13], 4);
    brush.at([0, 0, 45], () => brush.box(GOLD, [0, -107, 18, 16], 3));
    brush.disc(GOLD, [0, 0, 103]);
    brush.disc("#2c164c", [0, 0, 94]);
    for (let turn = 0; turn < 360; turn += 30) {
      brush.at([0, 0, turn], () => brush.box("#8b66c4", [0, -85, 3, 8], 1.5));
    }
  });
}
