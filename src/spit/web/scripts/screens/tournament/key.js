// The organiser's key: making and showing one, and taking over a tournament with it.
import { find, onAction, setAttribute, setText } from "../../dom.js";
import { address, setAddress } from "../../navigation/browser.js";
import { say } from "../../words.js";
import { askIfSure } from "./questions.js";
/** @import { OrganiserKey } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { Entry } from "./entry.js" */

/** The light margin that a scanner needs, in squares. */
const MARGIN = 3;

const claimSheet = /** @type {HTMLDialogElement} */ (find("#claim"));
const typedKey = /** @type {HTMLInputElement} */ (find("#typed-key"));
/** The server keeps only its hash, so a key can be shown only by the page that made it. */
let isShown = false;
let isMaking = false;

/** @param {Entry} entry */
function listenToKey(entry) {
  onAction("make-key", () => {
    if (entry.you?.desk?.has_key) askIfSure("new_key", {}, () => makeKey(entry));
    else makeKey(entry);
  });
  find("#claim-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await entry.order("claim", { key: typedKey.value }))) return;
    typedKey.value = "";
    claimSheet.close();
    entry.connect();
  });
  followLink(entry);
}

/**
 * Uses the key in the address, if there is one. It stays there only for another try.
 * @param {Entry} entry
 */
async function followLink(entry) {
  const key = new URLSearchParams(address().hash.slice(1)).get("organiser");
  if (!key) return;
  if (await entry.order("claim", { key })) entry.connect();
  if (!entry.refusal || entry.refusal === "wrong_link") setAddress(address().pathname);
}

/** @param {Entry} entry */
async function makeKey(entry) {
  if (isMaking) return; // a second key would undo the one that is about to be shown
  isMaking = true;
  /** @type {OrganiserKey | null} */
  const made = await entry.order("link");
  isMaking = false;
  if (!made) return;
  const size = made.squares.length + 2 * MARGIN;
  const dark = made.squares.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y + 0.5}h${run[0].length}`),
  );
  setAttribute(find("#key-shown svg"), "viewBox", `${-MARGIN} ${-MARGIN} ${size} ${size}`);
  setAttribute(find("#key-shown path"), "d", dark.join(""));
  setText(find("#key-signs"), made.key);
  /** @type {HTMLInputElement} */ (find("#organiser-link")).value = made.link;
  isShown = true;
  drawKey(entry);
}

/** @param {Entry} entry */
function drawKey({ you }) {
  const hasKey = Boolean(you?.desk?.has_key);
  isShown &&= Boolean(you?.is_organiser);
  find("#key-shown").hidden = !isShown;
  setText(find("#key-note"), say(isShown ? "key.keep" : hasKey ? "key.made" : "key.careful"));
  const button = find('[data-action="make-key"]');
  setText(button, say(hasKey || isShown ? "tournament.new_key" : "key.show"));
  button.classList.toggle("quiet", isShown);
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: () => listenToKey(entry),
  draw: () => drawKey(entry),
});
