// A knockout's bracket, and the podium at the end of any tournament.
import { make } from "../../dom.js";
import { say, written } from "../../words.js";
import { makeFace, nameIn } from "./roll.js";
/** @import { Row, Standings, Tie } from "../../protocol.js" */

/** A round with more ties is drawn alone, since no screen holds its whole tree. */
const MOST_TIES_IN_A_TREE = 8;
const LAST_ROUNDS_KEPT = 3;

/**
 * The rounds that are worth showing: from the one in play, and always the last three.
 * @param {Standings} standings
 * @param {number} [mine]
 */
export function makeBracket({ bracket, players }, mine) {
  const inPlay = bracket.findIndex((ties) => ties.some((tie) => !tie.is_decided));
  const last = Math.max(bracket.length - LAST_ROUNDS_KEPT, 0);
  const shown = bracket.slice(inPlay < 0 ? last : Math.min(inPlay, last));
  const isTree = shown[0].length <= MOST_TIES_IN_A_TREE;
  const rows = new Map(players.map((row) => [row.number, row]));

  /** @param {Tie} tie */
  function makeTie({ players: pair, winner, game, is_decided }) {
    const places = pair.map((number) => {
      const empty = is_decided ? say("tournament.bye") : "…";
      const place = make("bdi", "", number === null ? empty : nameIn(rows.get(number)));
      place.classList.toggle("through", number !== null && number === winner);
      place.classList.toggle("out", number === null || (is_decided && number !== winner));
      place.classList.toggle("own", number === mine);
      return place;
    });
    const box = make(game ? (is_decided ? "a" : "button") : "div", "tie", ...places);
    if (game && is_decided) box.setAttribute("href", `/games/${game}`);
    else if (game) box.dataset.game = game;
    return make("li", "", box);
  }

  const rounds = (isTree ? shown : shown.slice(0, 1)).map((ties) =>
    make("div", "round", make("h3", "", nameOfRound(ties)), make("ol", "", ...ties.map(makeTie))),
  );
  return make("div", isTree ? `tree of-${shown[0].length}` : "one-round", ...rounds);
}

/** @param {Row[]} players */
export function makePodium(players) {
  return players
    .slice(0, 3)
    .filter(({ games }) => games)
    .map((row) =>
      make(
        "li",
        "",
        makeFace(row),
        make("bdi", "", nameIn(row)),
        make("b", "", written(row.place)),
      ),
    );
}

/** @param {Tie[]} ties */
function nameOfRound({ length }) {
  return say(`tournament.round.${length <= 4 ? length : "of"}`, { count: 2 * length });
}
