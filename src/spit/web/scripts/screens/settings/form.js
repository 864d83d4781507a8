// The Settings dialog, and the controls elsewhere on the page that change a setting directly.
import { find, findAll, onAction, whenChanged } from "../../dom.js";
import { canVibrate } from "../../hud/sound.js";
import { changeSettings, onSettingsChange, settings } from "../../settings.js";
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
  onSettingsChange(() => {
    for (const { session } of state.players) session.sendOptions();
    state.changed();
  });
  offerOnlyIf(canVibrate(), "vibration");
  offerOnlyIf(hasVoice, "ownVoice");
  onAction("sound", () => changeSettings({ sound: !settings.sound }));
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
    find('[data-action="sound"]').setAttribute("aria-pressed", String(settings.sound));
    for (const { element, name, property } of controls) {
      Object.assign(element, { [property]: settings[name] });
    }
  },
);

export default { listen: listenToSettingsForm, draw: drawSettingsForm };
