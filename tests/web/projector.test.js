// What the projector works out before it draws: its pages, and how far a tournament has come.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  arrange,
  pageOf,
} from "../../src/spit/web/scripts/screens/tournament/projector/arrange.js";
import {
  gamesInPlay,
  liveFirst,
  roundsInPlay,
  scoresOf,
  stillIn,
} from "../../src/spit/web/scripts/screens/tournament/progress.js";

const CELL = { width: 10, height: 2, least: 0.75, most: 1.5 };
const ROOM = { width: 30, height: 18 };

const upTo = (count) => [...Array(count).keys()];
const live = (...players) => ({ players, winner: null, game: "g", is_decided: false });
const coming = (...players) => ({ players, winner: null, game: null, is_decided: false });
const won = (...players) => ({ players, winner: players[0], game: null, is_decided: true });

test("text shrinks only until it can just be read, and the grid stays in its room", () => {
  assert.deepEqual(arrange(3, ROOM, CELL), { zoom: 1.5, columns: 1, rows: 3 });
  for (const count of upTo(201)) {
    const { zoom, columns, rows } = arrange(count, ROOM, CELL);
    assert.ok(zoom >= CELL.least && (columns * rows >= count || zoom === CELL.least));
    assert.ok(columns * CELL.width * zoom <= ROOM.width + 1e-9);
    assert.ok(rows * CELL.height * zoom <= ROOM.height + 1e-9);
  }
  assert.deepEqual(arrange(5, { width: 1, height: 1 }, CELL), { zoom: 0.75, columns: 1, rows: 1 });
});

test("the pages come round to everyone, and the first stay put", () => {
  const pages = upTo(4).map((turns) => pageOf(upTo(10), 5, 2, turns));
  assert.deepEqual(
    pages.map(({ shown, page, pages }) => `${page}/${pages}: ${shown.join("")}`),
    ["1/3: 01234", "2/3: 01567", "3/3: 0189", "1/3: 01234"],
  );
});

test("when the games in play fill the screen, the pages hold nothing else", () => {
  assert.deepEqual(pageOf(upTo(10), 3, 4, 1), { shown: [3], page: 2, pages: 2 });
});

test("a row of scores adds up to its total", () => {
  const row = { sheet: [2, 2, 4, 0, 2, 0, 0, 2], points: 30 };
  assert.deepEqual(scoresOf(row, 8), { earlier: 18, latest: row.sheet });
  assert.deepEqual(scoresOf(row, 2), { earlier: 28, latest: [0, 2] });
  assert.deepEqual(scoresOf({ sheet: [], points: 0 }, 0), { earlier: 0, latest: [] });
});

test("the leader's game comes first", () => {
  const players = ["b", null, "a", "a", "b"].map((game, number) => ({ game, number }));
  assert.deepEqual(
    gamesInPlay(players).map((tie) => tie.players.join(" v ")),
    ["0 v 4", "2 v 3"],
  );
});

test("those who had byes play beside the first round, and a bye has no box", () => {
  const bracket = [
    [won(0, null), won(1, null), won(2, 3), coming(4, 5)],
    [live(0, 1), coming(2, null)],
    [coming(null, null)],
  ];
  assert.deepEqual(roundsInPlay(bracket), [0, 1]);
  assert.deepEqual(liveFirst(bracket.flat()), [
    live(0, 1),
    coming(4, 5),
    coming(2, null),
    won(2, 3),
  ]);
  const players = upTo(6).map((number) => ({ number, doing: number === 5 ? "left" : "done" }));
  assert.deepEqual(
    stillIn({ players, bracket }).map(({ number }) => number),
    [0, 1, 2, 4],
  );
});
