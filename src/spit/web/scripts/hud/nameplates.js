// Who sits on each side: a name, a face, a level or a rating, and a connection if it is bad.
import { sideOf } from "../board/places.js";
import { find, make, setAttribute, setText, whenChanged } from "../dom.js";
import { showRival } from "../rivals.js";
import { identityOf, isComputer, nameAtSeat } from "../session/queries.js";
import { say } from "../words.js";
/** @import { Person } from "../protocol.js" */
/** @import { Game } from "../session/game.js" */
/** @import { State } from "../session/state.js" */

/** A connection is shown only if its round trip is longer than this. */
const BAD_ROUND_TRIP_MS = 250;
export const FACES = new URL("../pictures/faces.svg", import.meta.url);

const drawNameplates = whenChanged(
  ({ near: { session }, device, sitters }) => [
    session.game,
    session.game?.level,
    session.company,
    device.overview,
    sitters,
  ],
  (state) => {
    const { game } = state.near.session;
    document.body.classList.toggle("with-people", Boolean(game?.traits.between_people));
    document.body.classList.toggle("watching", Boolean(game?.isWatching));
    if (!game) return;
    for (const seat of [0, 1]) {
      const { root } = sideOf(seat, game.seat);
      setText(find(".who-name", root), nameAtSeat(state, seat));
      showFace(find(".face", root), state, seat);
      find(".who-detail", root).replaceChildren(...detailsOf(state, game, seat));
    }
  },
);

/**
 * Has a face show whoever sits in a seat.
 * @param {HTMLElement} face
 * @param {State} state
 * @param {number} seat
 */
export function showFace(face, state, seat) {
  const { game } = state.near.session;
  if (!game) return;
  setAttribute(face, "data-face", seat === game.seat ? "person" : null);
  if (isComputer(game, seat)) return void showRival(face, game.level);
  const isOwn = seat === game.seat && !game.isWatching && !game.traits.shared_screen;
  const person = personAt(state, seat);
  const name = (person ?? state.sitters[seat])?.face ?? (isOwn ? identityOf(state)?.face : null);
  const picture = person?.bot ? "#face-bot" : name ? `${FACES}#${name}` : "#face-person";
  face.classList.remove("rival");
  setAttribute(find("use", face), "href", picture);
}

/**
 * @param {State} state
 * @param {number} seat
 */
function personAt({ near: { session } }, seat) {
  return session.game?.traits.between_people ? session.company?.people[seat] : null;
}

/**
 * What follows a name.
 * @param {State} state
 * @param {Game} game
 * @param {number} seat
 */
function detailsOf(state, game, seat) {
  if (isComputer(game, seat)) {
    const level = game.traits.scripted ? say("level.tutorial") : Math.round(game.level);
    return [say("level.of_computer", { level })];
  }
  const person = personAt(state, seat);
  if (!person) return [];
  const mark = person.bot
    ? make("b", "bot-mark", say("online.bot"))
    : standingOf(state, person, seat);
  return [mark, ...connectionOf(person)];
}

/**
 * The games won against a friend, or else a rating that has settled.
 * @param {State} state
 * @param {Person} person
 * @param {number} seat
 */
function standingOf({ near }, { rating, provisional }, seat) {
  const score = near.session.company?.score;
  if (score) return say("other.wins", { count: score[seat] });
  return provisional ? "" : String(rating ?? "");
}

/**
 * A weak signal and a word, unless the connection is good.
 * @param {Person} person
 */
function connectionOf({ present, round_trip_ms }) {
  if (present && (round_trip_ms ?? 0) <= BAD_ROUND_TRIP_MS) return [];
  return [
    make("i", present ? "signal" : "signal none"),
    say(present ? "online.slow" : "online.gone"),
  ];
}

export default { draw: drawNameplates };
