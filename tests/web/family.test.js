import assert from "node:assert/strict";
import { test } from "node:test";
import { rulesNamed } from "../../src/spit/web/scripts/engine/rules/house.js";
import * as model from "../../src/spit/web/scripts/screens/family/family.js";

/** A family of one-letter names, which are their ids too. */
function familyOf(names) {
  const add = (family, name) => model.withNewMember(family, name, name);
  return [...names].reduce(add, model.familyFrom(null));
}

const lineOf = ({ people }) => people.map(({ id }) => id).join("");
const tallyOf = (family) => model.standings(family).map((m) => `${m.id} ${m.wins}/${m.games}`);

let games = 0;
function play(family, winner, sitters = lineOf(family).slice(0, 2)) {
  const game = { id: `game ${games++}`, sitters: [...sitters], winner: sitters.indexOf(winner) };
  return model.withResult(family, game, []);
}

test("the winner keeps their seat, and the longest-waiting takes the other", () => {
  let family = familyOf("abcd");
  const lines = [..."accb"].map((winner) => lineOf((family = play(family, winner))));
  assert.deepEqual(lines, ["acdb", "dcba", "bcad", "badc"]);
  assert.deepEqual(tallyOf(family), ["c 2/3", "a 1/2", "b 1/2", "d 0/1"]);
  assert.deepEqual(tallyOf(model.withTallyReset(family)), ["a 0/0", "b 0/0", "c 0/0", "d 0/0"]);
});

test("two keep their seats, whoever wins", () => {
  for (const winner of "ab") assert.equal(lineOf(play(familyOf("ab"), winner)), "ab");
});

test("a game that was put aside counts for those who played it", () => {
  const family = play(familyOf("abcd"), "d", "cd");
  assert.deepEqual([lineOf(family), tallyOf(family)[0]], ["adbc", "d 1/1"]);
});

test("a game counts once for as long as the device holds it, through a reset too", () => {
  const first = { id: "first", sitters: ["a", "b"], winner: 0 };
  let family = model.withResult(familyOf("ab"), first, []);
  for (let id = 0; id < 100; id++) family = model.withResult(family, { ...first, id }, ["first"]);
  family = model.withTallyReset(family);
  assert.equal(model.withResult(family, first, ["first"]), family);
  assert.ok(family.counted.length < 30);
});

test("someone who has been removed is left out of their game's count", () => {
  const family = play(model.withoutMember(familyOf("abc"), "a"), "a", "ab");
  assert.deepEqual([lineOf(family), tallyOf(family)], ["cb", ["b 0/1", "c 0/0"]]);
});

test("a seat can be given to anyone, and whoever had it is next", () => {
  assert.equal(lineOf(model.withSeated(familyOf("abcd"), 1, "d")), "adbc");
  assert.equal(lineOf(model.withSeated(familyOf("abcd"), 0, "b")), "bacd");
});

test("someone who sits out is passed over until they are given a seat", () => {
  let family = model.withChanges(familyOf("abcd"), "a", { takesTurns: false });
  assert.equal(lineOf(family), "cbda");
  for (let game = 0; game < 3; game++) assert.match(lineOf((family = play(family, "b"))), /^.b.a$/);
  assert.ok(model.withSeated(family, 0, "a").people[0].takesTurns);
});

for (const [a, b, expected] of [
  [[4, 1000], [0, 0], "+extra-cards=S:4+least-gap=S:1000"],
  [[6, 2000], [2, 1500], "+extra-cards=S:4+least-gap=S:500"],
  [[3, 500], [3, 500], ""],
  [[0, 1000], [5, 0], "+least-gap=S:1000"],
]) {
  test(`handicaps of ${a} and ${b} follow their owners to either seat`, () => {
    const pair = [a, b].map(([extraCards, leastGapMs]) => ({ extraCards, leastGapMs }));
    for (const seat of [0, 1]) {
      const rules = model.rulesFor("speed+jokers+extra-cards=1:9", pair);
      assert.equal(rulesNamed(rules).name, `speed+jokers${expected.replaceAll("S", seat)}`);
      pair.reverse();
    }
  });
}

test("a name is in any script, and neither blank nor someone else's", () => {
  const refusal = (typed, id) => model.refusalOf(familyOf("ab"), model.tidyName(typed), id);
  assert.deepEqual([refusal("प्रिया"), refusal("🐯"), refusal("A", "a")], [null, null, null]);
  assert.deepEqual([refusal(" \u200b"), refusal(" A\u202e")], ["empty", "taken"]);
  const full = familyOf("abcdefgh");
  assert.equal(model.refusalOf(full, "i"), "full");
  assert.equal(new Set(full.people.map(({ face }) => face)).size, 8);
});

test("what is damaged in storage is left out", () => {
  for (const stored of [7, "x", [], { people: 3, counted: {} }]) {
    assert.deepEqual(model.familyFrom(stored), model.familyFrom(null));
  }
  const people = [null, { id: 1 }, { id: "a", name: "A", face: "../x", extraCards: 99, wins: "3" }];
  const [{ face, extraCards, wins }, ...rest] = model.familyFrom({ people }).people;
  assert.deepEqual([face, extraCards, wins, rest], ["person", 0, 0, []]);
});
