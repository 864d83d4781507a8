// The strokes that pictures are made of, on a sheet of 360 by 640 units.
import { roundedBox } from "./svg.js";

export const [WIDTH, HEIGHT, MIDDLE] = [360, 640, 180];
export const [CREAM, GOLD, INK] = ["#fffdf6", "#ffc548", "#17202b"];
/** Text that is too wide shrinks as far as this size, and is then cut short. */
const SMALLEST = 11;

/**
 * @typedef {object} Lettering
 * @property {number} size
 * @property {string} [colour]
 * @property {number} [x] its middle
 * @property {number} [room] the most width that it may take
 * @property {boolean} [isLight]
 */

export class Brush {
  #font = getComputedStyle(document.body).fontFamily;

  /** @param {HTMLCanvasElement} sheet it is wiped */
  constructor(sheet) {
    this.canvas = /** @type {CanvasRenderingContext2D} */ (sheet.getContext("2d"));
    this.canvas.setTransform(sheet.width / WIDTH, 0, 0, sheet.height / HEIGHT, 0, 0);
    this.canvas.clearRect(0, 0, WIDTH, HEIGHT);
    this.canvas.textAlign = "center";
  }

  /**
   * @param {string} colour
   * @param {string | Path2D} [shape] the whole sheet, unless it is given
   */
  fill(colour, shape = `M0 0H${WIDTH}V${HEIGHT}H0Z`) {
    this.canvas.fillStyle = colour;
    this.canvas.fill(new Path2D(shape));
  }

  /**
   * @param {string} colour
   * @param {number[]} circle its centre and radius
   */
  disc(colour, [x, y, radius]) {
    this.box(colour, [x, y, 2 * radius, 2 * radius], radius);
  }

  /**
   * @param {string} colour
   * @param {number[]} box its centre, width and height
   * @param {number} radius
   */
  box(colour, [x, y, width, height], radius) {
    this.fill(colour, roundedBox(x - width / 2, y - height / 2, width, height, radius));
  }

  /**
   * Draws about a point, turned.
   * @param {number[]} place the point, the degrees, and any scale
   * @param {() => void} draw
   */
  at([x, y, degrees, scale = 1], draw) {
    this.canvas.save();
    this.canvas.translate(x, y);
    this.canvas.rotate((degrees * Math.PI) / 180);
    this.canvas.scale(scale, scale);
    draw();
    this.canvas.restore();
  }

  /**
   * One line, centred on a height.
   * @param {string} text
   * @param {number} y
   * @param {Lettering} lettering
   */
  write(text, y, lettering) {
    const { line, size } = this.fit(text, lettering);
    this.canvas.fillStyle = lettering.colour ?? CREAM;
    this.canvas.fillText(line, lettering.x ?? MIDDLE, y + size * 0.35);
  }

  /**
   * One line on a cream pill.
   * @param {string} text
   * @param {number} y
   * @param {number} size
   */
  pill(text, y, size) {
    const lettering = { size, colour: INK, room: 270 };
    const { width } = this.fit(text, lettering);
    this.box(CREAM, [MIDDLE, y, width + 40, size * 2.3], size * 1.15);
    this.write(text, y, lettering);
  }

  /**
   * Sets the font in which a text fits, and gives what is left of it.
   * @param {string} text
   * @param {Lettering} lettering
   */
  fit(text, { size: wanted, room = WIDTH - 44, isLight }) {
    const widthOf = (/** @type {string} */ line, /** @type {number} */ size) => {
      this.canvas.font = `${isLight ? 400 : 700} ${size}px ${this.#font}`;
      return this.canvas.measureText(line).width;
    };
    const size = Math.max(wanted * Math.min((room - 2) / widthOf(text, wanted), 1), SMALLEST);
    // A letter goes with its signs, and with whatever is joined to it.
    const letters = text.match(/\P{M}(\p{M}|\u200d.)*/gu) ?? [];
    let line = text;
    while (widthOf(line, size) > room && letters.pop()) line = `${letters.join("")}…`;
    return { line, size, width: widthOf(line, size) };
  }
}
