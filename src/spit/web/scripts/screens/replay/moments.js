// The coach's moments in a replay: their marks on the timeline and the cards, and the better line.
import { mine, piles } from "../../board/places.js";
import { find, findAll, make, readJson, setAttribute, setText } from "../../dom.js";
/** @import { CoachMoment, LineStep } from "../../protocol.js" */
/** @import { Frame } from "./frames.js" */

/** A mark's width, with a gap. */
const MARK_PX = 18;

/** @type {CoachMoment[]} */
export let moments = [];

/**
 * Reads the moments from the page, and marks them on the timeline.
 * @param {number} last the last frame
 */
export function readMoments(last) {
  moments = readJson("#moments");
  const inOrder = findAll(".moments li")
    .map((_, at) => ({ number: at + 1, index: moments[at].index }))
    .sort((one, other) => one.index - other.index);
  let earliest = "0%";
  const marks = inOrder.map(({ number, index }, at) => {
    const mark = make("i", "");
    mark.dataset.number = String(number);
    // Marks that would overlap lie side by side, whatever the timeline's width.
    const latest = `100% - ${(inOrder.length - 1 - at) * MARK_PX}px`;
    const left = `clamp(${earliest}, ${(100 * index) / (last || 1)}%, ${latest})`;
    mark.style.left = left;
    earliest = `${left} + ${MARK_PX}px`;
    return mark;
  });
  find("#marks").replaceChildren(...marks);
}

/**
 * Says what a moment is about, and marks the better card, where it goes, and the one played.
 * @param {CoachMoment | undefined} moment
 * @param {boolean} [isMarked]
 */
export function drawMoment(moment, isMarked = true) {
  setText(find("#caption"), moment?.text ?? "");
  find('[data-action="better-line"]').hidden = !moment?.line[0].card;
  for (const link of findAll("[data-moment]")) {
    const isShown = link.matches("a") && moments[Number(link.dataset.moment)] === moment;
    setAttribute(link, "aria-current", isShown ? "true" : null);
  }
  const [better, played] = isMarked && moment ? [moment.line[0], moment.played] : [];
  const marked = better
    ? [mine.stacks[better.stack ?? -1], mine.stacks[better.to ?? -1], piles[better.pile ?? -1]]
    : [];
  const blamed =
    played &&
    (played.stack === better?.stack ? piles[played.pile ?? -1] : mine.stacks[played.stack ?? -1]);
  for (const place of [...mine.stacks, ...piles]) {
    place.classList.toggle("hinted", marked.includes(place));
    place.classList.toggle("blamed", place === blamed);
  }
}

/**
 * The frames of a line that was not played. No card is turned up in it.
 * @param {Frame} from
 * @param {LineStep[]} line
 * @param {number} seat
 */
export function framesOfLine(from, line, seat) {
  let { view } = from;
  return line.flatMap(({ card, stack, pile, to }) => {
    if (card === null || stack === null) return [];
    view = structuredClone(view);
    const { stacks } = view.sides[seat];
    stacks[stack] = { ...stacks[stack], up: stacks[stack].up.slice(0, -1) };
    if (to !== null) stacks[to] = { ...stacks[to], up: [...stacks[to].up, card] };
    else if (pile !== null) view.piles[pile] = { ...view.piles[pile], top: card };
    return { ...from, view, events: [] };
  });
}
