// The race by ear. One live region, always replaced, so that speech never falls behind the game.
import { find, make, setAttribute } from "../dom.js";
import { rankName, say } from "../words.js";
import { keyName } from "./keys.js";
import { currentLesson } from "./lessons.js";
import { cardsHeld, cardsInStacks, topOf } from "./moves.js";
import { fromLeft, mine, piles, sideOf } from "./places.js";
import { session } from "./session.js";
import { headline, nextStep } from "./status.js";
/** @import { PileView, StackView } from "../protocol.js" */
/** @import { News } from "./session.js" */
/** @import { GameState } from "./state.js" */

/** A fact that was cut off sooner than this is said again, after the newer one. */
const TIME_TO_SAY_MS = 900;
const MOST_FACTS = 3;

const region = find("#announcer");
/** @type {{topic: string, text: string, at: number}[]} */
let recent = [];
let pilesSaid = "";
let lessonSaid = "";

/**
 * @param {string} topic a newer fact on the same topic replaces the older
 * @param {string} text
 */
export function announce(topic, text) {
  const at = performance.now();
  const isRaceFact = (/** @type {string} */ name) => name === "piles" || name.startsWith("stack");
  const unsaid = recent.filter((fact) => fact.topic !== topic && isRaceFact(fact.topic) && at - fact.at < TIME_TO_SAY_MS);
  recent = [{ topic, text, at }, ...(topic === "phase" || topic === "answer" ? [] : unsaid)].slice(0, MOST_FACTS);
  // A new node is spoken even when its text is the same as the last.
  region.replaceChildren(make("span", "", recent.map((fact) => fact.text).join(" ")));
}

export function readPiles() {
  if (session.live) announce("answer", pilesText(session.live));
}

export function readMine() {
  if (session.live) announce("answer", stacksText(session.live, session.live.seat));
}

export function readTheirs() {
  if (session.live) announce("answer", stacksText(session.live, 1 - session.live.seat));
}

export function narrate() {
  session.follow((news) => {
    const state = session.live;
    if (!state) return;
    labelPlaces(state);
    if (news.entered || news.events.some((event) => event.type === "dealt")) return narratePhase(state);
    if (state.phase === "race") narrateRace(state, news);
  });
}

/** @param {GameState} state */
function narratePhase(state) {
  const { view, seat, phase } = state;
  pilesSaid = pilesText(state);
  lessonSaid = currentLesson(state) ? nextStep() : "";
  const parts = phase === "race" ? [pilesSaid, lessonSaid] : [headline(state), nextStep()];
  if (phase === "choose") parts.push(pilesSaid);
  if (phase === "ready" && state.isBetweenRounds) {
    parts.splice(1, 0, say("say.tally", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) }), stacksText(state, seat));
  }
  // The result is read from its own heading, which takes the focus.
  if (phase !== "over") announce("phase", parts.filter(Boolean).map(asSentence).join(" "));
}

/**
 * @param {GameState} state
 * @param {News} news
 */
function narrateRace(state, { events, refused }) {
  if (refused?.code === "does_not_fit") announce("verdict", say("say.wrong"));
  if (refused?.code === "lost_race") announce("verdict", say("say.late"));
  for (const event of events) {
    if (!("stack" in event) || event.seat !== state.seat) continue;
    for (const stack of event.type === "moved" ? [event.to, event.stack] : [event.stack]) {
      announce(`stack${stack}`, say("say.stack", { stack: fromLeft(stack) + 1, card: stackName(state.stacks[stack]) }));
    }
  }
  if (pilesText(state) !== pilesSaid) announce("piles", (pilesSaid = pilesText(state)));
  if (currentLesson(state) && nextStep() !== lessonSaid) announce("lesson", (lessonSaid = nextStep()));
}

/** @param {string} text */
function asSentence(text) {
  return /[.!?।…]$/.test(text) ? text : say("say.sentence", { text });
}

/** @param {StackView} stack */
function stackName(stack) {
  const top = topOf(stack);
  return top ? rankName(top) : say(stack.down ? "say.face_down" : "say.empty");
}

/** @param {PileView} pile */
function pileName(pile) {
  return pile.top ? rankName(pile.top) : say(pile.thickness ? "say.face_down" : "say.none");
}

/** @param {GameState} state */
function pilesText({ view, phase }) {
  const [left, right] = view.piles;
  if (phase !== "choose") return say("say.piles", { left: pileName(left), right: pileName(right) });
  return say(left.thickness === right.thickness ? "say.piles_alike" : left.thickness < right.thickness ? "say.left_thinner" : "say.right_thinner");
}

/**
 * @param {GameState} state
 * @param {number} owner
 */
function stacksText({ view, seat }, owner) {
  const { stacks } = view.sides[owner];
  const cards = stacks.map((_, place) => stackName(stacks[fromLeft(place)])).join(", ");
  return say(owner === seat ? "say.mine" : "say.theirs", { cards, count: cardsInStacks(view, owner) });
}

/** @param {GameState} state */
function labelPlaces({ view, seat, isMyChoice, owesSpit }) {
  view.sides.forEach((side, owner) => {
    const places = sideOf(owner, seat);
    side.stacks.forEach((stack, index) => {
      const values = { stack: fromLeft(index) + 1, card: stackName(stack), count: stack.down };
      setAttribute(places.stacks[index], "aria-label", say(stack.down ? "say.stack_label_deep" : "say.stack_label", values));
    });
    const deck = say(places === mine && owesSpit ? "say.deck_spit" : "say.deck", { count: side.deck });
    setAttribute(places.deck, "aria-label", places === mine ? `${deck}, ${keyName("spit")}` : deck);
  });
  view.piles.forEach((pile, index) => {
    const name = say(index ? "say.right_pile" : "say.left_pile", { card: pileName(pile) });
    const isThinner = pile.thickness < view.piles[1 - index].thickness;
    setAttribute(piles[index], "aria-label", isMyChoice ? say(isThinner ? "say.take_thinner" : "say.take", { pile: name }) : name);
  });
}
