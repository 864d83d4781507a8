// A whole game without a pointer.
import { settings } from "../settings.js";
import { say } from "../words.js";
import { announce, readMine, readPiles, readTheirs } from "./announcer.js";
import { aimAt, cardAt, shiftCard, tapDeck, tapPile, tapStack } from "./hands.js";
import { showHint } from "./hints.js";
import { learnKey } from "./keys.js";
import { canShift } from "./moves.js";
import { board, fromLeft, mine } from "./places.js";
import { session } from "./session.js";

/** After the lift key: "waiting" for a stack, then the stack whose card is lifted. @type {"waiting" | number | null} */
let lifted = null;
/** @type {number | null} */
let heldPile = null;

/** @type {Record<string, () => void>} */
const COMMANDS = {
  spit: tapDeck,
  left: () => pickPile(0),
  right: () => pickPile(1),
  lift: () => {
    lift(lifted === null && session.live?.phase === "race" ? "waiting" : null);
    announce("answer", say(lifted === null ? "say.lift_off" : "say.lift_which"));
  },
  pause: () => (session.live?.phase === "paused" && !session.live.isBetweenPeople ? session.send({ type: "resume" }) : session.pause()),
  readPiles,
  readMine,
  readTheirs,
  hint: showHint,
};

export function listenToKeys() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (event.key === "Escape") return lift(null);
    const action = actionOf(event);
    const state = session.live;
    if (!action || !state || state.phase === "over" || (state.phase === "paused" && action !== "pause")) return;
    // Space and Enter still belong to a focused button outside the table.
    const target = /** @type {Element} */ (event.target);
    if (["Space", "Enter"].includes(event.code) && target.matches("a, button, summary") && !board.contains(target)) return;
    event.preventDefault();
    if (event.repeat) return;
    if (action.startsWith("stack")) pressStack(fromLeft(Number(action.slice(-1))));
    else COMMANDS[action]?.();
    learnKey(event);
  });
  addEventListener("keyup", (event) => {
    const action = actionOf(event);
    if (action === "left" || action === "right") heldPile = null;
    // Firefox clicks a focused button when Space comes up, whatever happened when it went down.
    if (action && board.contains(/** @type {Node} */ (event.target))) event.preventDefault();
  });
  addEventListener("blur", () => (heldPile = null));
  session.follow(({ entered }) => entered && lift(null));
}

/** @param {KeyboardEvent} event */
function actionOf(event) {
  return Object.entries(settings.keys).find(([, code]) => code === event.code)?.[0];
}

/** Pressed before a stack's key, or held down, it picks the pile. @param {number} pile */
function pickPile(pile) {
  if (session.live?.phase !== "race") return tapPile(pile);
  heldPile = pile;
  aimAt(pile);
}

/** @param {number} stack */
function pressStack(stack) {
  session.playsWith("keys");
  const from = lifted;
  if (from === null) return tapStack(stack, heldPile ?? undefined);
  if (from === "waiting") {
    lift(cardAt(stack) ? stack : null);
    return announce("answer", say(lifted === null ? "say.lift_off" : "say.lift_where"));
  }
  lift(null);
  if (session.live && canShift(session.live.stacks, from, stack)) shiftCard(from, stack);
  else announce("answer", say("say.lift_off"));
}

/** @param {typeof lifted} what */
function lift(what) {
  lifted = what;
  mine.stacks.forEach((place, stack) => {
    place.classList.toggle("lifted", what === stack);
    place.classList.toggle("aimed", what === "waiting");
  });
}
