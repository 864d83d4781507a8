// What a screen reader is told as the game goes on. On a shared screen it follows the near player.
import { fromLeft } from "../board/places.js";
import { cardsHeld } from "../engine/rules/view.js";
import { say } from "../words.js";
import { headline, nextStep } from "./advice.js";
import { announce } from "./announcer.js";
import { describePiles, describeRulesOf, describeStacks, stackName } from "./describe.js";
import { currentLesson } from "./tutorial.js";
/** @import { Game } from "../game/game.js" */
/** @import { News, State } from "../game/state.js" */

/** What was last said about the piles and the lesson, so that only a change is announced. */
let pilesSaid = "";
let lessonSaid = "";

/**
 * @param {State} state
 * @param {News} news
 */
export function narrate(state, news) {
  const game = state.near.session.live;
  if (!game) return;
  const wasDealt = news.events?.some((event) => event.type === "dealt");
  if (news.entered || wasDealt) return narratePhase(state, game);
  if (news.refused?.code === "lost_race") announce("verdict", say("say.late"));
  if (game.phase === "race") narrateRace(state, game, news);
}

/**
 * @param {State} state
 * @param {Game} game
 */
function narratePhase(state, game) {
  pilesSaid = describePiles(game.view);
  lessonSaid = currentLesson(game) ? nextStep(state) : "";
  // The result is read from its own heading, which takes the focus.
  if (game.phase === "over") return;
  announce("phase", introduction(state, game).filter(Boolean).map(asSentence).join(" "));
}

/**
 * The phrases with which a phase begins.
 * @param {State} state
 * @param {Game} game
 */
function introduction(state, game) {
  const { view, seat, phase } = game;
  if (phase === "race") return [pilesSaid, lessonSaid];
  if (phase === "choose") return [headline(game), nextStep(state), pilesSaid];
  if (phase !== "ready" || !game.isBetweenRounds) return [headline(game), nextStep(state)];
  return [
    ...(game.isBeforeFirstSpit ? describeRulesOf(game) : []),
    headline(game),
    say("say.tally", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) }),
    describeStacks(view, seat, true),
    nextStep(state),
  ];
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {News} news
 */
function narrateRace(state, game, { events = [], refused }) {
  if (refused?.code === "does_not_fit") announce("verdict", say("say.wrong"));
  for (const event of events) {
    if (!("stack" in event) || event.seat !== game.seat) continue;
    if (event.type === "moved") announceStack(game, event.to);
    announceStack(game, event.stack);
  }
  const piles = describePiles(game.view);
  if (piles !== pilesSaid) announce("piles", (pilesSaid = piles));
  const lesson = currentLesson(game) ? nextStep(state) : lessonSaid;
  if (lesson !== lessonSaid) announce("lesson", (lessonSaid = lesson));
}

/**
 * @param {Game} game
 * @param {number} index
 */
function announceStack({ view, rules, stacks }, index) {
  const values = {
    stack: fromLeft(index, stacks.length) + 1,
    card: stackName(view, stacks[index]),
  };
  announce(`stack${index}`, say(rules.in_hand ? "say.hand" : "say.stack", values));
}

/** @param {string} text */
function asSentence(text) {
  return /[.!?।…]$/.test(text) ? text : say("say.sentence", { text });
}
