// Points at what to do: the deck when a spit is due, a lesson's card, or a move that went unseen.
import { fromLeft, mine, piles, sides, theirs } from "../board/places.js";
import { topOf } from "../engine/rules/view.js";
import { suggestion } from "../engine/suggestions.js";
import { helpedPlayer } from "../session/queries.js";
import { settings } from "../settings.js";
import { announce } from "../speech/announcer.js";
import { cardName } from "../speech/describe.js";
import { say } from "../words.js";
import { currentLesson } from "./tutorial.js";
/** @import { State } from "../session/state.js" */

/** How long a move may go unseen before the hint, and how long if the opponent is stuck. */
const UNSEEN_MS = 6000;
const OPPONENT_WAITING_MS = 3000;
/** At the relaxed pace, both waits are this many times longer. */
const RELAXED_FACTOR = 3;
/** How long a player who has no move looks for one before being told. */
const STUCK_MS = 1500;

const places = [...mine.stacks, mine.deck, ...theirs.stacks, theirs.deck, ...piles];
let timer = 0;

/** @param {State} state */
function drawHintMarks(state) {
  const marked = markedPlaces(state);
  for (const place of places) place.classList.toggle("hinted", marked.includes(place));
}

/**
 * Sets the timer after which a hint comes unasked.
 * @param {State} state
 */
function scheduleHint(state) {
  clearTimeout(timer);
  const { showing, hasMove, since } = state.hint;
  const game = helpedPlayer(state).session.live;
  if (showing || !game || game.isWatching || !mayHint(state) || (hasMove && !settings.hints)) {
    return;
  }
  if (game.isSkipping) return;
  const unseenMs = game.update.stuck[1 - game.seat] ? OPPONENT_WAITING_MS : UNSEEN_MS;
  const wait = hasMove ? unseenMs * (settings.relaxed ? RELAXED_FACTOR : 1) : STUCK_MS;
  timer = setTimeout(() => giveHint(state), since + wait - performance.now());
}

/**
 * Shows and speaks a hint, if one is allowed now.
 * @param {State} state
 */
export function giveHint(state) {
  if (!mayHint(state)) return;
  state.hint.showing = true;
  state.changed();
  const hint = shownHint(state);
  if (hint) announce("answer", hint.text);
}

/**
 * The words of the hint that is showing, and the places that it points at.
 * @param {State} state
 */
export function shownHint(state) {
  const player = helpedPlayer(state);
  const game = player.session.live;
  if (!state.hint.showing || game?.phase !== "race") return null;
  const move = suggestion(game.view, game.seat);
  if (!move) return { text: say("status.no_move"), places: [] };
  const side = sides[player.side];
  const card = topOf(game.stacks[move.stack]);
  const text = say(`status.hint.${move.kind}${game.rules.in_hand ? "_in_speed" : ""}`, {
    card: card ? cardName(game.view, card) : "",
    stack: fromLeft(move.stack, game.stacks.length, side) + 1,
  });
  return { text, places: [side.stacks[move.stack]] };
}

/**
 * Whether a hint is allowed. Against a person someone must be stuck, so that it wins no race.
 * @param {State} state
 */
function mayHint({ near }) {
  const game = near.session.live;
  if (game?.phase !== "race" || currentLesson(game)?.place) return false;
  // A hint names any card that fits, which in a puzzle is likely to be wrong.
  if ((game.view.rules.drill ?? "sprint") !== "sprint") return false;
  const isAgainstPerson = game.traits.between_people || game.traits.shared_screen;
  return !isAgainstPerson || game.update.stuck.includes(true);
}

/**
 * @param {State} state
 * @returns {HTMLElement[]}
 */
function markedPlaces(state) {
  const hint = shownHint(state);
  if (hint) return hint.places;
  const lessonPlace = currentLesson(state.near.session.live)?.place;
  if (lessonPlace) return [lessonPlace];
  return state.players
    .filter(({ session }) => session.live?.owesSpit)
    .map(({ side }) => sides[side].deck);
}

export default { draw: drawHintMarks, respond: scheduleHint };
