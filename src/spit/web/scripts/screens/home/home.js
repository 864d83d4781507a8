// The home screen: the length of the game and its button, and what the tiles say of today.
import { nameZone } from "../../cookies.js";
import { whenDayEnds } from "../../days.js";
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { MINUTES } from "../../engine/constants.js";
import { playComputer, startGame } from "../../session/actions.js";
import { levelOf, placeOf } from "../../session/queries.js";
import { followTurnout } from "../../session/search.js";
import { changeSettings, settings } from "../../settings.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const lengths = /** @type {HTMLInputElement[]} */ (findAll('[name="length"]'));
const tiles = findAll("[data-tile]").map((tile) => ({
  tile,
  usualText: String(find("small", tile).textContent),
}));

/** @param {State} state */
function listenToHome(state) {
  onAction("play-computer", () => playComputer(state));
  onAction("tutorial", () => startGame(state, { kind: "tutorial" }));
  for (const radio of lengths) {
    const [speed, short] = [radio.value === "speed", radio.value === "short"];
    radio.addEventListener("change", () => changeSettings({ speed, short }));
  }
}

const drawHome = whenChanged(
  ({ device, turnout }) => [
    settings,
    turnout,
    device.overview,
    placeOf(device),
    device.obstacle,
    device.autoLevel,
  ],
  (state) => {
    const chosen = settings.speed ? "speed" : settings.short ? "short" : "whole";
    for (const radio of lengths) {
      radio.checked = radio.value === chosen;
      const count = minutesAt(MINUTES[radio.value], levelOf(state));
      setText(find(`#${radio.value}-minutes`), say("start.minutes", { count }));
    }
    drawTiles(state);
    keepTheStreakFresh(state);
    const tournament = state.device.overview?.tournament;
    find("#in-tournament").hidden = !tournament;
    setText(find("#in-tournament bdi"), tournament?.name || say("start.tournament"));
    setAttribute(
      find("#in-tournament"),
      "href",
      tournament && `${site.home}tournaments/${tournament.id}`,
    );
    const answered = state.device.overview?.answered;
    find("#answered").hidden = !answered;
    setAttribute(find("#answered"), "href", answered && `/challenge/${answered}`);
  },
);

/** Asks for the streak anew in another zone, and on another day. */
const keepTheStreakFresh = whenChanged(
  ({ device }) => [device.overview],
  ({ device }) => {
    const { streak, ends_in_ms } = device.overview?.daily ?? {};
    if (!streak || !ends_in_ms) return;
    if (nameZone()) device.catchUp();
    else whenDayEnds(ends_in_ms, () => device.catchUp());
  },
);

/** @param {State} state */
function drawTiles(state) {
  const { overview, obstacle } = state.device;
  const { streak = 0, has_today = false } = overview?.daily ?? {};
  const { waiting = 0, here = 0 } = state.turnout ?? {};
  /** @type {Record<string, string | 0>} */
  const news = {
    match:
      placeOf(state.device)?.name === "inviting"
        ? say("start.match.cancels")
        : waiting
          ? say("start.match.waiting", { count: waiting })
          : here && say("start.match.here", { count: here }),
    daily: streak && say(`start.daily.${has_today ? "done" : "streak"}`, { count: streak }),
  };
  for (const { tile, usualText } of tiles) {
    const name = String(tile.dataset.tile);
    const isCutOff = obstacle === "unreachable" && tile.matches(".online");
    const text = isCutOff ? say("start.cut_off") : news[name] || usualText;
    tile.classList.toggle("cut-off", isCutOff);
    tile.classList.toggle("has-news", !isCutOff && Boolean(news[name]));
    setText(find("small", tile), text);
  }
}

/**
 * The whole minutes that a game lasts, read between the two nearest levels that were measured.
 * @param {Record<number, number>} measured
 * @param {number} level
 */
function minutesAt(measured, level) {
  const levels = Object.keys(measured).map(Number);
  const above = Math.max(
    levels.findIndex((each) => each >= level),
    1,
  );
  const [low, high] = [levels[above - 1], levels[above]];
  const minutes = measured[low] + ((measured[high] - measured[low]) * (level - low)) / (high - low);
  return Math.max(Math.round(minutes), 1);
}

export default { listen: listenToHome, draw: drawHome, respond: followTurnout };
