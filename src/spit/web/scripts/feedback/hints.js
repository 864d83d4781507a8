// Points at what to do: the deck when a spit is due, a lesson's card, or a move that has gone unseen.
import { settings } from "../settings.js";
import { say } from "../words.js";
import { announce } from "./announcer.js";
import { cardName } from "./describe.js";
import { farController, hands, nearController } from "../input/controller.js";
import { currentLesson } from "./tutorial.js";
import { suggestion, topOf } from "../engine/moves.js";
import { fromLeft, piles } from "../board/places.js";
import { isOn } from "../engine/rules.js";
import { session } from "../game/session.js";
import { showAdvice } from "./status.js";
/** @import { News } from "../game/session.js" */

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
  for (const hand of hands) hand.session.follow(review);
}

/** @param {News} news */
function review({ asked, entered }) {
  const state = helped().session.live;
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
  const lessonPlace = state && currentLesson(state)?.place;
  mark(
    lessonPlace
      ? [lessonPlace]
      : hands.filter((hand) => hand.session.live?.owesSpit).map((hand) => hand.side.deck),
  );
  if (state?.phase !== "race" || state.isWatching || (hasMove && !mayHint()) || lessonPlace) return;
  const wait = !hasMove
    ? STUCK_MS
    : state.update.stuck[1 - state.seat]
      ? OPPONENT_WAITING_MS
      : UNSEEN_MS;
  const patience = hasMove && settings.relaxed ? RELAXED_FACTOR : 1;
  timer = setTimeout(showHint, since + wait * patience - performance.now());
}

/** On a shared screen, the player for whom the other is waiting. */
function helped() {
  return farController.session.live?.update.stuck[0] ? farController : nearController;
}

/** Against people a hint waits until the opponent is stuck, so that it wins no race. */
function mayHint(wanted = settings.hints) {
  const state = session.live;
  return (
    wanted && (!(state?.isBetweenPeople || state?.isShared) || state.update.stuck.includes(true))
  );
}

export function showHint() {
  if (session.live?.phase !== "race" || !mayHint(true) || currentLesson(session.live)?.place)
    return;
  showing = true;
  point(true);
}

/** @param {boolean} aloud */
function point(aloud) {
  const {
    side,
    session: { live: state },
  } = helped();
  if (!state) return;
  const hint = suggestion(state.view, state.seat);
  const card = hint && topOf(state.stacks[hint.stack]);
  const text = hint
    ? say(`status.hint.${hint.kind}${isOn(state.view, "speed") ? "_in_speed" : ""}`, {
        card: card ? cardName(state.view, card) : "",
        stack: fromLeft(hint.stack, side) + 1,
      })
    : say("status.no_move");
  mark(hint ? [side.stacks[hint.stack]] : []);
  showAdvice(text);
  if (aloud) announce("answer", text);
}

/** @param {HTMLElement[]} marked */
function mark(marked) {
  for (const place of [...hands.flatMap(({ side }) => [...side.stacks, side.deck]), ...piles])
    place.classList.toggle("hinted", marked.includes(place));
}
