// Tells a press that plays from a palm, a second button or a screen reader's stand-in for a finger.

/** A click this soon after a pointer event comes from the same touch. */
const SAME_TOUCH_MS = 1000;
/** No thumb is this large both ways. */
const PALM_PX = 130;

let lastPointerAt = -Infinity;
/** Whether the latest press was a screen reader's. Only the click that follows it counts. */
let wasStandIn = false;

/**
 * Follows the presses on an element, ahead of its other listeners.
 * @param {HTMLElement} element
 */
export function followPresses(element) {
  /** @param {PointerEvent} event */
  const note = (event) => {
    if (event.type === "pointerdown") wasStandIn = isStandIn(event);
    // While one button is down, another's press and release come as moves that name it.
    if (event.button >= 0) lastPointerAt = wasStandIn ? -Infinity : event.timeStamp;
  };
  element.addEventListener("pointerdown", note, true);
  element.addEventListener("pointermove", note, true);
  element.addEventListener("pointerup", note, true);
  // The pointer events have said it all. The mouse events and click that would follow cost time.
  element.addEventListener("touchend", (event) => {
    if (event.cancelable && !wasStandIn) event.preventDefault();
  });
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // The middle button would start to scroll.
  element.addEventListener("mousedown", (event) => event.button === 1 && event.preventDefault());
}

/**
 * Whether a pointer that has gone down means to play. On a Mac, Ctrl makes it a right click.
 * @param {PointerEvent} event
 */
export function isPress(event) {
  return event.button === 0 && !event.ctrlKey && !isStandIn(event) && !isPalm(event);
}

/**
 * Whether a pointer that moves has stopped carrying: it has spread into a palm, another button has
 * joined in, or its release was missed.
 * @param {PointerEvent} event
 */
export function hasLostGrip(event) {
  return event.pointerType === "touch" ? isPalm(event) : event.buttons !== 1;
}

/**
 * Whether a click came without a pointer, as from a screen reader, a switch or the Enter key.
 * @param {MouseEvent} event
 */
export function isBareClick(event) {
  return event.detail === 0 || event.timeStamp - lastPointerAt > SAME_TOUCH_MS;
}

/**
 * VoiceOver on iOS sends a press with next to no size and no pressure, and not where its cursor is.
 * @param {PointerEvent} event
 */
function isStandIn({ width, height, pressure, pointerType }) {
  return width < 1 && height < 1 && pressure === 0 && pointerType !== "pen";
}

/** @param {PointerEvent} event */
function isPalm({ width, height }) {
  return Math.min(width, height) > PALM_PX;
}
