// Passes a change of settings on to the page and its tables, and runs the bar's button for sound.
import { find, onAction, whenChanged } from "../../dom.js";
import { changeSettings, onSettingsChange, settings } from "../../settings.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listen(state) {
  onSettingsChange(() => {
    for (const { session } of state.players) session.sendOptions();
    state.changed();
  });
  onAction("sound", () => changeSettings({ sound: !settings.sound }));
}

const draw = whenChanged(
  () => [settings.sound],
  () => find('[data-action="sound"]').setAttribute("aria-pressed", String(settings.sound)),
);

export default { listen, draw };
