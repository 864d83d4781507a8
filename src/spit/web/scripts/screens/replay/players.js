// Who sits on each side of a replay. The computer's rival can change from round to round.
import { sideOf, table } from "../../board/places.js";
import { find, setAttribute, setText } from "../../dom.js";
import { rivalName, showRival } from "../../rivals.js";
import { say } from "../../words.js";

const FACES = new URL("../pictures/faces.svg", import.meta.url);

/** The seat that is drawn below. */
export const seat = Number(table.dataset.seat);
const { mine = "", theirs = "" } = table.dataset;
const names = seat === 0 ? [mine, theirs] : [theirs, mine];
const faces = String(table.dataset.faces).split(",");
const levels = table.dataset.levels?.split(",").map(Number) ?? [];

/**
 * The computer's level in a round, if it played. It sits in seat 1.
 * @param {number} round
 */
export function levelIn(round) {
  return levels[round - 1] ?? levels.at(-1);
}

/** @param {number} round */
export function namesIn(round) {
  const level = levelIn(round);
  return level ? [names[0], rivalName(level)] : names;
}

/** @param {number} round */
export function drawNameplates(round) {
  for (const owner of [0, 1]) {
    const { root } = sideOf(owner, seat);
    const [face, name, level] = [find(".face", root), faces[owner], owner && levelIn(round)];
    setText(find(".who-name", root), namesIn(round)[owner]);
    setAttribute(face, "data-face", owner === seat ? "person" : null);
    if (level) {
      showRival(face, level);
      setText(find(".who-detail", root), say("level.of_computer", { level: Math.round(level) }));
    } else if (name) {
      setAttribute(find("use", face), "href", name === "bot" ? "#face-bot" : `${FACES}#${name}`);
    }
  }
}
