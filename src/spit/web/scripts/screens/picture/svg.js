// Paints the site's own SVG drawings on a canvas, shape by shape. An image cannot show one symbol
// of a file, and the content security policy allows none that is made on the page.

/** @typedef {CanvasRenderingContext2D} Canvas */
/** @typedef {Record<string, string>} Paint Presentation attributes, and custom properties. */

const INHERITED = ["fill", "stroke", "stroke-width", "stroke-linecap", "stroke-linejoin"];
const FIRST = { fill: "#000", stroke: "none", "stroke-width": "1", color: "#000" };

/** @type {Map<string, Document>} */
const files = new Map();

/**
 * The element at an address such as "faces.svg#fox", or "#logo" for one on this page.
 * @param {string} address
 * @returns {Promise<Element | null>} null if it cannot be had
 */
export async function findDrawing(address) {
  const [path, id] = address.split("#");
  if (!path) return document.getElementById(id);
  if (!files.has(path)) {
    const text = await fetch(path)
      .then((response) => (response.ok ? response.text() : ""))
      .catch(() => "");
    if (!text) return null;
    files.set(path, new DOMParser().parseFromString(text, "image/svg+xml"));
  }
  const file = /** @type {Document} */ (files.get(path));
  return id ? file.getElementById(id) : file.documentElement;
}

/**
 * Paints a drawing that has a `viewBox`, centred on a point.
 * @param {Canvas} canvas
 * @param {Element | null} drawing
 * @param {number[]} place the point, and the width
 * @param {Paint} [paint]
 */
export function paintCentred(canvas, drawing, [x, y, size], paint) {
  if (!drawing) return;
  const [left, top, width, height] = String(drawing.getAttribute("viewBox")).split(" ").map(Number);
  canvas.save();
  canvas.translate(x, y);
  canvas.scale(size / width, size / width);
  canvas.translate(-left - width / 2, -top - height / 2);
  paintSvg(canvas, drawing, paint);
  canvas.restore();
}

/**
 * Paints an element and all within it, in its own units.
 * @param {Canvas} canvas
 * @param {Element | null} element
 * @param {Paint} [around] what it inherits
 */
export function paintSvg(canvas, element, around = {}) {
  if (!element || element.matches("defs, clipPath")) return;
  /** @param {string} name */
  const read = (name) =>
    element.getAttribute(name)?.replace(/var\((.+?),(.+)\)/, (_, key, or) => around[key] ?? or);
  if (read("display") === "none") return;
  /** @type {Paint} */
  const paint = { ...FIRST, ...around };
  for (const name of INHERITED) paint[name] = read(name) ?? paint[name];

  canvas.save();
  canvas.globalAlpha *= Number(read("opacity") ?? 1);
  for (const { matrix: m } of /** @type {SVGGElement} */ (element).transform?.baseVal ?? []) {
    canvas.transform(m.a, m.b, m.c, m.d, m.e, m.f);
  }
  const clip = linked(element, read("clip-path"))?.firstElementChild;
  if (clip) canvas.clip(outlineOf(clip));
  if (element.matches("use")) {
    canvas.translate(Number(read("x") ?? 0), Number(read("y") ?? 0));
    paintSvg(canvas, linked(element, read("href")), paint);
  } else if (element.matches("path, circle, ellipse, rect")) paintShape(canvas, element, paint);
  else for (const child of element.children) paintSvg(canvas, child, paint);
  canvas.restore();
}

/**
 * @param {Element} from
 * @param {string} [link] such as "#bust" or "url(#bust)"
 */
function linked(from, link) {
  const id = link?.match(/#([\w-]+)/)?.[1];
  return id ? from.ownerDocument.getElementById(id) : null;
}

/**
 * @param {Canvas} canvas
 * @param {Element} shape
 * @param {Paint} paint
 */
function paintShape(canvas, shape, paint) {
  const [outline, alpha] = [outlineOf(shape), canvas.globalAlpha];
  canvas.lineWidth = Number(paint["stroke-width"]);
  canvas.lineCap = /** @type {CanvasLineCap} */ (paint["stroke-linecap"] ?? "butt");
  canvas.lineJoin = /** @type {CanvasLineJoin} */ (paint["stroke-linejoin"] ?? "miter");
  canvas.setLineDash(shape.getAttribute("stroke-dasharray")?.split(" ").map(Number) ?? []);
  for (const way of /** @type {const} */ (["fill", "stroke"])) {
    if (paint[way] === "none") continue;
    canvas[`${way}Style`] = paint[way] === "currentColor" ? paint.color : paint[way];
    canvas.globalAlpha = alpha * Number(shape.getAttribute(`${way}-opacity`) ?? 1);
    if (way === "fill") canvas.fill(outline);
    else canvas.stroke(outline);
  }
}

/** @param {Element} shape */
function outlineOf(shape) {
  const size = (/** @type {string} */ name) => Number(shape.getAttribute(name));
  if (shape.matches("rect")) {
    return roundedBox(size("x"), size("y"), size("width"), size("height"), size("rx"));
  }
  const outline = new Path2D(shape.getAttribute("d") ?? "");
  if (!shape.matches("path")) {
    const [across, down] = [size("rx") || size("r"), size("ry") || size("r")];
    outline.ellipse(size("cx"), size("cy"), across, down, 0, 0, 2 * Math.PI);
  }
  return outline;
}

/**
 * The oldest browsers lack `roundRect`.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} height
 * @param {number} radius
 */
export function roundedBox(x, y, width, height, radius) {
  const [box, right, bottom] = [new Path2D(), x + width, y + height];
  box.moveTo(x + width / 2, y);
  box.arcTo(right, y, right, bottom, radius);
  box.arcTo(right, bottom, x, bottom, radius);
  box.arcTo(x, bottom, x, y, radius);
  box.arcTo(x, y, right, y, radius);
  box.closePath();
  return box;
}
