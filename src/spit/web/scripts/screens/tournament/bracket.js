// A knockout's ties and its tree, and the podium at the end of any tournament.
import { make } from "../../dom.js";
import { isolated, say, written } from "../../words.js";
import { isBye, isLive, liveFirst, roundsInPlay } from "./progress.js";
import { makeFace, nameIn } from "./roll.js";
/** @import { Row, Standings, Tie } from "../../protocol.js" */

/**
 * @typedef {Tie & {sides: ({name: string, face: string} | null)[], note: string}} Box
 *   A tie with all that its box shows.
 */

const ROUNDS_IN_A_TREE = 3;
const MOST_BYES_NAMED = 3;

/**
 * The hall's bracket: a list of each round in play, and the tree once it is near.
 * @param {Standings} standings
 * @param {number} [mine]
 */
export function makeBracket(standings, mine) {
  const { bracket } = standings;
  const boxOf = boxesFor(standings);
  /** @param {Tie} tie */
  const makeItem = (tie) => makeTie(boxOf(tie), { mine, opens: true });
  if (isDownToTheTree(standings)) return makeTree(standings, makeItem);
  const rounds = roundsInPlay(bracket).map((at) =>
    makeRound(standings, at, liveFirst(bracket[at]).map(makeItem)),
  );
  return make("div", "rounds", ...rounds.filter((round) => round.querySelector("li")));
}

/** @param {Standings} standings */
export function isDownToTheTree({ bracket }) {
  return (roundsInPlay(bracket)[0] ?? bracket.length) >= bracket.length - ROUNDS_IN_A_TREE;
}

/**
 * The last rounds. A bye is a line that holds its place, so that each tie stands between the two
 * that lead to it.
 * @param {Standings} standings
 * @param {(tie: Tie) => HTMLElement} makeItem
 */
export function makeTree(standings, makeItem) {
  const { bracket } = standings;
  const [inPlay, boxOf] = [roundsInPlay(bracket), boxesFor(standings)];
  const rounds = [...bracket.keys()].slice(-ROUNDS_IN_A_TREE).map((at) => {
    const items = bracket[at].map((tie) => (isBye(tie) ? makeBye(boxOf(tie)) : makeItem(tie)));
    const round = makeRound(standings, at, items);
    round.classList.toggle("in-play", inPlay.includes(at));
    return round;
  });
  return make("div", "tree", ...rounds);
}

/** @param {Box} box */
function makeBye({ sides }) {
  const side = sides.find(Boolean);
  if (!side) return make("li", "gap");
  const parts = [makeFace(side), make("bdi", "", side.name), make("small", "", say("bracket.bye"))];
  return make("li", "bye", make("span", "contender", ...parts));
}

/**
 * @param {Standings} standings
 * @param {number} at
 * @param {HTMLElement[]} items
 */
function makeRound(standings, at, items) {
  const heading = make("h3", "", nameOfRound(standings, at));
  const byes = make("p", "byes", byesInWords(standings, standings.bracket[at]));
  return make("div", "round", heading, make("ol", "", ...items), byes);
}

/**
 * @param {Standings} standings
 * @returns {(tie: Tie, round?: string) => Box}
 */
export function boxesFor({ players, stage }) {
  const rows = new Map(players.map((row) => [row.number, row]));
  /** @param {number | null} number */
  const sideOf = (number) =>
    number === null
      ? null
      : { name: nameIn(rows.get(number)), face: rows.get(number)?.face ?? "person" };
  return (tie, round) => {
    const notes = [round, stage === "over" && !tie.is_decided ? "" : noteOn(tie)];
    return { ...tie, sides: tie.players.map(sideOf), note: notes.filter(Boolean).join(" · ") };
  };
}

/**
 * That it is being played, or why it was not played out.
 * @param {Tie} tie
 */
function noteOn(tie) {
  const { is_decided, winner, game, why } = tie;
  if (!is_decided) return isLive(tie) ? say("bracket.playing") : "";
  if (winner === null) return say("bracket.neither");
  return why ? say(`bracket.why.${why}`) : game ? "" : say("bracket.walkover");
}

/**
 * @param {Box} box
 * @param {object} [as]
 * @param {number} [as.mine] the number of the player who looks at it
 * @param {boolean} [as.opens] a press leads to its game
 */
export function makeTie(box, { mine, opens = false } = {}) {
  const { players, sides, winner, game, is_decided, note } = box;
  const places = sides.map((side, at) => {
    if (!side) {
      return make("span", "contender out", make("span", "face unknown"), make("bdi", "", "…"));
    }
    const place = make("span", "contender", makeFace(side), make("bdi", "", side.name));
    place.classList.toggle("through", players[at] === winner);
    place.classList.toggle("out", is_decided && players[at] !== winner);
    place.classList.toggle("own", players[at] === mine);
    return place;
  });
  const tag = opens && game ? (is_decided ? "a" : "button") : "div";
  const tie = make(tag, isLive(box) ? "tie live" : "tie", ...places);
  if (note) tie.append(make("small", "", note));
  if (tag === "a") tie.setAttribute("href", `/games/${game}`);
  if (tag === "button") tie.dataset.game = String(game);
  return make("li", "", tie);
}

/**
 * One line for all of the byes among some ties.
 * @param {Standings} standings
 * @param {Tie[]} ties
 */
export function byesInWords({ players }, ties) {
  const through = ties.filter((tie) => isBye(tie) && tie.winner !== null);
  const count = through.length;
  if (!count || count > MOST_BYES_NAMED) return count ? say("bracket.byes", { count }) : "";
  const rows = through.map(({ winner }) => players.find(({ number }) => number === winner));
  return say("bracket.byes.named", { names: rows.map((row) => isolated(nameIn(row))).join(", ") });
}

/**
 * A round with byes is not the "Last 64" when only 36 came.
 * @param {Standings} standings
 * @param {number} at
 */
export function nameOfRound({ bracket, count }, at) {
  const { length } = bracket[at];
  if (length <= 4) return say(`tournament.round.${length}`);
  const isFirst = at === 0 && count < 2 * length;
  return isFirst ? say("bracket.first_round") : say("tournament.round.of", { count: 2 * length });
}

/** @param {Row[]} players */
export function onThePodium(players) {
  return players.slice(0, 3).filter(({ has_played }) => has_played);
}

/** @param {Row[]} players */
export function makePodium(players) {
  return onThePodium(players).map((row) =>
    make("li", "", makeFace(row), make("bdi", "", nameIn(row)), make("b", "", written(row.place))),
  );
}
