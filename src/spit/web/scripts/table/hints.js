// Points at what to do: the deck when a spit is due, a lesson's card, or a move that has gone unseen.
import { settings } from "../settings.js";
import { rankName, say } from "../words.js";
import { announce } from "./announcer.js";
import { currentLesson } from "./lessons.js";
import { suggestion, topOf } from "./moves.js";
import { fromLeft, mine, piles } from "./places.js";
import { session } from "./session.js";
import { showAdvice } from "./status.js";

const UNSEEN_MS = 6000;
const OPPONENT_WAITING_MS = 3000;
const STUCK_MS = 1500;
const RELAXED_FACTOR = 3;

let timer = 0;
/** Since when the player has had a move, or has had none. */
let since = 0;
let hadMove = false;
let showing = false;

export function giveHints() {
  session.follow(({ asked, entered }) => {
    const state = session.live;
    const hasMove = Boolean(state && suggestion(state.view, state.seat));
    const isUseful = asked && state?.pending.at(-1)?.shown;
    if (isUseful || asked?.type === "turn" || entered || hasMove !== hadMove) {
      since = performance.now();
      showing = false;
    }
    hadMove = hasMove;
    clearTimeout(timer);
    if (showing && state?.phase === "race") return point(false);
    showAdvice(null);
    mark(state && (currentLesson(state)?.place ?? (state.owesSpit ? mine.deck : null)));
    if (state?.phase !== "race" || state.isWatching || (hasMove && !mayHint()) || currentLesson(state)?.place) return;
    const wait = !hasMove ? STUCK_MS : state.update.stuck[1 - state.seat] ? OPPONENT_WAITING_MS : UNSEEN_MS;
    const patience = hasMove && settings.relaxed ? RELAXED_FACTOR : 1;
    timer = setTimeout(showHint, since + wait * patience - performance.now());
  });
}

/** Against people a hint waits until the opponent is stuck, so that it wins no race. */
function mayHint(wanted = settings.hints) {
  const state = session.live;
  return wanted && (!state?.isBetweenPeople || state.update.stuck.includes(true));
}

export function showHint() {
  if (session.live?.phase !== "race" || !mayHint(true) || currentLesson(session.live)?.place) return;
  showing = true;
  point(true);
}

/** @param {boolean} aloud */
function point(aloud) {
  const state = session.live;
  if (!state) return;
  const hint = suggestion(state.view, state.seat);
  const card = hint && topOf(state.stacks[hint.stack]);
  const text = hint
    ? say(`status.hint.${hint.kind}`, { card: card ? rankName(card) : "", stack: fromLeft(hint.stack) + 1 })
    : say("status.no_move");
  mark(hint && mine.stacks[hint.stack]);
  showAdvice(text);
  if (aloud) announce("answer", text);
}

/** @param {HTMLElement | null} marked */
function mark(marked) {
  for (const place of [...mine.stacks, mine.deck, ...piles]) place.classList.toggle("hinted", place === marked);
}
