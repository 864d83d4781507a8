// The start panel: choosing a level, and starting a game against the computer.
import { find, findAll, onAction, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { chosenGame } from "./rules-form.js";
import { session } from "../game/session.js";

const presets = /** @type {HTMLInputElement[]} */ (findAll("[data-preset]"));
const auto = /** @type {HTMLInputElement} */ (find("#auto-level"));
const [LOWEST, HIGHEST] = [presets[0], presets[presets.length - 1]].map((preset) =>
  Number(preset.value),
);

export function playComputer() {
  session.start({ level: settings.level, ...chosenGame() });
}

export function offerGames() {
  onAction("play-computer", playComputer);
  onAction("tutorial", () => session.start({ kind: "tutorial" }));
  onAction("level-down", () => changeSettings({ level: Math.max(Math.ceil(level()) - 1, LOWEST) }));
  onAction("level-up", () => changeSettings({ level: Math.min(Math.floor(level()) + 1, HIGHEST) }));
  auto.addEventListener("click", () => changeSettings({ level: "auto" }));
  for (const preset of presets)
    preset.addEventListener("click", () => changeSettings({ level: Number(preset.value) }));
  followSettings(drawLevel);
}

/** @param {number} next what auto level has worked out for the next game */
export function setAutoLevel(next) {
  auto.dataset.level = String(next);
  drawLevel();
}

/** @param {number} near */
export function presetNear(near) {
  const distance = (/** @type {HTMLInputElement} */ preset) =>
    Math.abs(Number(preset.value) - near);
  return presets.reduce((best, preset) => (distance(preset) < distance(best) ? preset : best));
}

function level() {
  return settings.level === "auto" ? Number(auto.dataset.level) : settings.level;
}

function drawLevel() {
  (settings.level === "auto" ? auto : presetNear(level())).checked = true;
  setText(find("#level"), say("level.of", { level: level(), highest: HIGHEST }));
  find('[data-action="level-down"]').setAttribute("aria-disabled", String(level() === LOWEST));
  find('[data-action="level-up"]').setAttribute("aria-disabled", String(level() === HIGHEST));
}
