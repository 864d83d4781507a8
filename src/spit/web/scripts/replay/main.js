// Plays a finished game back on the table.
import "../clipboard.js";
import { find, findAll, onAction, setAttribute, setText } from "../dom.js";
import { describePiles, describeStacks } from "../feedback/describe.js";
import { skipShow } from "../board/effects.js";
import { mine, sideOf, table, theirs } from "../board/places.js";
import { isOn } from "../engine/rules.js";
import { drawScene } from "../board/scene.js";
import { clockTime, say } from "../words.js";
import { framesFrom, nextStop } from "./frames.js";

/** Nobody wants to sit through a player's tea break. */
const LONGEST_WAIT_MS = 4000;

const frames = framesFrom(
  JSON.parse(find("#frames").textContent ?? ""),
  table.dataset.rules ?? "spit",
);
const last = frames.length - 1;
const seat = Number(table.dataset.seat);
const scrub = /** @type {HTMLInputElement} */ (find("#scrub"));
const speed = /** @type {HTMLSelectElement} */ (find("#speed"));
const rounds = /** @type {HTMLSelectElement} */ (find("#rounds"));
const tryHere = /** @type {HTMLButtonElement} */ (find("#try-here"));
const toggle = find('[data-action="toggle"]');
let at = 0;
let timer = 0;

/**
 * @param {number} index
 * @param {boolean} [flowsOn] whether the cards glide there from the frame now showing
 */
function show(index, flowsOn = false) {
  const events = flowsOn ? frames.slice(at + 1, index + 1).flatMap((frame) => frame.events) : [];
  const { view, phase, ms } = frames[(at = index)];
  skipShow();
  drawScene({ view, phase, seat, playedHere: [] }, { events, fresh: !flowsOn });
  if (!flowsOn) skipShow();
  scrub.value = tryHere.value = String(at);
  tryHere.disabled = phase === "over";
  rounds.selectedIndex = Math.min(view.round - frames[0].view.round, rounds.childElementCount - 1);
  setText(find("#time"), clockTime(ms));
  scrub.setAttribute(
    "aria-valuetext",
    `${say("table.round", { round: view.round })}, ${clockTime(ms)}`,
  );
  find("#cursor").setAttribute("transform", `translate(${(1000 * at) / (last || 1)})`);
  for (const link of findAll("[data-at]"))
    setAttribute(link, "aria-current", Number(link.dataset.at) === at ? "true" : null);
  setText(
    find("#caption"),
    document.querySelector("[data-at][aria-current] span")?.textContent ?? "",
  );
}

/**
 * @param {number} index
 * @param {boolean} [flowsOn]
 */
function stopAt(index, flowsOn) {
  clearTimeout(timer);
  toggle.setAttribute("aria-pressed", "false");
  show(index, flowsOn);
  const { view } = frames[at];
  setText(
    find("#described"),
    [
      describePiles(view),
      describeStacks(view, seat, true),
      describeStacks(view, 1 - seat, false),
    ].join(" "),
  );
}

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

setText(find(".who-name", mine.root), table.dataset.mine ?? "");
setText(find(".who-name", theirs.root), table.dataset.theirs ?? "");
for (const owner of [0, 1]) {
  const face = owner === 1 && table.hasAttribute("data-computer") ? "easy" : "person";
  find(".face", sideOf(owner, seat).root).dataset.face = face;
  find(".face use", sideOf(owner, seat).root).setAttribute("href", `#face-${face}`);
}
frames.forEach(({ view, phase }, index) => {
  const isNew =
    view.round !== frames[index - 1]?.view.round &&
    (index === 0 || frames[index + 1]?.phase !== "over");
  if (isNew && (index === 0 || phase !== "over"))
    rounds.append(new Option(say("table.round", { round: view.round }), String(index)));
});

rounds.hidden = isOn(frames[0].view, "speed");

onAction("step-back", () => stopAt(nextStop(frames, at, -1)));
onAction("step-on", () => stopAt(nextStop(frames, at, 1), true));
onAction("toggle", () => {
  if (toggle.getAttribute("aria-pressed") === "true") return stopAt(at, true);
  if (at === last) show(0);
  playOn();
});
scrub.addEventListener("input", () => stopAt(Number(scrub.value)));
rounds.addEventListener("change", () => stopAt(Number(rounds.value)));
for (const link of findAll("[data-at]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    stopAt(Number(link.dataset.at));
    table.scrollIntoView({ block: "nearest" });
  });
}

const asked = Math.trunc(Number(new URLSearchParams(location.search).get("at"))) || 0;
stopAt(Math.min(Math.max(asked, 0), last));
