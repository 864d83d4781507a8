// What stands in the opponent's place during a drill: the clock, the score, and the pace to chase.
import { find, setText } from "../../dom.js";
import { announce } from "../../speech/announcer.js";
import { clockTime, say } from "../../words.js";

/** The time left is spoken when it falls to each of these. */
const SPOKEN_AT_S = [60, 30, 10];

const board = find("#scoreboard");
const track = find("#track");
let lastSecond = 0;

/**
 * @param {object} [shown] with none, the scoreboard is hidden
 * @param {string} shown.score
 * @param {string} shown.note
 * @param {number | null} shown.leftMs
 * @param {number} shown.filled how much of the track is filled, from 0 to 1
 * @param {number | null} [shown.marker] where on it the marker is
 */
export function drawScoreboard(shown) {
  board.hidden = !shown;
  if (!shown) return;
  const { score, note, leftMs, filled, marker = null } = shown;
  setText(find("#drill-score"), score);
  setText(find("#drill-note"), note);
  setText(find("#drill-clock"), leftMs === null ? "" : clockTime(Math.ceil(leftMs / 1000) * 1000));
  find("i", track).style.transform = `scaleX(${filled})`;
  find("b", track).hidden = marker === null;
  find("b", track).style.transform = `translateX(${100 * Number(marker)}%)`;
  if (leftMs !== null) speakTime(leftMs);
}

/** @param {number} leftMs */
function speakTime(leftMs) {
  const count = Math.ceil(leftMs / 1000);
  if (count === lastSecond - 1 && SPOKEN_AT_S.includes(count)) {
    announce("deadline", say("practice.seconds_left", { count }));
  }
  lastSecond = count;
}
