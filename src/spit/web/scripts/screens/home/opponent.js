// The control on the home screen that shows the computer's level, and the dialog that picks it.
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { HIGHEST, LOWEST } from "../../engine/constants.js";
import { levelOf, presetNear } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const auto = /** @type {HTMLInputElement} */ (find("#auto-level"));
const face = find('[data-opens="opponent"] .face');

/** @param {State} state */
function listenToOpponent(state) {
  /** @param {number | "auto"} level */
  const choose = (level) => changeSettings({ level });
  onAction("level-down", () => choose(Math.max(Math.round(levelOf(state)) - 1, LOWEST)));
  onAction("level-up", () => choose(Math.min(Math.round(levelOf(state)) + 1, HIGHEST)));
  auto.addEventListener("click", () => choose("auto"));
  for (const radio of findAll("[data-preset]")) {
    radio.addEventListener("click", () => choose(Number(radio.getAttribute("value"))));
  }
}

const drawOpponent = whenChanged(
  ({ device }) => [settings, device.autoLevel],
  (state) => {
    const [isAuto, level] = [settings.level === "auto", Math.round(levelOf(state))];
    const name = isAuto ? "auto" : presetNear(level);
    const radio = isAuto ? auto : /** @type {HTMLInputElement} */ (find(`[data-preset=${name}]`));
    radio.checked = true;
    face.dataset.face = name;
    setAttribute(find("use", face), "href", `#face-${name}`);
    setText(
      find("#chosen-level"),
      say(isAuto ? "level.at_your_pace" : "level.numbered", { level }),
    );
    setText(find("#level"), say("level.of", { level, highest: HIGHEST }));
    find('[data-action="level-down"]').setAttribute("aria-disabled", String(level === LOWEST));
    find('[data-action="level-up"]').setAttribute("aria-disabled", String(level === HIGHEST));
  },
);

export default { listen: listenToOpponent, draw: drawOpponent };
