// The dialog that fixes the computer's level or leaves it on auto, and its button at home.
import { find, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { HIGHEST, LOWEST } from "../../engine/constants.js";
import { rivalName } from "../../rivals.js";
import { levelOf } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const auto = /** @type {HTMLInputElement} */ (find("#auto-level"));
const slider = /** @type {HTMLInputElement} */ (find('#opponent [type="range"]'));

/** @param {State} state */
function listenToOpponent(state) {
  /** @param {number | "auto"} level */
  const choose = (level) => changeSettings({ level });
  onAction("level-down", () => choose(Math.max(levelOf(state) - 1, LOWEST)));
  onAction("level-up", () => choose(Math.min(levelOf(state) + 1, HIGHEST)));
  auto.addEventListener("change", () => choose(auto.checked ? "auto" : slider.valueAsNumber));
  slider.addEventListener("input", () => choose(slider.valueAsNumber));
}

const drawOpponent = whenChanged(
  (state) => [settings, levelOf(state)],
  (state) => {
    const level = levelOf(state);
    auto.checked = settings.level === "auto";
    slider.valueAsNumber = level;
    const chosen = auto.checked ? say("opponent.auto") : say("level.numbered", { level });
    setText(find("#chosen-level"), chosen);
    setText(
      find("#level"),
      `${rivalName(level)} · ${say("level.of", { level, highest: HIGHEST })}`,
    );
    setAttribute(find('[data-action="level-down"]'), "aria-disabled", String(level === LOWEST));
    setAttribute(find('[data-action="level-up"]'), "aria-disabled", String(level === HIGHEST));
  },
);

export default { listen: listenToOpponent, draw: drawOpponent };
