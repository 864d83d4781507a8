// The start panel: choosing an opponent, and starting a game.
import { find, findAll, onAction, setAttribute, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { theirs } from "./places.js";
import { session } from "./session.js";

const presets = /** @type {HTMLInputElement[]} */ (findAll("[data-preset]"));
const [LOWEST, HIGHEST] = [presets[0], presets[presets.length - 1]].map((preset) => Number(preset.value));

export function playComputer() {
  session.start({ level: settings.level, short: settings.short });
}

export function startTutorial() {
  session.start({ kind: "tutorial" });
}

export function offerGames() {
  onAction("play-computer", playComputer);
  onAction("tutorial", startTutorial);
  onAction("level-down", () => changeSettings({ level: Math.max(settings.level - 1, LOWEST) }));
  onAction("level-up", () => changeSettings({ level: Math.min(settings.level + 1, HIGHEST) }));
  for (const preset of presets) preset.addEventListener("click", () => changeSettings({ level: Number(preset.value) }));
  followSettings(() => {
    nearestPreset(settings.level).checked = true;
    setText(find("#level"), say("level.of", { level: settings.level, highest: HIGHEST }));
    find('[data-action="level-down"]').setAttribute("aria-disabled", String(settings.level === LOWEST));
    find('[data-action="level-up"]').setAttribute("aria-disabled", String(settings.level === HIGHEST));
    drawOpponent();
  });
  session.follow(({ fresh }) => (fresh || !session.state) && drawOpponent());
}

/** @param {number} level */
function nearestPreset(level) {
  const distance = (/** @type {HTMLInputElement} */ preset) => Math.abs(Number(preset.value) - level);
  return presets.reduce((best, preset) => (distance(preset) < distance(best) ? preset : best));
}

function drawOpponent() {
  const setup = session.state?.setup;
  const level = setup?.level ?? settings.level;
  const preset = nearestPreset(level).dataset.preset;
  setAttribute(find(".face", theirs.root), "data-face", preset);
  setAttribute(find(".face use", theirs.root), "href", `#face-${preset}`);
  const detail = setup?.kind === "tutorial" ? say("level.tutorial") : say("level.named", { name: say(`level.${preset}`), level });
  setText(find(".who-detail", theirs.root), detail);
}
