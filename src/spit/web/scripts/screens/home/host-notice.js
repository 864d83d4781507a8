// The host's notice on the home screen. It comes with the overview and is never stored, so a copy
// of the page that is kept for offline cannot show one that has been withdrawn.
import { find, onAction, setText, whenChanged } from "../../dom.js";
import { guard } from "../../guard.js";
import { remembered } from "../../remembered.js";
/** @import { State } from "../../session/state.js" */

/** @type {ReturnType<typeof remembered<string>>} */
const dismissed = remembered("spit.notice");
/** The text that was dismissed on this page, in case the storage is blocked. */
let dismissedHere = "";

/** @param {State} state */
function listenToNotice(state) {
  onAction("dismiss-notice", () => {
    dismissed.write((dismissedHere = state.device.overview?.notice ?? ""));
    guard(find("#start-panel"));
    find('[name="length"]:checked').focus({ preventScroll: true });
    state.changed();
  });
}

const drawNotice = whenChanged(
  ({ device }) => [device.overview, dismissedHere],
  ({ device: { overview } }) => {
    if (!overview) return;
    const { notice = "" } = overview;
    if (dismissed.read() !== notice) dismissed.write(null);
    find("#notice-strip").hidden = ["", dismissedHere, dismissed.read()].includes(notice);
    setText(find("#notice-strip bdi"), notice.replace(/\n+/g, "\n"));
    setText(find("#host-notice p"), notice);
  },
);

export default { listen: listenToNotice, draw: drawNotice };
