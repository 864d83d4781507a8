// How far a tournament has come, as its standings tell it: the games, the rounds and the scores.
/** @import { Row, Standings, Tie } from "../../protocol.js" */

/**
 * A player's latest scores, and the sum of those before them. Together they make their points.
 * @param {Row} row
 * @param {number} most
 */
export function scoresOf({ sheet, points }, most) {
  const latest = sheet.slice(-most);
  return { earlier: latest.reduce((left, each) => left - each, points), latest };
}

/**
 * Who is playing whom, with the best placed first.
 * @param {Row[]} players
 * @returns {Tie[]}
 */
export function gamesInPlay(players) {
  /** @type {Map<string, number[]>} */
  const games = new Map();
  for (const { game, number } of players) {
    if (game) games.set(game, [...(games.get(game) ?? []), number]);
  }
  return [...games].map(([game, [one, other = null]]) => ({
    players: [one, other],
    game,
    winner: null,
    is_decided: false,
    why: null,
  }));
}

/** @param {Tie} tie */
export function isLive({ game, is_decided }) {
  return game !== null && !is_decided;
}

/**
 * Whether it was settled for want of an opponent.
 * @param {Tie} tie
 */
export function isBye({ players, is_decided }) {
  return is_decided && players.includes(null);
}

/**
 * The indexes of the first round that is unfinished, and of any later ones that have begun. Those
 * who had byes meet without waiting for the first round.
 * @param {Tie[][]} bracket
 */
export function roundsInPlay(bracket) {
  const first = bracket.findIndex((ties) => ties.some((tie) => !tie.is_decided));
  return [...bracket.keys()].filter((at) => at === first || bracket[at].some(isLive));
}

/**
 * Those worth a box: the games in play, then those to come, and then the results.
 * @template {Tie} T
 * @param {T[]} ties
 */
export function liveFirst(ties) {
  const known = ties.filter((tie) => !isBye(tie) && tie.players.some((each) => each !== null));
  const turn = (/** @type {Tie} */ tie) => (isLive(tie) ? 0 : tie.is_decided ? 2 : 1);
  return known.sort((one, other) => turn(one) - turn(other));
}

/**
 * Those whom a knockout has not put out.
 * @param {Standings} standings
 */
export function stillIn({ players, bracket }) {
  const unbeaten = new Set(bracket.flat().flatMap((tie) => tie.players));
  for (const tie of bracket.flat().filter(({ is_decided }) => is_decided)) {
    for (const number of tie.players) if (number !== tie.winner) unbeaten.delete(number);
  }
  return players.filter(({ number, doing }) => unbeaten.has(number) && doing !== "left");
}
