// Shows the tutorial's lesson beside the card that it is about. It lies in a strip of its own
// between the piles and the player's row, so it covers nothing.
import { keepFitted } from "../board/fit-text.js";
import { centreOf, mine, piles } from "../board/places.js";
import { make, setText } from "../dom.js";
import { nextStep } from "./advice.js";
import { shownHint } from "./hints.js";
import { currentLesson } from "./tutorial.js";
/** @import { State } from "../session/state.js" */

const text = make("p", "");
const strip = make("div", "lesson", text);
/**
 * The place that the lesson points at.
 * @type {HTMLElement | undefined}
 */
let target;

text.id = "lesson";
strip.hidden = true;
mine.root.append(strip);
keepFitted(text);
new ResizeObserver(point).observe(strip);

/** @param {State} state */
function drawLesson(state) {
  const { game, live } = state.near.session;
  const isShown = Boolean(game?.traits.scripted) && game?.phase !== "over";
  if (!isShown && strip.hidden) return;
  strip.hidden = !isShown;
  document.body.classList.toggle("in-tutorial", isShown);
  // A hint only points. Its words would take the lesson away before it has been read.
  setText(text, isShown ? nextStep(state) : "");
  target = currentLesson(live)?.place ?? shownHint(state)?.places[0];
  point();
}

function point() {
  const { left, width } = strip.getBoundingClientRect();
  strip.style.setProperty("--at", `${target ? centreOf(target).x - left : width / 2}px`);
  strip.dataset.points = !target ? "nowhere" : piles.includes(target) ? "up" : "down";
}

export default { draw: drawLesson };
