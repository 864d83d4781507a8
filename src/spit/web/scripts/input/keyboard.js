// A whole game without a pointer.
import { readMine, readPiles, readTheirs } from "../feedback/announcer.js";
import { KeyActions } from "./key-actions.js";
import { hands } from "./controller.js";
import { showHint } from "../feedback/hints.js";
import { keysInUse, learnKey } from "./key-labels.js";
import { board } from "../board/places.js";
import { session } from "../game/session.js";

const players = hands.map((hand) => new KeyActions(hand));

/** @type {Record<string, () => void>} */
const COMMANDS = {
  pause: () =>
    session.live?.phase === "paused" && !session.live.isBetweenPeople
      ? session.send({ type: "resume" })
      : session.pause(),
  readPiles,
  readMine,
  readTheirs,
  hint: showHint,
};

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]"))
      return;
    if (event.key === "Escape") return letGo();
    const [key, state] = [meaningOf(event), session.live];
    if (
      !key ||
      !state ||
      state.phase === "over" ||
      (state.phase === "paused" && key.action !== "pause")
    )
      return;
    // Space and Enter still belong to a focused button outside the table.
    const target = /** @type {Element} */ (event.target);
    if (
      ["Space", "Enter"].includes(event.code) &&
      target.matches("a, button, summary") &&
      !board.contains(target)
    )
      return;
    event.preventDefault();
    if (event.repeat) return;
    if (key.action in COMMANDS) COMMANDS[key.action]();
    else key.fingers.press(key.action);
    learnKey(event);
  });
  addEventListener("keyup", (event) => {
    const key = meaningOf(event);
    key?.fingers.release(key.action);
    // Firefox clicks a focused button when Space comes up, whatever happened when it went down.
    if (key && board.contains(/** @type {Node} */ (event.target))) event.preventDefault();
  });
  addEventListener("blur", letGo);
}

function letGo() {
  for (const fingers of players) fingers.letGo();
}

/** @param {KeyboardEvent} event */
function meaningOf(event) {
  for (const [player, keys] of keysInUse().entries()) {
    const found = Object.entries(keys).find(([, code]) => code === event.code);
    if (found) return { fingers: players[player], action: found[0] };
  }
  return null;
}
