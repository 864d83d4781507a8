// What a screen reader is told as the game goes on. On a shared screen it follows the near player.
import { fromLeft, mine } from "../board/places.js";
import { headline, nextStep, ribbon } from "../hud/advice.js";
import { rivalWords } from "../hud/rival-words.js";
import { currentLesson } from "../hud/tutorial.js";
import { rivalName } from "../rivals.js";
import { say } from "../words.js";
import { announce, dropWaitingFacts } from "./announcer.js";
import {
  describePiles,
  describeRulesOf,
  describeSide,
  describeTally,
  stackName,
} from "./describe.js";
/** @import { Game } from "../session/game.js" */
/** @import { News, State } from "../session/state.js" */

/** What was last said of the piles, the lesson and the rival, so that only a change is told. */
let pilesSaid = "";
let lessonSaid = "";
let rivalSaid = "";
let isPhaseUnsaid = false;

/**
 * @param {State} state
 * @param {News} news
 */
function narrate(state, news) {
  if (news.player !== state.near) return;
  const game = state.near.session.live;
  if (!game) return void dropWaitingFacts();
  const wasDealt = news.events?.some((event) => event.type === "dealt");
  isPhaseUnsaid ||= Boolean(news.entered || wasDealt);
  // A spectator is told the players' names, which come just after the cards.
  if (game.isWatching && game.traits.between_people && !state.near.session.company) return;
  if (isPhaseUnsaid) return narratePhase(state, game, news);
  if (news.refused?.code === "lost_race") announce("verdict", say("say.late"));
  if (game.phase === "race") narrateRace(state, game, news);
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {News} news
 */
function narratePhase(state, game, { events = [] }) {
  const missedStacks = dropWaitingFacts();
  isPhaseUnsaid = false;
  pilesSaid = describePiles(game.view);
  lessonSaid = lessonOf(state, game);
  // The result is read from its own heading, which takes the focus.
  if (game.phase === "over" && !state.roundEnd?.isCounting) return;
  const phrases = introduction(state, game);
  // A round with one pile ends with no choice, so who won it has yet to be said.
  if (game.phase === "ready" && events.some((event) => event.type === "finished")) {
    phrases.unshift(ribbon(state));
  }
  // When both are stuck the race goes on with the same stacks, so what went unsaid still matters.
  if (missedStacks && game.phase === "ready" && !game.isBetweenRounds) {
    phrases.push(describeSide(state, game, game.seat));
  }
  announce("phase", phrases.filter(Boolean).map(asSentence).join(" "));
}

/**
 * The phrases with which a phase begins.
 * @param {State} state
 * @param {Game} game
 */
function introduction(state, game) {
  const { seat, phase } = game;
  if (phase === "race") return [pilesSaid, lessonSaid];
  if (phase === "choose") return [ribbon(state), nextStep(state), pilesSaid, ofRival(state, game)];
  if (phase === "over") return [ribbon(state), describeTally(state, game)];
  if (phase !== "ready" || !game.isBetweenRounds) return [headline(state, game), nextStep(state)];
  return [
    ...(game.isBeforeFirstSpit ? describeRulesOf(state, game) : []),
    headline(state, game),
    describeTally(state, game),
    ofRival(state, game),
    describeSide(state, game, seat),
    nextStep(state),
  ];
}

/**
 * The rival's words or the news of it, unless they were the last thing said of it.
 * @param {State} state
 * @param {Game} game
 */
function ofRival(state, { level }) {
  const [words, last] = [rivalWords(state), rivalSaid];
  rivalSaid = words?.text ?? "";
  if (!words || rivalSaid === last) return "";
  return `${words.news ? asSentence(words.news) : `${rivalName(level)}:`} ${words.text}`;
}

/**
 * @param {State} state
 * @param {Game} game
 * @param {News} news
 */
function narrateRace(state, game, { events = [], refused }) {
  if (refused?.code === "does_not_fit") announce("verdict", say("say.wrong"));
  for (const event of events) {
    if (!("stack" in event) || event.seat !== game.seat || game.isWatching) continue;
    const changed = event.type === "moved" ? [event.to, event.stack] : [event.stack];
    for (const index of changed) announce(`stack${index}`, stackFact(game, index));
  }
  // The piles change too fast to be said during a skip, and matter only once a move opens.
  const piles = game.isSkipping ? asSentence(say("status.skipping")) : describePiles(game.view);
  if (piles !== pilesSaid) announce("piles", (pilesSaid = piles));
  const lesson = lessonOf(state, game) || lessonSaid;
  if (lesson !== lessonSaid) announce("lesson", (lessonSaid = lesson));
}

/**
 * The tutorial's lesson, if there is one, with the stack that it points at.
 * @param {State} state
 * @param {Game} game
 */
function lessonOf(state, game) {
  const lesson = currentLesson(game);
  if (!lesson) return "";
  const index = mine.stacks.findIndex((place) => place === lesson.place);
  return `${asSentence(nextStep(state))} ${index < 0 ? "" : stackFact(game, index)}`.trim();
}

/**
 * @param {Game} game
 * @param {number} index
 */
function stackFact({ view, rules, stacks }, index) {
  const values = {
    stack: fromLeft(index, stacks.length) + 1,
    card: stackName(view, stacks[index]),
  };
  return say(rules.in_hand ? "say.hand" : "say.stack", values);
}

/** @param {string} text */
function asSentence(text) {
  return /[.!?।…]$/.test(text) ? text : say("say.sentence", { text });
}

export default { respond: narrate };
