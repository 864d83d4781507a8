// Mouse, touch and pen. Each pointer holds its own card, so two thumbs work at once.
import { release, topCardIn } from "./board.js";
import { cardAt, playCard, shiftCard, tapDeck, tapPile, tapStack } from "./hands.js";
import { GLIDE_BACK_MS, glide, stopMoving } from "./motion.js";
import { fittingPiles } from "./moves.js";
import { board, centreOf, mine, piles } from "./places.js";
import { session } from "./session.js";
import { dropTarget, flickedPile } from "./targets.js";
/** @import { Point } from "./targets.js" */

/** A hurried finger slides a little. Less than this is still a tap. */
const TAP_SLOP_PX = 14;
const FLICK_MS = 300;
const LIFT = "translateY(-5%) scale(1.04)";

/** @typedef {{stack: number, card: string, element: HTMLElement, start: Point, at: number, dragged: boolean}} Grip */

/** @type {Map<number, Grip>} */
const grips = new Map();
let lastPointerAt = -Infinity;

export function listenToPointers() {
  mine.stacks.forEach((place, stack) => {
    place.addEventListener("pointerdown", (event) => grab(event, stack));
    // Screen readers, switches and the Enter key click without a pointer.
    place.addEventListener("click", (event) => {
      if (event.detail === 0 || event.timeStamp - lastPointerAt > 1000) tapStack(stack);
    });
  });
  mine.deck.addEventListener("click", tapDeck);
  piles.forEach((place, pile) => place.addEventListener("click", () => tapPile(pile)));
  board.addEventListener("pointermove", carry);
  board.addEventListener("pointerup", letGo);
  board.addEventListener("pointercancel", (event) => putBack(event.pointerId));
  board.addEventListener("lostpointercapture", (event) => putBack(event.pointerId));
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["blur", "resize"]) addEventListener(type, putAllBack);
  addEventListener("keydown", (event) => event.key === "Escape" && putAllBack());
  session.follow(() => {
    for (const [pointer, grip] of grips) if (cardAt(grip.stack) !== grip.card) putBack(pointer);
  });
}

/**
 * @param {PointerEvent} event
 * @param {number} stack
 */
function grab(event, stack) {
  lastPointerAt = event.timeStamp;
  if (event.button !== 0 || [...grips.values()].some((grip) => grip.stack === stack)) return;
  const [card, element] = [cardAt(stack), topCardIn(mine.stacks[stack])];
  if (!card || !element) return tapStack(stack);
  mine.stacks[stack].setPointerCapture(event.pointerId);
  stopMoving(element);
  element.classList.add("held");
  element.style.transform = LIFT;
  grips.set(event.pointerId, { stack, card, element, start: pointOf(event), at: event.timeStamp, dragged: false });
}

/** @param {PointerEvent} event */
function carry(event) {
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  const [x, y] = [event.clientX - grip.start.x, event.clientY - grip.start.y];
  grip.dragged ||= Math.hypot(x, y) > TAP_SLOP_PX;
  grip.element.style.transform = `translate(${x}px, ${y}px) ${LIFT}`;
}

/** @param {PointerEvent} event */
function letGo(event) {
  lastPointerAt = event.timeStamp;
  carry(event);
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  grips.delete(event.pointerId);
  session.playsWith(event.pointerType === "mouse" ? "mouse" : "touch");
  if (grip.dragged) drop(grip, pointOf(event), event.timeStamp - grip.at < FLICK_MS);
  else tapStack(grip.stack);
  settle(grip);
}

/**
 * @param {Grip} grip
 * @param {Point} end
 * @param {boolean} wasQuick
 */
function drop({ stack, card, start }, end, wasQuick) {
  const state = session.live;
  if (!state) return;
  const home = centreOf(mine.stacks[stack]);
  const [across, up] = [end.x - start.x, start.y - end.y];
  const target = dropTarget(state, stack, card, { x: home.x + across, y: home.y - up });
  const fitsSomewhere = fittingPiles(state.view, card).length > 0;
  const goesUp = up > TAP_SLOP_PX / 2 && up > Math.abs(across) / 3;
  const isShort = Math.hypot(across, up) < home.width * 1.5;
  if (wasQuick && goesUp && fitsSomewhere && (isShort || !target)) tapStack(stack, flickedPile(start, end));
  else if (target && "pile" in target) playCard(stack, target.pile);
  else if (target) shiftCard(stack, target.stack);
  else if (wasQuick && Math.hypot(across, up) < home.width / 2) tapStack(stack);
}

/** A card that went nowhere glides home. @param {Grip} grip */
function settle({ element, dragged }) {
  if (!element.classList.contains("held")) return;
  const from = centreOf(element);
  release(element);
  if (dragged && element.isConnected) glide(element, from, GLIDE_BACK_MS);
}

/** @param {number} pointer */
function putBack(pointer) {
  const grip = grips.get(pointer);
  grips.delete(pointer);
  if (grip) settle(grip);
}

function putAllBack() {
  for (const pointer of grips.keys()) putBack(pointer);
}

/** @param {PointerEvent} event */
function pointOf(event) {
  return { x: event.clientX, y: event.clientY };
}
