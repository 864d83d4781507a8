// The trail that winds up the ladder's map. It is drawn through its stops, wherever they now lie.
import { find, findAll, setAttribute } from "../../dom.js";

/** @typedef {{x: number, y: number}} Point */

// Where the trail turns back it runs straight up, and between two turns it runs nearly level. These
// say how far each of those stretches reaches towards the next stop, and how level the second is.
const TURN = 0.9;
const SWEEP = 0.5;
const FLATTENING = 0.25;

/**
 * @param {HTMLElement} rungs the whole map
 * @param {HTMLElement} reached the stop up to which the trail has been walked
 */
export function drawTrail(rungs, reached) {
  const frame = rungs.getBoundingClientRect();
  const stops = findAll("li .face, .unlock:not([hidden]) .token", rungs).reverse();
  const points = stops.map((stop) => {
    const { x, y, width, height } = stop.getBoundingClientRect();
    return { x: x + width / 2 - frame.x, y: y + height / 2 - frame.y };
  });
  const curves = curvesThrough([{ x: points[0].x, y: frame.height + 20 }, ...points]);
  const [road, dots, walked] = findAll("path", find(".trail", rungs));
  for (const path of [road, dots]) setAttribute(path, "d", curves.join(""));
  setAttribute(walked, "d", curves.slice(0, stops.indexOf(reached) + 2).join(""));
}

/**
 * The commands of a smooth path, one for each point.
 * @param {Point[]} points
 */
function curvesThrough(points) {
  /** @type {(at: number, towards: number) => string} */
  const handle = (at, towards) => {
    const [here, other] = [points[at], points[towards]];
    const [before, after] = [points[at - 1] ?? here, points[at + 1] ?? here];
    const isTurn = (here.x - before.x) * (after.x - here.x) <= 0;
    if (isTurn) return `${here.x} ${here.y + TURN * (other.y - here.y)}`;
    const across = SWEEP * (other.x - here.x);
    const slope = (FLATTENING * (after.y - before.y)) / (after.x - before.x);
    return `${here.x + across} ${here.y + across * slope}`;
  };
  return points.map(({ x, y }, at) =>
    at ? `C${handle(at - 1, at)} ${handle(at, at - 1)} ${x} ${y}` : `M${x} ${y}`,
  );
}
