// Lays out a picture: a result, the daily deal or a score. It is given all of its words.
import { Brush, CREAM, GOLD, MIDDLE } from "./brush.js";
import * as scenery from "./scenery.js";
import { findDrawing, paintCentred, roundedBox } from "./svg.js";
/** @import { Picture, Portrait } from "../../share-picture.js" */

/** @typedef {Portrait & {drawing: Element | null}} Sitter */
/** @typedef {{people: Sitter[], crown: Element | null}} Drawings */

const CROWN = new URL("../pictures/win-crown.svg", import.meta.url).href;
const DAYS_SHOWN = 7;

/** The colours of a result's ground, its rays, its floor and its quiet words. */
const WIN = ["#8a1c4a", "#972556", "#5e1233", "#ffd9e2"];
const LOSS = ["#14594a", "#17604f", "#0a332b", "#c6e2d8"];

/**
 * Fetches the drawings that a picture needs. One that cannot be had is left out.
 * @param {Picture} picture
 * @returns {Promise<Drawings>}
 */
export async function drawingsFor({ people }) {
  const [crown, ...faces] = await Promise.all([
    people.some(({ hasWon }) => hasWon) ? findDrawing(CROWN) : null,
    ...people.map(({ face }) => findDrawing(face)),
  ]);
  return { crown, people: people.map((each, at) => ({ ...each, drawing: faces[at] })) };
}

/**
 * @param {HTMLCanvasElement} sheet
 * @param {Picture} picture
 * @param {Drawings} drawings
 */
export function drawPicture(sheet, picture, drawings) {
  const brush = new Brush(sheet);
  const scene = { result: drawResult, daily: drawDaily, score: drawScore }[picture.scene];
  scene(brush, picture, drawings);
  drawBrand(brush, sheet.dataset.brand ?? "");
  brush.write(picture.dare, 538, { size: 24 });
  brush.pill(picture.address.replace(/^\w+:\/\/|\/$/g, ""), 582, 16);
}

/**
 * @param {Brush} brush
 * @param {string} name
 */
function drawBrand(brush, name) {
  const style = { size: 21, room: 2 * MIDDLE - 100 };
  const { width } = brush.fit(name, style);
  paintCentred(brush.canvas, document.getElementById("logo"), [MIDDLE - width / 2 - 3, 64, 32]);
  brush.write(name, 64, { ...style, x: MIDDLE + 19 });
}

/**
 * @param {Brush} brush
 * @param {Picture} picture
 * @param {Drawings} drawings
 */
function drawResult(brush, { title, lines, isGood }, { people, crown }) {
  const [ground, rays, floor, quiet] = isGood ? WIN : LOSS;
  const xs = people[0].hasWon ? [102, 266] : [94, 258];
  brush.fill(ground);
  scenery.drawRays(brush, rays, [xs[people[0].hasWon ? 0 : 1], 290]);
  brush.fill(floor, "M0 474Q180 442 360 474V640H0Z");
  if (isGood) for (const draw of [scenery.drawGarland, scenery.drawConfetti]) draw(brush);
  brush.write(title, 114, { size: 44 });
  lines.forEach((line, at) => {
    brush.write(line, 158 + at * 23, { size: at ? 14 : 17, colour: quiet, isLight: true });
  });
  people.forEach((person, at) => {
    const [x, radius] = [xs[at], person.hasWon ? 61 : 48];
    const [y, colour] = [354 - radius, person.hasWon ? GOLD : CREAM];
    drawFace(brush, person, [x, y, radius], colour);
    if (person.hasWon && !person.isRival) {
      brush.at([x - 19, y - radius - 11, -16], () => paintCentred(brush.canvas, crown, [0, 0, 58]));
    }
    brush.write(person.name, 377, { size: 19, x, room: 152, colour });
    brush.write(person.note ?? "", 397, { size: 12, x, room: 152, colour: quiet, isLight: true });
  });
  scenery.drawFan(brush, 455);
}

/**
 * @param {Brush} brush
 * @param {Picture} picture
 * @param {Drawings} drawings
 */
function drawDaily(brush, { title, lines, figure = "", badge = "", days = 0 }, { people }) {
  brush.fill("#93340f");
  scenery.drawSunrise(brush, 404);
  brush.write(title, 110, { size: 32 });
  brush.write(lines[0], 144, { size: 17, colour: "#ffdfc7", isLight: true });
  brush.write(figure, 206, { size: 80 });
  for (const person of people) {
    drawFace(brush, person, [MIDDLE, 354, 42], CREAM);
    brush.write(person.name, 417, { size: 18, colour: GOLD });
  }
  const flames = Math.min(days, DAYS_SHOWN);
  for (let day = 0; day < flames; day++) {
    scenery.drawFlame(brush, [MIDDLE + (day - (flames - 1) / 2) * 42, 454]);
  }
  brush.write(badge, 490, { size: 17, colour: "#ffdfc7" });
}

/**
 * @param {Brush} brush
 * @param {Picture} picture
 * @param {Drawings} drawings
 */
function drawScore(brush, { title, lines, figure = "", badge, isGood }, { people }) {
  brush.fill("#43246e");
  scenery.drawRays(brush, "#4b2a7a", [MIDDLE, 270]);
  brush.fill("#2c164c", "M0 456Q180 424 360 456V640H0Z");
  if (isGood) scenery.drawConfetti(brush);
  brush.write(title, 110, { size: 32 });
  scenery.drawStopwatch(brush, 270);
  brush.write(figure, 254, { size: 84, room: 140 });
  brush.write(lines[0], 309, { size: 17, colour: "#dccbf5", room: 128, isLight: true });
  if (badge) brush.pill(badge, 368, 17);
  if (people.length === 0) scenery.drawFan(brush, 446);
  for (const person of people) {
    drawFace(brush, person, [MIDDLE, 442, 33], GOLD);
    brush.write(person.name, 495, { size: 18, colour: GOLD });
  }
}

/**
 * A person is round, and a rival is framed like a card.
 * @param {Brush} brush
 * @param {Sitter} sitter
 * @param {number[]} circle
 * @param {string} frame
 */
function drawFace(brush, { drawing, isRival, hasWon }, [x, y, radius], frame) {
  const [size, corner] = [2 * radius, isRival ? radius * 0.35 : radius];
  brush.box(frame, [x, y, size + 8, size + 8], corner + 4);
  brush.box("#9bdcff", [x, y, size, size], corner);
  brush.canvas.save();
  brush.canvas.clip(roundedBox(x - radius, y - radius, size, size, corner));
  const beaten = { "--calm": "none", "--beaten": "inline" };
  paintCentred(brush.canvas, drawing, [x, y, size], hasWon ? {} : beaten);
  brush.canvas.restore();
}
