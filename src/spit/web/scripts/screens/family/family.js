// A family at one screen: its people, their tally and their turns. Each change gives a new family.
import { HANDICAPS } from "../../engine/constants.js";
import { choiceNamed, nameOfChoice } from "../home/rules-name.js";

/**
 * @typedef {object} Member
 * @property {string} id
 * @property {string} name
 * @property {string} face
 * @property {number} joined the order in which the names were entered
 * @property {number} extraCards their handicap against someone who has none
 * @property {number} leastGapMs the same
 * @property {boolean} takesTurns
 * @property {number} wins
 * @property {number} games
 */

/**
 * @typedef {object} Family
 * @property {Member[]} people the next game's two, by seat, and then the longest-waiting first
 * @property {boolean} isOn whether new games are theirs, and not played without names
 * @property {string[]} counted the games that the tally has taken, as long as they could come again
 */

/** @typedef {{id: string, sitters: string[], winner: number}} Finished */

/** The faces that are handed out, one for each place in a family. */
const FIRST_FACES = ["fox", "owl", "cat", "frog", "rabbit", "elephant", "bear", "person"];
export const MOST_PEOPLE = FIRST_FACES.length;
const RECENT_GAMES = 20;

/**
 * The family in what was stored. Whatever is damaged is left out.
 * @param {any} stored
 * @returns {Family}
 */
export function familyFrom(stored) {
  const list = (/** @type {unknown} */ value) => (Array.isArray(value) ? value : []);
  const people = list(stored?.people)
    .filter((each) => typeof each?.id === "string" && typeof each.name === "string")
    .slice(0, MOST_PEOPLE);
  return {
    people: people.map(memberFrom),
    isOn: stored?.isOn !== false,
    counted: list(stored?.counted),
  };
}

/**
 * @param {any} stored
 * @returns {Member}
 */
function memberFrom(stored) {
  const { id, name, face, joined, extraCards, leastGapMs, takesTurns, wins, games } = stored;
  const count = (/** @type {any} */ value, most = Infinity) =>
    Number.isInteger(value) && value > 0 && value <= most ? value : 0;
  return {
    id,
    name,
    face: /^[\w-]+$/.test(face ?? "") ? face : "person",
    joined: count(joined),
    extraCards: count(extraCards, HANDICAPS["extra-cards"].most),
    leastGapMs: count(leastGapMs, HANDICAPS["least-gap"].most),
    takesTurns: takesTurns !== false,
    wins: count(wins),
    games: count(games),
  };
}

/**
 * A typed name without its control characters and spare spaces.
 * @param {string} typed
 */
export function tidyName(typed) {
  const spaced = typed.normalize().replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ");
  return spaced.trim();
}

/**
 * Why a tidy name cannot be had, if it cannot.
 * @param {Family} family
 * @param {string} name
 * @param {string} [id] whose it is to be, unless they are new
 */
export function refusalOf({ people }, name, id) {
  if (!/[\p{L}\p{N}\p{S}]/u.test(name)) return "empty";
  const others = people.filter((each) => each.id !== id);
  if (others.some((each) => each.name.toLowerCase() === name.toLowerCase())) return "taken";
  return others.length < MOST_PEOPLE ? null : "full";
}

/**
 * Adds someone at the end of the line, with a face that nobody has.
 * @param {Family} family
 * @param {string} id
 * @param {string} name
 */
export function withNewMember(family, id, name) {
  const face = FIRST_FACES.find((each) => family.people.every((other) => other.face !== each));
  const joined = Math.max(0, ...family.people.map((each) => each.joined)) + 1;
  const member = memberFrom({ id, name, face, joined });
  return inLine({ ...family, isOn: true }, [...family.people, member]);
}

/**
 * @param {Family} family
 * @param {string} id
 * @param {Partial<Member>} changes
 */
export function withChanges(family, id, changes) {
  const people = family.people.map((each) => (each.id === id ? { ...each, ...changes } : each));
  return "takesTurns" in changes ? inLine(family, people) : { ...family, people };
}

/**
 * @param {Family} family
 * @param {string} id
 */
export function withoutMember(family, id) {
  return inLine(family, family.people, id);
}

/** @param {Family} family */
export function withTallyReset(family) {
  return { ...family, people: family.people.map((each) => ({ ...each, wins: 0, games: 0 })) };
}

/**
 * Gives someone a seat. Whoever had it takes their other seat, or else is first in line.
 * @param {Family} family
 * @param {number} seat
 * @param {string} id
 * @returns {Family}
 */
export function withSeated(family, seat, id) {
  const [chosen, pair] = [memberOf(family, id), family.people.slice(0, 2)];
  if (!chosen || chosen === pair[seat]) return family;
  if (pair.includes(chosen)) pair.reverse();
  else pair[seat] = chosen;
  const people = [...new Set([...pair, ...family.people])];
  return {
    ...family,
    people: people.map((each) => (each === chosen ? { ...each, takesTurns: true } : each)),
  };
}

/**
 * Counts a game, unless it has been. The winner keeps their seat, and the loser joins the line.
 * @param {Family} family
 * @param {Finished} game
 * @param {string[]} held the games that the device still holds, and so could offer again
 * @returns {Family}
 */
export function withResult(family, { id, sitters, winner }, held) {
  if (family.counted.includes(id)) return family;
  const counted = [id, ...family.counted].filter(
    (each, at) => at < RECENT_GAMES || held.includes(each),
  );
  /** @param {number} seat */
  function scored(seat) {
    const member = memberOf(family, sitters[seat]);
    if (!member) return [];
    return [{ ...member, games: member.games + 1, wins: member.wins + Number(seat === winner) }];
  }
  const waiting = family.people.filter((each) => !sitters.includes(each.id));
  const people = byTurn([...scored(winner), ...waiting, ...scored(1 - winner)]);
  return withSeatKept({ ...family, counted, people }, sitters);
}

/**
 * The family with these people, of whom the first two that take turns have the seats.
 * @param {Family} family
 * @param {Member[]} people
 * @param {string} [leaving]
 */
function inLine(family, people, leaving) {
  const seated = family.people.slice(0, 2).map(({ id }) => id);
  const staying = people.filter(({ id }) => id !== leaving);
  return withSeatKept({ ...family, people: byTurn(staying) }, seated);
}

/** @param {Member[]} people */
function byTurn(people) {
  return [...people].sort((a, b) => Number(b.takesTurns) - Number(a.takesTurns));
}

/**
 * Swaps the next two if that spares one of them a change of seat.
 * @param {Family} family
 * @param {string[]} before who had each seat
 * @returns {Family}
 */
function withSeatKept(family, before) {
  const [first, second, ...rest] = family.people;
  const isMoved = second && (first.id === before[1] || second.id === before[0]);
  return isMoved ? { ...family, people: [second, first, ...rest] } : family;
}

/**
 * @param {Family} family
 * @param {string | undefined} id
 */
export function memberOf({ people }, id) {
  return people.find((each) => each.id === id);
}

/**
 * The two who play next, by seat, or null if the next game has no names.
 * @param {Family} family
 */
export function nextPair({ people, isOn }) {
  return isOn && people.length > 1 ? people.slice(0, 2) : null;
}

/**
 * The most wins first, and otherwise as they were entered.
 * @param {Family} family
 */
export function standings({ people }) {
  return [...people].sort((a, b) => b.wins - a.wins || a.joined - b.joined);
}

/**
 * The difference between two people's handicaps. The rules hold back only one seat, so if one has
 * the longer wait and the other more cards, only the wait counts.
 * @param {Member[]} pair
 */
export function handicapOf([first, second]) {
  const [gap, cards] = [first.leastGapMs - second.leastGapMs, first.extraCards - second.extraCards];
  const side = Math.sign(gap || cards);
  return {
    stronger: side ? Number(side < 0) : null,
    extraCards: Math.max(cards * side, 0),
    leastGapMs: gap ? Math.max(gap * side, HANDICAPS["least-gap"].least) : 0,
  };
}

/**
 * These rules, with the pair's handicap in place of any that they have.
 * @param {string} rules
 * @param {Member[] | null} pair null for even odds
 */
export function rulesFor(rules, pair) {
  return nameOfChoice({ ...choiceNamed(rules), ...(pair ? handicapOf(pair) : { stronger: null }) });
}
