// What the projector says of the tournament itself: its name, how far it has come, and the way in.
import { find, findAll, setAttribute, setText } from "../../../dom.js";
import { clockTime, say, spacedCode, written } from "../../../words.js";
import { nameOfRound } from "../bracket.js";
import { roundsInPlay } from "../progress.js";
import { timeOf } from "../table-clock.js";
/** @import { Standings } from "../../../protocol.js" */
/** @import { Entry } from "../entry.js" */

/** A title with more letters is set smaller. */
const SHORT_TITLE = 13;

/**
 * It is cheap, and runs with each tick of the clock.
 * @param {Entry} entry
 * @param {string | null} givenCode
 */
export function drawSide(entry, givenCode) {
  const { standings, you } = entry;
  if (!standings || !you) return;
  const { stage, terms, count, in_play } = standings;
  const isOn = stage === "running" || stage === "paused";
  const time = isOn ? timeOf(entry) : null;

  const title = terms.name || say("tournament.title");
  write("title", title);
  find("#projector-title").classList.toggle("long", title.length > SHORT_TITLE);
  write("count", stage === "lobby" ? say("tournament.count", { count }) : "");
  write("clock", time?.isUp ? clockTime(0) : (time?.text ?? ""));
  write("round", isOn ? roundsInWords(standings) : "");
  const paused = stage === "paused" && say(in_play ? "tournament.pausing" : "tournament.paused");
  write("news", paused || (time?.isUp ? say("projector.time_up") : ""));
  drawFixtures(isOn ? standings.fixtures : null);

  const mayJoin = stage === "lobby" || (time !== null && !time.isUp);
  const code = mayJoin && (stage === "lobby" || !terms.locked) ? (you.code ?? givenCode) : null;
  write("locked", mayJoin && terms.locked ? say("projector.locked") : "");
  write("code", code ? spacedCode(code) : "");
  setAttribute(find("#way-in"), "hidden", code ? null : "");
  if (code) setAttribute(find("#way-in img"), "src", `/join/${code}/qr.svg`);
}

/**
 * @param {string} part the panel beside a game has some of the same
 * @param {string} text
 */
function write(part, text) {
  for (const place of findAll(`[data-projects="${part}"]`)) setText(place, text);
}

/** @param {Standings} standings */
function roundsInWords(standings) {
  const names = roundsInPlay(standings.bracket).map((at) => nameOfRound(standings, at));
  return names.length > 2 ? `${names[0]} – ${names.at(-1)}` : names.join(" · ");
}

/** @param {Standings["fixtures"]} fixtures */
function drawFixtures(fixtures) {
  setAttribute(find("#fixtures"), "hidden", fixtures ? null : "");
  if (!fixtures) return;
  const { done, total } = fixtures;
  write("done", written(done));
  write("total", say("projector.of_games", { count: total }));
  setAttribute(find("#fixtures .done"), "stroke-dasharray", `${(100 * done) / (total || 1)} 100`);
}
