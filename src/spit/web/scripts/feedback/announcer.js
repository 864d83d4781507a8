// The race by ear. One live region, always replaced, so that speech never falls behind the game.
import { find, make, setAttribute } from "../dom.js";
import { say } from "../words.js";
import { describePiles, describeStacks, pileName, stackName } from "./describe.js";
import { keyName, keysInUse } from "../input/key-labels.js";
import { currentLesson } from "./tutorial.js";
import { cardsBeside, cardsHeld } from "../engine/moves.js";
import { fromLeft, mine, piles, sideOf } from "../board/places.js";
import { isOn } from "../engine/rules.js";
import { session } from "../game/session.js";
import { headline, nextStep } from "./status.js";
import { termsOf } from "../panels/rules-summary.js";
/** @import { News } from "../game/session.js" */
/** @import { Game } from "../game/game.js" */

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
  const unsaid = recent.filter(
    (fact) => fact.topic !== topic && isRaceFact(fact.topic) && at - fact.at < TIME_TO_SAY_MS,
  );
  recent = [{ topic, text, at }, ...(topic === "phase" || topic === "answer" ? [] : unsaid)].slice(
    0,
    MOST_FACTS,
  );
  // A new node is spoken even when its text is the same as the last.
  region.replaceChildren(make("span", "", recent.map((fact) => fact.text).join(" ")));
}

export function readPiles() {
  if (session.live) announce("answer", describePiles(session.live.view));
}

export function readMine() {
  if (session.live) announce("answer", describeStacks(session.live.view, session.live.seat, true));
}

export function readTheirs() {
  if (session.live)
    announce("answer", describeStacks(session.live.view, 1 - session.live.seat, false));
}

export function narrate() {
  session.follow((news) => {
    const state = session.live;
    if (!state) return;
    labelPlaces(state);
    if (news.entered || news.events.some((event) => event.type === "dealt"))
      return narratePhase(state);
    if (news.refused?.code === "lost_race") announce("verdict", say("say.late"));
    if (state.phase === "race") narrateRace(state, news);
  });
}

/** @param {Game} state */
function narratePhase(state) {
  const { view, seat, phase } = state;
  pilesSaid = describePiles(state.view);
  lessonSaid = currentLesson(state) ? nextStep() : "";
  const parts = phase === "race" ? [pilesSaid, lessonSaid] : [headline(state), nextStep()];
  if (phase === "choose") parts.push(pilesSaid);
  if (phase === "ready" && state.isBetweenRounds) {
    parts.splice(
      1,
      0,
      say("say.tally", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) }),
      describeStacks(view, seat, true),
    );
  }
  if (phase === "ready" && state.isBeforeFirstSpit) parts.unshift(...termsOf(state));
  // The result is read from its own heading, which takes the focus.
  if (phase !== "over") announce("phase", parts.filter(Boolean).map(asSentence).join(" "));
}

/**
 * @param {Game} state
 * @param {News} news
 */
function narrateRace(state, { events, refused }) {
  if (refused?.code === "does_not_fit") announce("verdict", say("say.wrong"));
  for (const event of events) {
    if (!("stack" in event) || event.seat !== state.seat) continue;
    for (const stack of event.type === "moved" ? [event.to, event.stack] : [event.stack]) {
      announce(
        `stack${stack}`,
        say(isOn(state.view, "speed") ? "say.hand" : "say.stack", {
          stack: fromLeft(stack) + 1,
          card: stackName(state.view, state.stacks[stack]),
        }),
      );
    }
  }
  if (describePiles(state.view) !== pilesSaid)
    announce("piles", (pilesSaid = describePiles(state.view)));
  if (currentLesson(state) && nextStep() !== lessonSaid)
    announce("lesson", (lessonSaid = nextStep()));
}

/** @param {string} text */
function asSentence(text) {
  return /[.!?।…]$/.test(text) ? text : say("say.sentence", { text });
}

/** @param {Game} state */
function labelPlaces({ view, seat, isMyChoice, owesSpit }) {
  const inSpeed = isOn(view, "speed");
  view.sides.forEach((side, owner) => {
    const places = sideOf(owner, seat);
    side.stacks.forEach((stack, index) => {
      const values = {
        stack: fromLeft(index) + 1,
        card: stackName(view, stack),
        count: stack.down,
      };
      setAttribute(
        places.stacks[index],
        "aria-label",
        say(
          inSpeed ? "say.hand_label" : stack.down ? "say.stack_label_deep" : "say.stack_label",
          values,
        ),
      );
    });
    const deck = say(places === mine && owesSpit ? "say.deck_spit" : "say.deck", {
      count: cardsBeside(view, owner),
    });
    setAttribute(
      places.deck,
      "aria-label",
      places === mine ? `${deck}, ${keyName(keysInUse()[0].spit)}` : deck,
    );
  });
  view.piles.forEach((pile, index) => {
    const name = say(index ? "say.right_pile" : "say.left_pile", { card: pileName(view, pile) });
    const isThinner = pile.thickness < view.piles[1 - index].thickness;
    setAttribute(
      piles[index],
      "aria-label",
      isMyChoice ? say(isThinner ? "say.take_thinner" : "say.take", { pile: name }) : name,
    );
  });
}
