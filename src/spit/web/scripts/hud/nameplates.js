// Who sits on each side: a name, a face, a level or a rating, and a connection if it is bad.
import { sideOf, table } from "../board/places.js";
import { find, make, setAttribute, setText, whenChanged } from "../dom.js";
import { nameAtSeat, presetNear } from "../session/queries.js";
import { say } from "../words.js";
/** @import { Company, Person } from "../protocol.js" */
/** @import { Game } from "../session/game.js" */

/**
 * @typedef {object} Plate
 * @property {string} face which colours the face has
 * @property {string} picture the address of the face's drawing
 * @property {(Node | string)[]} details what follows the name
 */

/** A connection is shown only if its round trip is longer than this. */
const BAD_ROUND_TRIP_MS = 250;
const PLAIN_FACE = "#face-person";

const drawNameplates = whenChanged(
  ({ near }) => [near.session.game, near.session.company],
  (state) => {
    const { game, company } = state.near.session;
    document.body.classList.toggle("with-people", Boolean(game?.traits.between_people));
    document.body.classList.toggle("watching", Boolean(game?.isWatching));
    if (!game) return;
    for (const seat of [0, 1]) {
      const { root } = sideOf(seat, game.seat);
      const { face, picture, details } = plateOf(game, company, seat);
      setText(find(".who-name", root), nameAtSeat(state, seat));
      setAttribute(find(".face", root), "data-face", face);
      setAttribute(find(".face use", root), "href", picture);
      find(".who-detail", root).replaceChildren(...details);
    }
  },
);

/**
 * @param {Game} game
 * @param {Company | null} company
 * @param {number} seat
 * @returns {Plate}
 */
export function plateOf(game, company, seat) {
  const { between_people, shared_screen } = game.traits;
  const isBelow = seat === game.seat;
  if (!isBelow && !between_people && !shared_screen) return computerPlate(game);
  const face = isBelow ? "person" : "guest";
  const person = between_people ? company?.people[seat] : null;
  if (!person) return { face, picture: PLAIN_FACE, details: [] };
  const mark = person.bot ? make("b", "bot-mark", say("online.bot")) : ratingOf(person);
  return { face, picture: pictureOf(person), details: [mark, ...connectionOf(person)] };
}

/**
 * @param {Game} game
 * @returns {Plate}
 */
function computerPlate({ setup: { level }, traits }) {
  const name = presetNear(level);
  const detail = traits.scripted
    ? say("level.tutorial")
    : say("level.named", { name: say(`level.${name}`), level: Math.round(level) });
  return { face: name, picture: `#face-${name}`, details: [detail] };
}

/**
 * A question mark says that the rating has yet to settle.
 * @param {Person} person
 */
function ratingOf({ rating, provisional }) {
  return `${rating ?? ""}${provisional ? "?" : ""}`;
}

/** @param {Person} person */
function pictureOf({ bot, face }) {
  if (bot) return "#face-medium";
  return face ? `${table.dataset.faces}#${face}` : PLAIN_FACE;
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
