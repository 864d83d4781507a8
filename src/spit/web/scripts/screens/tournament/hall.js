// The screen between games: the tournament's name and clock, the way in, and where one stands.
import { table } from "../../board/places.js";
import { shareFrom } from "../../clipboard.js";
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { rulesNamed } from "../../engine/rules/house.js";
import { guard, isTapping } from "../../guard.js";
import { keepAwake } from "../../hud/wake-lock.js";
import { showDialogs } from "../../navigation/showing.js";
import { startGame } from "../../session/actions.js";
import { settings } from "../../settings.js";
import { clockTime, say, spacedCode, written } from "../../words.js";
import { makeBracket, makePodium } from "./bracket.js";
import { openPlayer } from "./places.js";
import { askIfSure, refusalInWords } from "./questions.js";
import { drawRoll, hasNoWinner, placeInWords, topGame } from "./roll.js";
import { timeOf } from "./table-clock.js";
/** @import { Standings } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { State } from "../../session/state.js" */
/** @import { Entry } from "./entry.js" */

const TICK_MS = 250;

const hall = find("#start-panel");
const nameField = /** @type {HTMLInputElement} */ (find("#entry-name"));

/**
 * @param {State} state
 * @param {Entry} entry
 * @param {string | null} code the one that the page was opened with
 */
function listenToHall(state, entry, code) {
  find("#enter").addEventListener("submit", (event) => {
    event.preventDefault();
    entry.join(String(code ?? entry.you?.code), nameField.value);
  });
  onAction("ask-for-place", () => {
    showDialogs([]);
    entry.askForPlace();
  });
  onAction("rest", () => entry.order("rest", { resting: true }));
  onAction("come-back", () => entry.order("rest", { resting: false }));
  onAction("warm-up", () => {
    startGame(state, {
      kind: "warm-up",
      level: settings.level,
      rules: entry.standings?.terms.rules,
    });
  });
  onAction("watch-top", () => entry.watch(String(topGame(entry))));
  onAction("to-hall", () => state.near.session.leave());
  onAction("drop-out", () => askIfSure("leave", {}, () => entry.order("leave")));
  onAction("share-code", () => {
    const button = find('[data-action="share-code"]');
    const link = `${table.dataset.address}/join/${entry.you?.code}`;
    shareFrom(button, `${say("tournament.sentence")}\n${link}`, say("copy.done"));
  });
  find("#roll").addEventListener("click", ({ target }) => {
    const tapped = /** @type {Element} */ (target).closest("button");
    const number = tapped?.parentElement?.dataset.number;
    const row = entry.standings?.players.find((each) => String(each.number) === number);
    const game = tapped?.dataset.game ?? row?.game;
    if (row && entry.you?.is_organiser) openPlayer(row);
    else if (game) entry.watch(game);
  });
  setInterval(() => drawClock(entry), TICK_MS);
}

/**
 * @param {Entry} entry
 * @param {string | null} code
 */
function drawHall(entry, code) {
  const { standings, you, row, trouble, refusal } = entry;
  const problem = trouble ? say(`tournament.trouble.${trouble}`) : refusalInWords(refusal);
  setText(find("#hall-problem"), problem);
  if (!standings || !you) return;
  const { stage, terms } = standings;
  guardNewButtons(entry);
  hall.dataset.stage = stage;
  setText(find("#hall-title"), terms.name || say("tournament.title"));
  setText(find("#hall-terms"), termsInWords(standings));
  drawClock(entry);
  drawPeople(entry);

  const isOpen =
    !terms.locked && (stage === "lobby" || (stage !== "over" && terms.format === "timed"));
  const isOutside = !row && !you.is_removed && !you.is_organiser;
  const mayEnter = isOutside && isOpen && code !== null;
  find("#enter").hidden = find("#join-button").hidden = !mayEnter;
  find("#own-name").hidden = terms.nicknames_only;
  find("#given-name").hidden = !terms.nicknames_only;
  drawDoor(you.is_organiser ? you.code : null, isOpen);
  drawWaysBack(entry);

  const shutOut = isOutside && code !== null && !isOpen && stage !== "over" && you.tag === null;
  const outside = entry.hasLostPlace && you.tag === null ? "moved" : shutOut ? "shut" : null;
  const isBarred = you.is_barred && row !== null && stage !== "over";
  const doing = you.is_removed ? "removed" : isBarred ? "barred" : (outside ?? situationOf(entry));
  find("#mine").hidden = !doing;
  setText(find("#mine b"), doing ? say(`tournament.you.${doing}`) : "");
  const inLobby = row ? say("tournament.as", { name: String(row.name) }) : "";
  setText(find("#mine small"), placeInWords(entry) || inLobby);

  const isWaiting = stage !== "over" && !mayEnter && !you.is_organiser;
  const isOff = row?.doing === "resting" || row?.doing === "missing";
  const isFree = stage !== "lobby" && row?.doing === "free";
  showButtons({
    "come-back": isOff && !isBarred && stage !== "over",
    rest: isFree && !isBarred && terms.format === "timed",
    "watch-top": isWaiting && topGame(entry) !== null,
    "warm-up": isWaiting && row !== null,
    results: stage === "over",
    "enter-code": isOutside && isOpen && code === null,
    "next-one": standings.again !== null,
  });
  find("#drop-out-item").hidden = !row || stage === "over";
  setAttribute(
    find('[data-action="next-one"]'),
    "href",
    standings.again && `/tournaments/${standings.again}`,
  );
}

/** One button takes the place of another, and must not take the second half of a double tap. */
const guardNewButtons = whenChanged(
  (/** @type {Entry} */ { standings, row }) => [standings?.stage, row?.doing],
  () => void (isTapping() && guard(hall)),
);

/** @param {Record<string, boolean>} shown by their actions */
function showButtons(shown) {
  for (const [action, isShown] of Object.entries(shown)) {
    find(`[data-action="${action}"]`).hidden = !isShown;
  }
}

/**
 * Which `tournament.you.` message the player is shown, if any.
 * @param {Entry} entry
 */
function situationOf({ row, standings }) {
  if (!row || !standings) return null;
  const { stage, terms } = standings;
  if (stage === "over") return row.number === standings.winner ? "won" : "over";
  if (row.doing === "done") return terms.format === "knockout" ? "out" : "done";
  if (row.doing === "resting" || row.doing === "missing") return row.doing;
  if (stage !== "running") return stage;
  return terms.format === "timed" ? "finding" : "waiting";
}

/**
 * Whether the screen must stay on: it is the organiser's, or a game may come to it.
 * @param {Entry} entry
 */
function isNeeded({ standings, you, row }) {
  const hasPart = you?.is_organiser || (row !== null && row.doing !== "done");
  return hasPart && standings?.stage !== "over";
}

/** @param {Standings} standings */
function termsInWords(standings) {
  const { terms, stage, estimates } = standings;
  const { in_rounds, house } = rulesNamed(terms.rules);
  const minutes = estimates.find(({ format }) => format === terms.format)?.minutes ?? 0;
  return [
    ...(hasNoWinner(standings) ? [say("projector.no_winner")] : []),
    say(`tournament.format.${terms.format}`),
    say(`tournament.length.${in_rounds ? terms.rounds : "speed"}`),
    ...house.map((rule) => say(`terms.${rule}`)),
    ...(stage === "lobby" ? [say("tournament.about", { count: minutes })] : []),
  ].join(" · ");
}

/**
 * For a player or an organiser whose browser is a new one.
 * @param {Entry} entry
 */
function drawWaysBack({ standings, you, row }) {
  if (!standings || !you) return;
  const { stage, terms, again, count } = standings;
  // In a timed one they may have joined again on no points.
  const hasStartedAfresh = terms.format === "timed" && stage !== "lobby" && stage !== "over";
  const mayAsk = you.tag === null && !you.is_removed && !again && count > 0;
  find("#ask-link").hidden = !mayAsk || row !== null || you.is_organiser;
  find("#ask-item").hidden = !mayAsk || !(row ? hasStartedAfresh : you.is_organiser);
  find("#claim-link").hidden = you.is_organiser || row !== null || again !== null;
  find("#claim-item").hidden = you.is_organiser || row === null;
  find("#asking").hidden = you.tag === null;
  setText(find("#own-tag"), written(you.tag ?? ""));
}

/**
 * @param {string | null} code
 * @param {boolean} isOpen
 */
function drawDoor(code, isOpen) {
  find("#door").hidden = !code || !isOpen;
  for (const place of findAll(".hall-code")) {
    setText(place, code ? spacedCode(code) : "");
  }
  if (code) setAttribute(find("#door img"), "src", `/join/${code}/qr.svg`);
}

/** @param {Entry} entry */
function drawClock(entry) {
  const { stage, in_play } = entry.standings ?? {};
  const time = stage === "running" || stage === "paused" ? timeOf(entry) : null;
  const paused = in_play ? "pausing" : "paused";
  const note = stage === "paused" ? paused : time?.isUp ? "last_games" : "";
  setText(find(".hall-clock b", hall), time?.isUp ? clockTime(0) : (time?.text ?? ""));
  setText(find(".hall-clock small", hall), note && say(`tournament.${note}`));
}

const drawPeople = whenChanged(
  (/** @type {Entry} */ { standings, you }) => [standings, you?.row?.place, you?.is_organiser],
  (entry) => {
    const standings = /** @type {Standings} */ (entry.standings);
    const { players, stage, count, in_play, bracket } = standings;
    const [own, isOver] = [entry.row, stage === "over"];
    const isListed = players.some(({ number }) => number === own?.number);
    const rows = own && !isListed ? [...players, own] : players;
    drawRoll(find("#players"), rows, {
      mine: own?.number,
      isEditable: entry.you?.is_organiser,
      isOver,
    });
    find("#bracket").replaceChildren(
      ...(bracket.length ? [makeBracket(standings, own?.number)] : []),
    );
    hall.classList.toggle("with-bracket", bracket.length > 0);
    find("#podium").hidden = standings.winner === null;
    find("#podium").replaceChildren(...(isOver ? makePodium(players) : []));
    const counts = [say(count ? "tournament.count" : "tournament.nobody", { count })];
    if (in_play) counts.push(say("tournament.in_play", { count: in_play }));
    setText(find("#hall-count"), counts.join(" · "));
  },
);

/**
 * @param {Entry} entry
 * @param {string | null} code
 * @returns {Feature}
 */
export default (entry, code) => ({
  listen: (state) => listenToHall(state, entry, code),
  draw: ({ near }) => void (near.session.game || drawHall(entry, code)),
  respond: (state) => keepAwake(state, isNeeded(entry)),
});
