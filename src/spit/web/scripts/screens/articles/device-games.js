// The list of the games that only this device has: those that wait to be sent, and those refused.
import { downloadRecord } from "../../device/everything.js";
import { finalRefusal, isStuck } from "../../device/outbox.js";
import { markGame, removeGame } from "../../device/storage.js";
import { findAll, make } from "../../dom.js";
import { lastLevel } from "../../engine/coach/first-game.js";
import { KINDS } from "../../engine/constants.js";
import { rivalName } from "../../rivals.js";
import { site } from "../../site.js";
import { locale, say } from "../../words.js";
/** @import { SavedGame } from "../../device/storage.js" */

const dates = new Intl.DateTimeFormat(locale, {
  dateStyle: "medium",
  timeStyle: "short",
  hourCycle: "h23",
});

/**
 * Fills the list, on a page that has one.
 * @param {SavedGame[]} games
 * @param {() => void} changed called after the player has changed one of them
 */
export function drawDeviceGames(games, changed) {
  const listed = games.filter(({ ending, refusal }) => ending || refusal).reverse();
  for (const section of findAll("#device-games")) section.hidden = listed.length === 0;
  for (const note of findAll(".no-games")) note.hidden = listed.length > 0;
  for (const list of findAll("#device-games ol")) {
    list.replaceChildren(...listed.map((game) => makeRow(game, changed)));
  }
}

/**
 * @param {SavedGame} game
 * @param {() => void} changed
 */
function makeRow(game, changed) {
  const { id, ending, startedAt } = game;
  const refusal = finalRefusal(game);
  const buttons = [makeButton("device.download", () => downloadRecord(id))];
  if (refusal && ending && site.hasServer) {
    const again = () => markGame(id, { refusal: null, failures: 0 }).then(changed);
    buttons.push(makeButton("device.send_again", again));
  }
  if (refusal || isStuck(game)) {
    const remove = () => confirm(say("device.remove.sure")) && removeGame(id).then(changed);
    buttons.push(makeButton("device.remove", remove));
  }
  const about = make(
    "div",
    "",
    make("span", "", ...titleOf(game)),
    make("small", "", dates.format(ending?.at ?? startedAt)),
  );
  if (refusal) {
    const detail = make("bdi", "", refusal.detail);
    detail.lang = "en";
    about.append(make("small", "refusal", say(`device.refused.${refusal.code}`), " ", detail));
  } else if (isStuck(game)) about.append(make("small", "refusal", say("device.stuck")));
  return make("li", "", about, make("div", "buttons", ...buttons));
}

/** @param {SavedGame} game */
function titleOf({ setup, ending }) {
  const isShared = KINDS[setup.kind].shared_screen;
  const level = Math.round(lastLevel(setup));
  const against = isShared
    ? [say("seating.title")]
    : [`${rivalName(level)} `, make("small", "", say("level.of_computer", { level }))];
  if (!ending) return against;
  const outcome = isShared
    ? say("over.winner", { name: say("table.player", { player: ending.won ? 1 : 2 }) })
    : say(ending.won ? "games.won" : "games.lost");
  return [make("b", ending.won && !isShared ? "won" : "", outcome), " · ", ...against];
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function makeButton(label, action) {
  const button = make("button", "button quiet", say(label));
  button.addEventListener("click", action);
  return button;
}
