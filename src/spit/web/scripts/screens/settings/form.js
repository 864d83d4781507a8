// The Settings dialog.
import { find, findAll, onAction, whenChanged } from "../../dom.js";
import { canVibrate } from "../../hud/sound.js";
import { changeSettings, settings } from "../../settings.js";
import { hasVoice } from "../../speech/voice.js";
/** @import { State } from "../../session/state.js" */
/** @import { Settings } from "../../settings.js" */

const dialog = /** @type {HTMLDialogElement} */ (find("#settings"));
/** Each checkbox or menu with `data-setting`, and the property that holds its value. */
const controls = /** @type {HTMLInputElement[]} */ (findAll("[data-setting]")).map((element) => ({
  element,
  name: /** @type {keyof Settings} */ (element.dataset.setting),
  property: /** @type {"checked" | "value"} */ (element.type === "checkbox" ? "checked" : "value"),
}));

/** @param {State} state */
function listenToSettingsForm(state) {
  onAction("settings", () => {
    state.near.session.pause();
    dialog.showModal();
  });
  offerOnlyIf(canVibrate(), "vibration");
  offerOnlyIf(hasVoice, "ownVoice");
  for (const { element, name, property } of controls) {
    element.addEventListener("change", () => changeSettings({ [name]: element[property] }));
  }
}

/**
 * Hides a setting where it would do nothing.
 * @param {boolean} works
 * @param {keyof Settings} name
 */
function offerOnlyIf(works, name) {
  find(`[data-setting="${name}"]`, dialog).closest("label")?.toggleAttribute("hidden", !works);
}

const drawSettingsForm = whenChanged(
  () => [settings],
  () => {
    for (const { element, name, property } of controls) {
      Object.assign(element, { [property]: settings[name] });
    }
  },
);

export default { listen: listenToSettingsForm, draw: drawSettingsForm };
