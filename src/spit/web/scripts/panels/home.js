// The start panel: choosing a level, and starting a game against the computer.
import { find, onAction, setText } from "../dom.js";
import { playComputer, startGame } from "../game/actions.js";
import { whenChanged } from "../game/memo.js";
import { changeSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { HIGHEST, LOWEST, PRESETS, presetNear } from "./levels.js";
/** @import { State } from "../game/state.js" */

const auto = /** @type {HTMLInputElement} */ (find("#auto-level"));

/** @param {State} state */
export function listenToHome(state) {
  /** @param {number | "auto"} level */
  const choose = (level) => changeSettings({ level });
  onAction("play-computer", () => playComputer(state));
  onAction("tutorial", () => startGame(state, { kind: "tutorial" }));
  onAction("level-down", () => choose(Math.max(Math.ceil(levelOf(state)) - 1, LOWEST)));
  onAction("level-up", () => choose(Math.min(Math.floor(levelOf(state)) + 1, HIGHEST)));
  auto.addEventListener("click", () => choose("auto"));
  for (const { radio, level } of PRESETS) radio.addEventListener("click", () => choose(level));
}

export const drawHome = whenChanged(
  ({ device }) => [settings, device.autoLevel],
  (state) => {
    const level = levelOf(state);
    (settings.level === "auto" ? auto : presetNear(level).radio).checked = true;
    setText(find("#level"), say("level.of", { level, highest: HIGHEST }));
    find('[data-action="level-down"]').setAttribute("aria-disabled", String(level === LOWEST));
    find('[data-action="level-up"]').setAttribute("aria-disabled", String(level === HIGHEST));
  },
);

/**
 * The level of the next game. Auto level's may lie between two whole ones.
 * @param {State} state
 */
function levelOf({ device }) {
  return settings.level === "auto" ? device.autoLevel : settings.level;
}
