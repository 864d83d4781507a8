// What is said about where a game on this device is kept, whenever that is not "on the server".
import { downloadRecord } from "../../device/everything.js";
import { receipts } from "../../device/outbox.js";
import { find, onAction, setText, whenChanged } from "../../dom.js";
import { showRemark } from "../../hud/remarks.js";
import { cannotBeKept, savedGameOf } from "../../session/queries.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

/** @param {State} state */
function listenToKeeping({ near }) {
  onAction("download", () => downloadRecord(near.session.ticket?.game ?? ""));
}

const drawKeeping = whenChanged(
  ({ near, device }) => [near.session.game, device.games, device.obstacle],
  (state) => {
    const { note, needsDownload } = fateOf(state);
    setText(find("#over-kept"), note);
    find('[data-action="download"]').hidden = !needsDownload;
  },
);

/** Remarks on it when saving begins to fail in the middle of a game. */
const warnOfLoss = whenChanged(
  (state) => [cannotBeKept(state)],
  (state) => {
    const isRacing = state.near.session.game?.phase === "race";
    if (isRacing && cannotBeKept(state)) showRemark(say("device.not_saving"));
  },
);

/** @param {State} state */
function fateOf(state) {
  const { ending, refusal } = savedGameOf(state) ?? {};
  const staysOnDevice = ending && (refusal || state.device.obstacle || !site.hasServer);
  if (!staysOnDevice) {
    const receipt = receipts.get(state.near.session.ticket?.game ?? "");
    const note = receipt?.isYours === false ? say("device.no_cookie") : "";
    return { note, needsDownload: false };
  }
  if (refusal) return { note: say(`device.refused.${refusal.code}`), needsDownload: true };
  if (cannotBeKept(state)) return { note: say("device.cannot_keep"), needsDownload: true };
  return { note: say(site.hasServer ? "device.waiting" : "device.saved"), needsDownload: false };
}

export default { listen: listenToKeeping, draw: drawKeeping, respond: warnOfLoss };
