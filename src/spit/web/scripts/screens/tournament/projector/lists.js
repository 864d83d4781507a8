// The people on the projector: who has joined, the standings, the games in play, and the winners.
import { isStill } from "../../../board/motion.js";
import { find, findAll, make, setText, whenChanged } from "../../../dom.js";
import { say, written } from "../../../words.js";
import { throwConfetti } from "../../result/celebration.js";
import {
  boxesFor,
  byesInWords,
  isDownToTheTree,
  makePodium,
  makeTie,
  makeTree,
  nameOfRound,
  onThePodium,
} from "../bracket.js";
import { PagedList, fitNames } from "./paged-list.js";
import { gamesInPlay, isLive, liveFirst, roundsInPlay, stillIn } from "../progress.js";
import { makeFace, nameIn, notesOn, scoresInWords } from "../roll.js";
/** @import { Row, Standings } from "../../../protocol.js" */
/** @import { Cell } from "./arrange.js" */
/** @import { Box } from "../bracket.js" */

/** @typedef {ReturnType<typeof lineOf>} Line */

/** With more players than this, the leaders stay put above the pages of the rest. */
const MOST_IN_ONE_LIST = 8;
const LEADERS = 3;
const LEADERS_BESIDE_A_GAME = 5;
const NEWEST = 3;
/** With more players than this, the lobby has no room to say how the format works. */
const MOST_ABOVE_THE_RULES = 18;
const SCORES_SHOWN = 6;

const screen = find("#projector");
const [tree, podium] = [find("#projector-tree"), find("#projector-podium")];

const lists = {
  crowd: listOf("crowd", { width: 12.5, height: 2.35, least: 0.74, most: 1.6 }, makeLine),
  leaders: listOf("leaders", { width: 21, height: 2.1, least: 0.8, most: 1.4 }, makeLine),
  others: listOf("others", { width: 17, height: 2.15, least: 0.74, most: 0.9 }, makeLine),
  games: listOf("games", { width: 12, height: 4.6, least: 0.72, most: 0.86 }, makeGame),
  ties: listOf("ties", { width: 13.5, height: 5.6, least: 0.7, most: 1.2 }, makeTie),
  placed: listOf("placed", { width: 16, height: 2.15, least: 0.76, most: 0.92 }, makeLine),
  shown: listOf("shown", { width: 13, height: 4.2, least: 0.7, most: 1 }, makeGame),
  beside: listOf("beside", { width: 15, height: 2.3, least: 0.7, most: 0.92 }, makeLine),
};

/**
 * @template T
 * @param {string} name
 * @param {Cell} cell
 * @param {(thing: T) => HTMLElement} makeItem
 */
function listOf(name, cell, makeItem) {
  const [label = null] = findAll(`[data-page-of="${name}"]`);
  return new PagedList(find(`#projector-${name}`), label, cell, makeItem);
}

export function listenToBoard() {
  for (const list of Object.values(lists)) list.start();
  new ResizeObserver(() => fitNames([tree, podium])).observe(screen);
}

export const drawBoard = whenChanged(
  (/** @type {{standings: Standings, game: string | null}} */ now) => Object.values(now),
  ({ standings, game }) => {
    if (game) return drawBeside(standings, game);
    const view = viewOf(standings);
    screen.dataset.view = view;
    document.body.classList.toggle("cheering", view === "podium");
    for (const part of findAll("[data-in-view]", screen)) {
      part.hidden = !part.dataset.inView?.split(" ").includes(view);
    }
    VIEWS[view](standings);
  },
);

const VIEWS = {
  lobby: drawLobby,
  standings: drawStandings,
  round: drawRound,
  tree: drawTree,
  podium: drawPodium,
  "no-winner": drawNoWinner,
};

/** @param {Standings} standings */
function viewOf(standings) {
  const { stage, winner, terms } = standings;
  if (stage === "lobby") return "lobby";
  if (stage === "over") return winner === null ? "no-winner" : "podium";
  if (terms.format !== "knockout") return "standings";
  return isDownToTheTree(standings) ? "tree" : "round";
}

/** @param {Standings} standings */
function drawLobby({ players, terms, count }) {
  const newestFirst = [...players].sort((one, other) => other.number - one.number);
  setText(find("#crowd-title"), say(count ? "projector.newest" : "tournament.nobody"));
  const format = [say(`tournament.format.${terms.format}`)];
  if (count <= MOST_ABOVE_THE_RULES) format.push(say(`tournament.format.${terms.format}.text`));
  setText(find("#crowd-note"), format.join(" · "));
  lists.crowd.show(newestFirst.map(nameAlone), NEWEST);
}

/** @param {Standings} standings */
function drawStandings(standings) {
  const { players, count, in_play, stage } = standings;
  const leaders = players.length > MOST_IN_ONE_LIST ? LEADERS : players.length;
  find("#others").hidden = leaders === players.length;
  setText(find("#standings-note"), countsInWords(say("tournament.count", { count }), in_play));
  const waiting = stage === "paused" ? "projector.none_in_play" : "projector.next_games";
  setText(find("#games-title"), say(in_play ? "bracket.playing" : waiting));
  find(".slate.in-play").classList.toggle("empty", !in_play);
  lists.leaders.show(players.slice(0, leaders).map((row) => lineOf(row, true)));
  lists.others.show(players.slice(leaders).map((row) => lineOf(row)));
  const boxOf = boxesFor(standings);
  lists.games.show(gamesInPlay(players).map((tie) => boxOf(tie)));
}

/** @param {Standings} standings */
function drawRound(standings) {
  const { bracket } = standings;
  const [rounds, boxOf] = [roundsInPlay(bracket), boxesFor(standings)];
  const boxes = rounds.flatMap((at) => {
    const name = rounds.length > 1 ? nameOfRound(standings, at) : "";
    return bracket[at].map((tie) => boxOf(tie, tie.why ? "" : name));
  });
  drawKnockoutNote(standings, byesInWords(standings, boxes));
  lists.ties.show(liveFirst(boxes), boxes.filter(isLive).length);
}

/** @param {Standings} standings */
function drawTree(standings) {
  const boxOf = boxesFor(standings);
  drawKnockoutNote(standings, "");
  tree.replaceChildren(makeTree(standings, (tie) => makeTie(boxOf(tie))));
  fitNames([tree]);
}

/**
 * @param {Standings} standings
 * @param {string} byes
 */
function drawKnockoutNote(standings, byes) {
  const left = say("projector.still_in", { count: stillIn(standings).length });
  setText(find("#knockout-byes"), byes);
  setText(find("#knockout-note"), countsInWords(left, standings.in_play));
}

/** @param {Standings} standings */
function drawPodium({ players, terms, count }) {
  const winners = onThePodium(players);
  const hasPoints = terms.format !== "knockout";
  const others = players.slice(winners.length).map((row) => placedLine(row, hasPoints));
  find("#placed").hidden = !others.length;
  find("#placed").style.setProperty("--rows", String(others.length));
  setText(find("#placed-note"), say("tournament.count", { count }));
  lists.placed.show(others);
  drawWinners({ winners, hasPoints });
}

/** It is not drawn again when someone merely leaves the page, so the confetti flies once. */
const drawWinners = whenChanged(
  (/** @type {{winners: Row[], hasPoints: boolean}} */ { winners }) => [
    JSON.stringify(winners.map(({ name, face, points }) => [name, face, points])),
  ],
  ({ winners, hasPoints }) => {
    const steps = makePodium(winners);
    steps.forEach((step, at) => {
      const points = say("tournament.points", { count: winners[at].points });
      if (hasPoints) find("b", step).append(make("small", "", points));
    });
    steps[0]?.classList.add("crowned");
    podium.replaceChildren(...steps);
    fitNames([podium]);
    if (!isStill()) throwConfetti(find("#projector-confetti"), find("#projector-title"));
  },
);

/** @param {Standings} standings */
function drawNoWinner(standings) {
  const left = standings.bracket.length ? stillIn(standings) : [];
  const rows = left.length ? left : standings.players;
  const count = rows.length;
  setText(find("#crowd-title"), say(left.length ? "projector.were_in" : "projector.took_part"));
  setText(find("#crowd-note"), say("tournament.count", { count }));
  lists.crowd.show(rows.map(nameAlone));
}

/**
 * @param {Standings} standings
 * @param {string} game the one that is being shown. Its two stay named while its result shows
 */
function drawBeside(standings, game) {
  const pair = gamesInPlay(standings.players).find((each) => each.game === game);
  if (pair) lists.shown.show([boxesFor(standings)(pair)]);
  const isKnockout = standings.terms.format === "knockout";
  const leaders = standings.players.slice(0, LEADERS_BESIDE_A_GAME);
  lists.beside.show(
    isKnockout ? stillIn(standings).map(nameAlone) : leaders.map((row) => placedLine(row, true)),
  );
  const left = say("projector.still_in", { count: stillIn(standings).length });
  setText(find("#beside-note"), isKnockout ? left : "");
}

/**
 * @param {string} players
 * @param {number} inPlay
 */
function countsInWords(players, inPlay) {
  return inPlay ? `${players} · ${say("tournament.in_play", { count: inPlay })}` : players;
}

/**
 * All that a player's line shows.
 * @param {Row} row
 * @param {boolean} [isWide] it has room for their scores, and for why they are not playing
 */
function lineOf(row, isWide = false) {
  return {
    number: row.number,
    place: written(row.place),
    face: row.face,
    name: nameIn(row),
    isAbsent: notesOn({ ...row, bot: false }) !== "",
    notes: notesOn(row, { isOver: !isWide }),
    scores: isWide ? scoresInWords(row, SCORES_SHOWN) : "",
    points: written(row.points),
  };
}

/**
 * @param {Row} row
 * @param {boolean} hasPoints
 */
function placedLine(row, hasPoints) {
  return { ...lineOf(row), isAbsent: false, ...(hasPoints ? {} : { points: "" }) };
}

/** @param {Row} row */
function nameAlone(row) {
  return { ...placedLine(row, false), place: "" };
}

/** @param {Box} box */
function makeGame(box) {
  const item = makeTie({ ...box, note: "" });
  find(".contender", item).after(make("b", "versus", say("projector.versus")));
  return item;
}

/** @param {Line} line */
function makeLine(line) {
  return make(
    "li",
    line.isAbsent ? "line absent" : "line",
    make("b", "rank", line.place),
    makeFace(line),
    make("bdi", "", line.name),
    make("small", "", line.notes),
    make("span", "scores", line.scores),
    make("b", "points", line.points),
  );
}
