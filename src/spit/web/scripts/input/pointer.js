// Mouse, touch and pen. Each pointer holds its own card, so two thumbs work at once.
import { release, topCardIn } from "../board/board.js";
import { farController, hands, nearController } from "./controller.js";
import { GLIDE_BACK_MS, glide, stopMoving } from "../board/motion.js";
import { fittingPiles } from "../engine/moves.js";
import { board, centreOf, piles, sideStacks } from "../board/places.js";
import { dropTarget, flickedPile } from "./drop-targets.js";
/** @import { Controller } from "./controller.js" */
/** @import { Point } from "./drop-targets.js" */

/** A hurried finger slides a little. Less than this is still a tap. */
const TAP_SLOP_PX = 14;
const FLICK_MS = 300;
const LIFT = "translateY(-5%) scale(1.04)";

/** @typedef {{hand: Controller, stack: number, card: string, element: HTMLElement, start: Point, at: number, dragged: boolean}} Grip */

/** @type {Map<number, Grip>} */
const grips = new Map();
let lastPointerAt = -Infinity;

export function listenToPointers() {
  for (const hand of hands) {
    hand.side.stacks.forEach((place, stack) => {
      place.addEventListener("pointerdown", (event) => grab(event, hand, stack));
      place.addEventListener("click", (event) => isBareClick(event) && hand.tapStack(stack));
    });
    onTap(hand.side.deck, () => hand.tapDeck());
    hand.session.follow(() => {
      for (const [pointer, grip] of grips)
        if (grip.hand.cardAt(grip.stack) !== grip.card) putBack(pointer);
    });
  }
  piles.forEach((place, pile) => onTap(place, (event) => handAt(event, place).tapPile(pile)));
  sideStacks.forEach((place) => onTap(place, (event) => handAt(event, place).tapDeck()));
  board.addEventListener("pointermove", carry);
  board.addEventListener("pointerup", letGo);
  board.addEventListener("pointercancel", (event) => putBack(event.pointerId));
  board.addEventListener("lostpointercapture", (event) => putBack(event.pointerId));
  board.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const type of ["blur", "resize"]) addEventListener(type, putAllBack);
  addEventListener("keydown", (event) => event.key === "Escape" && putAllBack());
}

/** Screen readers, switches and the Enter key click without a pointer. @param {MouseEvent} event */
function isBareClick(event) {
  return event.detail === 0 || event.timeStamp - lastPointerAt > 1000;
}

/**
 * A browser sends no click while another finger is down.
 * @param {HTMLElement} place
 * @param {(event: MouseEvent) => void} tap
 */
function onTap(place, tap) {
  /** @type {Set<number>} */
  const pressing = new Set();
  place.addEventListener(
    "pointerdown",
    (event) => event.button === 0 && pressing.add(event.pointerId),
  );
  place.addEventListener("pointerleave", (event) => pressing.delete(event.pointerId));
  place.addEventListener("pointerup", (event) => {
    lastPointerAt = event.timeStamp;
    if (pressing.delete(event.pointerId)) tap(event);
  });
  place.addEventListener("click", (event) => isBareClick(event) && tap(event));
}

/**
 * On a shared screen, each player has the half of a pile that is nearer to them.
 * @param {MouseEvent} event
 * @param {HTMLElement} place
 */
function handAt(event, place) {
  const [near, far] = hands.map((hand) => hand.session.live);
  if (!far) return nearController;
  if (far.isMyChoice !== near?.isMyChoice) return far.isMyChoice ? farController : nearController;
  return event.type === "pointerup" && event.clientY < centreOf(place).y
    ? farController
    : nearController;
}

/**
 * @param {PointerEvent} event
 * @param {Controller} hand
 * @param {number} stack
 */
function grab(event, hand, stack) {
  lastPointerAt = event.timeStamp;
  if (
    event.button !== 0 ||
    [...grips.values()].some((grip) => grip.hand === hand && grip.stack === stack)
  )
    return;
  const [card, element] = [hand.cardAt(stack), topCardIn(hand.side.stacks[stack])];
  if (!card || !element) return hand.tapStack(stack);
  hand.side.stacks[stack].setPointerCapture(event.pointerId);
  stopMoving(element);
  element.classList.add("held");
  element.style.transform = LIFT;
  grips.set(event.pointerId, {
    hand,
    stack,
    card,
    element,
    start: pointOf(event),
    at: event.timeStamp,
    dragged: false,
  });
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
  grip.hand.session.playsWith(event.pointerType === "mouse" ? "mouse" : "touch");
  if (grip.dragged) drop(grip, pointOf(event), event.timeStamp - grip.at < FLICK_MS);
  else grip.hand.tapStack(grip.stack);
  settle(grip);
}

/**
 * @param {Grip} grip
 * @param {Point} end
 * @param {boolean} wasQuick
 */
function drop({ hand, stack, card, start }, end, wasQuick) {
  const state = hand.session.live;
  if (!state) return;
  const home = centreOf(hand.side.stacks[stack]);
  const [across, down] = [end.x - start.x, end.y - start.y];
  const inwards = hand === nearController ? -down : down;
  const target = dropTarget(state, hand.side, stack, card, {
    x: home.x + across,
    y: home.y + down,
  });
  const fitsSomewhere = fittingPiles(state.view, card).length > 0;
  const goesInwards = inwards > TAP_SLOP_PX / 2 && inwards > Math.abs(across) / 3;
  const isShort = Math.hypot(across, down) < home.width * 1.5;
  if (wasQuick && goesInwards && fitsSomewhere && (isShort || !target))
    hand.tapStack(stack, flickedPile(start, end));
  else if (target && "pile" in target) hand.playCard(stack, target.pile);
  else if (target) hand.shiftCard(stack, target.stack);
  else if (wasQuick && Math.hypot(across, down) < home.width / 2) hand.tapStack(stack);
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
