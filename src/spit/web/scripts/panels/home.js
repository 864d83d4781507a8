// The home screen: the length of the game and its button, and what the tiles say of today.
import { highestBeaten } from "../device/bests.js";
import { find, findAll, onAction, setText } from "../dom.js";
import { HIGHEST, MINUTES } from "../engine/constants.js";
import { chosenGame, playComputer, startGame } from "../game/actions.js";
import { whenChanged } from "../game/memo.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { levelOf } from "./levels.js";
/** @import { State } from "../game/state.js" */

const lengths = /** @type {HTMLInputElement[]} */ (findAll('[name="length"]'));

/** @param {State} state */
export function listenToHome(state) {
  onAction("play-computer", () => playComputer(state));
  onAction("tutorial", () => startGame(state, { kind: "tutorial" }));
  onAction("next-goal", () => {
    const rules = settings.speed ? "speed" : "spit";
    startGame(state, { kind: "computer", ...chosenGame(), rules, level: goalOf(state) });
  });
  for (const radio of lengths) {
    const [speed, short] = [radio.value === "speed", radio.value === "short"];
    radio.addEventListener("change", () => changeSettings({ speed, short }));
  }
}

export const drawHome = whenChanged(
  ({ device, waiting }) => [settings, waiting, device.bests, device.standing, device.obstacle],
  (state) => {
    const chosen = settings.speed ? "speed" : settings.short ? "short" : "whole";
    for (const radio of lengths) {
      radio.checked = radio.value === chosen;
      const count = minutesAt(MINUTES[radio.value], levelOf(state));
      setText(find(`#${radio.value}-minutes`), say("start.minutes", { count }));
    }
    drawTiles(state);
  },
);

/** @param {State} state */
function drawTiles(state) {
  const { standing, bests, obstacle } = state.device;
  const { streak = 0, has_today = false } = standing?.daily ?? {};
  const speed = bests.speeds[settings.speed ? "speed" : "spit"];
  /** @type {Record<string, string | 0>} */
  const news = {
    match: state.waiting && say("start.match.waiting", { count: state.waiting }),
    daily: streak && say(`start.daily.${has_today ? "done" : "streak"}`, { count: streak }),
    goal: say(`start.goal.${highestBeaten(bests) < HIGHEST ? "level" : "again"}`, {
      level: goalOf(state),
    }),
    progress: speed && say("start.progress.best", { speed }),
  };
  for (const tile of findAll("[data-tile]")) {
    const name = String(tile.dataset.tile);
    const isCutOff = obstacle === "unreachable" && tile.matches(".online");
    const text = isCutOff ? say("start.cut_off") : news[name] || say(`start.${name}.text`);
    tile.classList.toggle("cut-off", isCutOff);
    tile.classList.toggle("has-news", !isCutOff && Boolean(news[name]));
    setText(find("small", tile), text);
  }
}

/**
 * The level to beat next.
 * @param {State} state
 */
function goalOf({ device }) {
  return Math.min(highestBeaten(device.bests) + 1, HIGHEST);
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
