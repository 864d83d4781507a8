// The replay's page, which plays a finished game back on the table.
import { skipEffects } from "../../board/effects.js";
import { isStill } from "../../board/motion.js";
import { table } from "../../board/places.js";
import { drawScene, playEffects } from "../../board/scene.js";
import "../../clipboard.js";
import { find, findAll, onAction, readJson, setText } from "../../dom.js";
import { fetchLaterPart } from "../../later.js";
import { address } from "../../navigation/browser.js";
import { describePiles, describeStacks } from "../../speech/describe.js";
import { clockTime, say } from "../../words.js";
import { noteMoment, tryAgain } from "./address.js";
import { framesOf, nextStop } from "./frames.js";
import { drawMoment, framesOfLine, moments, readMoments } from "./moments.js";
import { drawNameplates, levelIn, namesIn, seat } from "./players.js";
/** @import { CoachMoment } from "../../protocol.js" */
/** @import { Frame } from "./frames.js" */

/** A longer wait between two actions is cut to this. */
const LONGEST_WAIT_MS = 4000;
const LINE_STEP_MS = 700;

const frames = framesOf(readJson("#record"), readJson("#rules"));
const last = frames.length - 1;
const scrub = /** @type {HTMLInputElement} */ (find("#scrub"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const rounds = /** @type {HTMLSelectElement} */ (find("#rounds"));
const lastRound = Number(rounds.dataset.last);
const tryHere = /** @type {HTMLButtonElement} */ (find("#try-here"));
const toggle = find('[data-action="toggle"]');
/** The frame that is showing. */
let at = 0;
let timer = 0;
/**
 * The coach's moment at that frame, if there is one.
 * @type {CoachMoment | undefined}
 */
let moment;

/**
 * Draws a frame, and sets the controls to it.
 * @param {number} index
 * @param {boolean} [flowsOn] whether the cards glide there from the frame now showing
 */
function show(index, flowsOn = false) {
  const events = flowsOn ? frames.slice(at + 1, index + 1).flatMap((frame) => frame.events) : [];
  at = index;
  const { view, phase } = frames[at];
  skipEffects();
  const scene = { view, phase, seat, names: namesIn(view.round), playedHere: [] };
  const changes = { events, fresh: !flowsOn };
  drawScene(scene, changes);
  if (flowsOn) playEffects(scene, changes);
  drawNameplates(view.round);
  drawControls(frames[at]);
  noteMoment(seat, at);
}

/** @param {Frame} frame */
function drawControls({ view, phase, ms }) {
  const time = clockTime(ms);
  const round = Math.min(view.round, lastRound);
  scrub.value = tryHere.value = String(at);
  tryHere.disabled = phase === "over";
  rounds.selectedIndex = round - frames[0].view.round;
  setText(find("#time"), time);
  const place = view.rules.in_rounds ? `${say("table.round", { round })}, ${time}` : time;
  scrub.setAttribute("aria-valuetext", place);
  find("#cursor").setAttribute("transform", `translate(${(1000 * at) / (last || 1)})`);
  if (moment?.index !== at) moment = moments.find(({ index }) => index === at);
  setText(tryHere, say(moment ? "replay.try" : "replay.play_on"));
  drawMoment(moment);
}

/** Plays the line that the coach would have had, and then returns to the moment. */
function playBetterLine() {
  stopAt(at);
  const left = framesOfLine(frames[at], moment?.line ?? [], seat);
  const step = () => {
    const frame = left.shift();
    if (!frame) return stopAt(at);
    const names = namesIn(frame.view.round);
    drawScene({ ...frame, seat, names, playedHere: [] }, { events: [], fresh: false });
    drawMoment(moment, false);
    timer = setTimeout(step, left.length ? LINE_STEP_MS : 3 * LINE_STEP_MS);
  };
  step();
}

/**
 * Stops playing at a frame, and describes it for a screen reader.
 * @param {number} index
 * @param {boolean} [flowsOn]
 */
function stopAt(index, flowsOn) {
  clearTimeout(timer);
  toggle.setAttribute("aria-pressed", "false");
  show(index, flowsOn);
  const { view } = frames[at];
  const rows = [describeStacks(view, seat, true), describeStacks(view, 1 - seat, false)];
  setText(find("#described"), [describePiles(view), ...rows].join(" "));
}

/** Plays from the frame that is showing to the end, at the chosen speed. */
function playOn() {
  if (at === last) return stopAt(at, true);
  toggle.setAttribute("aria-pressed", "true");
  const next = nextStop(frames, at, 1);
  const wait = Math.min(frames[next].ms - frames[at].ms, LONGEST_WAIT_MS) / Number(speed.value);
  timer = setTimeout(() => {
    show(next, true);
    playOn();
  }, wait);
}

/** Fills the menu of rounds, each with its first frame. One round needs no menu. */
function listRounds() {
  frames.forEach(({ view: { round } }, index) => {
    const isNew = round !== frames[index - 1]?.view.round;
    if (isNew && round <= lastRound) {
      rounds.append(new Option(say("table.round", { round }), String(index)));
    }
  });
  rounds.hidden = rounds.childElementCount < 2;
}

function tryThis() {
  tryAgain(seat, at, levelIn(frames[at].view.round) ?? "auto", moment);
}

function takeUpAdvice() {
  readMoments(last);
  for (const control of findAll("[data-moment]")) {
    control.addEventListener("click", (event) => {
      event.preventDefault();
      moment = moments[Number(control.dataset.moment)];
      stopAt(moment.index);
      if (control.matches("button")) tryThis();
      else table.scrollIntoView({ block: "nearest" });
    });
  }
}

/** The coach's notes come after the page, when others at this address are waiting too. */
async function fetchAdvice() {
  const later = await fetchLaterPart();
  if (!later) return;
  later.place.replaceChildren(...later.arrived.childNodes);
  takeUpAdvice();
  drawControls(frames[at]);
}

listRounds();
takeUpAdvice();
fetchAdvice();

onAction("step-back", () => stopAt(nextStop(frames, at, -1)));
onAction("step-on", () => stopAt(nextStop(frames, at, 1), true));
onAction("toggle", () => {
  if (toggle.getAttribute("aria-pressed") === "true") return stopAt(at, true);
  stopAt(at === last ? 0 : at);
  playOn();
});
scrub.addEventListener("input", () => stopAt(Number(scrub.value)));
rounds.addEventListener("change", () => stopAt(Number(rounds.value)));
onAction("better-line", playBetterLine);
tryHere.addEventListener("click", tryThis);
onAction("to-coach", () => {
  find("#coach").scrollIntoView({ behavior: isStill() ? "auto" : "smooth" });
  find("#coach").focus({ preventScroll: true });
});
// A link that is followed finds the address up to date, and so does the way back from it.
addEventListener(
  "click",
  ({ target }) => {
    if (/** @type {Element} */ (target).closest("a")) noteMoment(seat, at, { atOnce: true });
  },
  true,
);

const asked = Math.trunc(Number(address().searchParams.get("at"))) || 0;
stopAt(Math.min(Math.max(asked, 0), last));
