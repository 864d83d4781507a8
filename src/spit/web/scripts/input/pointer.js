// Listens to mouse, touch and pen. Each pointer holds its own card, so two thumbs work at once.
// A held card follows its pointer without a redraw, since the game knows nothing of it yet.
import { release, topCardIn } from "../board/board.js";
import { GLIDE_BACK_MS, glide, mark, stopMoving } from "../board/motion.js";
import { board, centreOf, mine, piles, sideStacks } from "../board/places.js";
import { fittingPiles } from "../engine/rules/legal-moves.js";
import { noteListener } from "../speech/announcer.js";
import { Controller } from "./controller.js";
import { dropTarget, flickedPile } from "./drop-targets.js";
import { followPresses, hasLostGrip, isBareClick, isPress } from "./pointer-kinds.js";
/** @import { State } from "../session/state.js" */
/** @import { Point } from "./drop-targets.js" */

/** A hurried finger slides a little. Less than this is still a tap. */
const TAP_SLOP_PX = 14;
/** A drag that is over sooner than this is a flick, in which only the direction counts. */
const FLICK_MS = 300;
const LIFT = "translateY(-5%) scale(1.04)";

/**
 * @typedef {object} Grip A card that a pointer holds.
 * @property {Controller} controller
 * @property {number} stack
 * @property {string} card
 * @property {HTMLElement} element
 * @property {Point} start where it was picked up
 * @property {number} at when it was picked up
 * @property {boolean} dragged whether it has moved too far for a tap
 */

/**
 * Each pointer's grip, by the pointer's id.
 * @type {Map<number, Grip>}
 */
const grips = new Map();

/** @param {State} state */
function listenToPointers(state) {
  const controllers = state.players.map((player) => new Controller(state, player));
  followPresses(board);
  for (const controller of controllers) {
    controller.side.stacks.forEach((place, stack) => {
      place.addEventListener("pointerdown", (event) => grab(event, controller, stack));
      place.addEventListener("click", (event) => {
        if (!isBareClick(event)) return;
        noteListener();
        controller.tapStack(stack);
      });
    });
    onTap(controller.side.deck, () => controller.tapDeck());
  }
  piles.forEach((place, pile) => {
    onTap(place, (event) => whoTapped(controllers, event, place).tapPile(pile));
  });
  for (const place of sideStacks) {
    onTap(place, (event) => whoTapped(controllers, event, place).tapDeck());
  }
  board.addEventListener("pointermove", (event) =>
    hasLostGrip(event) ? putBack(event.pointerId) : carry(event),
  );
  board.addEventListener("pointerup", letGo);
  board.addEventListener("pointercancel", (event) => putBack(event.pointerId));
  board.addEventListener("lostpointercapture", (event) => putBack(event.pointerId));
  // A page that is zoomed in must let two fingers zoom it out again, even on the board.
  visualViewport?.addEventListener("resize", () =>
    board.classList.toggle("zoomed", Number(visualViewport?.scale) > 1.01),
  );
  for (const type of ["blur", "resize"]) addEventListener(type, putAllBack);
  addEventListener("keydown", (event) => event.key === "Escape" && putAllBack());
}

/** Puts back each held card that can no longer be played, as when the race has ended. */
function putBackStaleCards() {
  for (const [pointer, { controller, stack, card }] of grips) {
    if (controller.cardAt(stack) !== card) putBack(pointer);
  }
}

/**
 * Calls `tap` when a place is tapped. Browsers send no click while another finger is down.
 * @param {HTMLElement} place
 * @param {(event: MouseEvent) => void} tap
 */
function onTap(place, tap) {
  /** @type {Set<number>} */
  const pressing = new Set();
  place.addEventListener("pointerdown", (event) => {
    if (isPress(event)) pressing.add(event.pointerId);
  });
  place.addEventListener("pointermove", (event) => {
    if (hasLostGrip(event)) pressing.delete(event.pointerId);
  });
  place.addEventListener("pointerleave", (event) => pressing.delete(event.pointerId));
  place.addEventListener("pointerup", (event) => {
    if (pressing.delete(event.pointerId)) tap(event);
  });
  place.addEventListener("click", (event) => isBareClick(event) && tap(event));
}

/**
 * Whose tap on a place in the middle this is. On a shared screen each player has the nearer half
 * of it, unless only one of them may choose a pile.
 * @param {Controller[]} controllers
 * @param {MouseEvent} event
 * @param {HTMLElement} place
 */
function whoTapped([near, far], event, place) {
  const farGame = far.session.live;
  if (!farGame) return near;
  if (farGame.isMyChoice !== near.session.live?.isMyChoice) return farGame.isMyChoice ? far : near;
  return event.type === "pointerup" && event.clientY < centreOf(place).y ? far : near;
}

/**
 * Picks up a stack's top card. A stack that shows none is tapped at once.
 * @param {PointerEvent} event
 * @param {Controller} controller
 * @param {number} stack
 */
function grab(event, controller, stack) {
  const isHeld = [...grips.values()].some(
    (grip) => grip.controller === controller && grip.stack === stack,
  );
  if (!isPress(event) || isHeld) return;
  const place = controller.side.stacks[stack];
  const [card, element] = [controller.cardAt(stack), topCardIn(place)];
  if (!card || !element) return controller.tapStack(stack);
  place.setPointerCapture(event.pointerId);
  stopMoving(element);
  mark(element, "held", true);
  element.style.transform = LIFT;
  const [start, at] = [pointOf(event), event.timeStamp];
  grips.set(event.pointerId, { controller, stack, card, element, start, at, dragged: false });
}

/** @param {PointerEvent} event */
function carry(event) {
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  const [x, y] = [event.clientX - grip.start.x, event.clientY - grip.start.y];
  grip.dragged ||= Math.hypot(x, y) > TAP_SLOP_PX;
  grip.element.style.transform = x || y ? `translate(${x}px, ${y}px) ${LIFT}` : LIFT;
}

/** @param {PointerEvent} event */
function letGo(event) {
  carry(event);
  const grip = grips.get(event.pointerId);
  if (!grip) return;
  grips.delete(event.pointerId);
  grip.controller.session.setInputKind(event.pointerType === "mouse" ? "mouse" : "touch");
  if (grip.dragged) drop(grip, pointOf(event), event.timeStamp - grip.at < FLICK_MS);
  else grip.controller.tapStack(grip.stack);
  settle(grip);
}

/**
 * Reads a drag as a flick towards a pile, a drop on a pile or stack, or a sloppy tap.
 * @param {Grip} grip
 * @param {Point} end
 * @param {boolean} wasQuick
 */
function drop({ controller, stack, card, start }, end, wasQuick) {
  const { side, session } = controller;
  const game = session.live;
  if (!game) return;
  const home = centreOf(side.stacks[stack]);
  const [across, down] = [end.x - start.x, end.y - start.y];
  const cardWidths = Math.hypot(across, down) / home.width;
  const inwards = side === mine ? -down : down;
  const target = dropTarget(game, side, stack, card, { x: home.x + across, y: home.y + down });
  const goesInwards = inwards > TAP_SLOP_PX / 2 && inwards > Math.abs(across) / 3;
  const isFlick = wasQuick && goesInwards && (cardWidths < 1.5 || !target);
  if (isFlick && fittingPiles(game.view, card).length) {
    controller.tapStack(stack, flickedPile(start, end));
  } else if (target && "pile" in target) controller.playCard(stack, target.pile);
  else if (target) controller.shiftCard(stack, target.stack);
  else if (wasQuick && cardWidths < 0.5) controller.tapStack(stack);
}

/**
 * Glides a card home if it is still drawn as held, which means that it went nowhere.
 * @param {Grip} grip
 */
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

export default { listen: listenToPointers, respond: putBackStaleCards };
