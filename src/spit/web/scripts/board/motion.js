// The animations of a single card. Neither the state nor input ever waits for one.
import { centreOf } from "./places.js";
/** @import { Spot } from "./places.js" */

export const MY_GLIDE_MS = 140;
export const THEIR_GLIDE_MS = 260;
export const GLIDE_BACK_MS = 180;
export const FLIP_MS = 120;

const EASE_OUT = "cubic-bezier(.2, .7, .3, 1)";
const FRAME_MS = 16;
/** The z-index of a place's cards while one of them is held, and while one is in the air. */
const HELD_LEVEL = "20";
const FLYING_LEVEL = "10";

/**
 * Each card's animation. Asking the browser for it would make it work out every style first.
 * @type {WeakMap<HTMLElement, Animation>}
 */
const running = new WeakMap();

/** Whether the player has asked for reduced motion. */
export function isStill() {
  return document.documentElement.dataset.motion === "reduced";
}

/**
 * The transform that puts a card lying at `home` on `spot`.
 * @param {Spot} home
 * @param {Spot} spot
 */
export function offset(home, spot) {
  return `translate(${spot.x - home.x}px, ${spot.y - home.y}px) scale(${spot.width / home.width})`;
}

/**
 * Brings a card from `from` to where it now lies.
 * @param {HTMLElement} card
 * @param {Spot} from
 * @param {number} duration
 * @param {Spot} [home]
 * @param {number} [flownMs] how much of the way it has come already
 */
export function glide(card, from, duration, home = centreOf(card.parentElement ?? card), flownMs) {
  if (isStill()) return;
  const animation = fly(card, [offset(home, from), "none"], { duration }, flownMs);
  animation.onfinish = () => mark(card, "flying", false);
}

/**
 * Sends a card that lies at `home` from one spot to another, where it stays until it is stopped.
 * @param {HTMLElement} card
 * @param {Spot} home
 * @param {Spot} from
 * @param {Spot} to
 */
export function setOff(card, home, from, to) {
  const timing = { duration: MY_GLIDE_MS, fill: /** @type {const} */ ("forwards") };
  return fly(card, [offset(home, from), offset(home, to)], timing);
}

/**
 * An animation's first frame shows its start, so skipping it moves the card a frame sooner.
 * @param {HTMLElement} card
 * @param {string[]} transform
 * @param {KeyframeAnimationOptions} timing
 */
function fly(card, transform, timing, flownMs = FRAME_MS) {
  const animation = run(card, { transform }, { ...timing, easing: EASE_OUT });
  animation.currentTime = flownMs;
  mark(card, "flying", true);
  return animation;
}

/**
 * Marks a card as held or flying, or as no longer so.
 * @param {HTMLElement} card
 * @param {"held" | "flying"} state
 * @param {boolean} isSo
 */
export function mark(card, state, isSo) {
  if (card.classList.contains(state) === isSo) return;
  card.classList.toggle(state, isSo);
  if (card.parentElement) restack(card.parentElement);
}

/**
 * Raises a place's cards above the others while one of them is off the table. A `:has()` in the
 * styles could do this, but makes the browser restyle the whole board.
 * @param {HTMLElement} cards
 */
export function restack(cards) {
  const isFlying = cards.querySelector(".flying");
  cards.style.zIndex = cards.querySelector(".held") ? HELD_LEVEL : isFlying ? FLYING_LEVEL : "";
}

/** @param {HTMLElement} card */
export function stopMoving(card) {
  running.get(card)?.cancel();
  mark(card, "flying", false);
}

/**
 * @param {HTMLElement} card
 * @param {PropertyIndexedKeyframes} frames
 * @param {number | KeyframeAnimationOptions} timing
 */
function run(card, frames, timing) {
  stopMoving(card);
  const animation = card.animate(frames, timing);
  running.set(card, animation);
  return animation;
}

/**
 * The first half of a flip. The card then waits on its edge until the table reveals its face.
 * @param {HTMLElement} back
 */
export function startFlip(back) {
  if (isStill()) return;
  back.classList.add("flipping");
  run(back, { transform: ["none", "scaleX(.25)"] }, FLIP_MS / 2);
}

/**
 * The second half of a flip.
 * @param {HTMLElement} card
 * @param {number} msLeft what remains of the flip; a late face is shown at once
 */
export function finishFlip(card, msLeft) {
  if (msLeft > FRAME_MS && !isStill()) {
    run(card, { transform: ["scaleX(.25)", "none"] }, { duration: msLeft, easing: "ease-out" });
  }
}

/**
 * Shakes a card, to say that it cannot be played.
 * @param {HTMLElement} card
 */
export function shake(card) {
  const frames = isStill()
    ? { opacity: [0.5, 0.5] }
    : { transform: [-7, 9, -7, 4, 0].map((x) => `translateX(${x}%)`) };
  run(card, frames, GLIDE_BACK_MS);
}

/**
 * Moves a card towards the piles and back, to say that it came too late or too early.
 * @param {HTMLElement} card
 */
export function nudge(card) {
  if (isStill()) return;
  run(card, { transform: [-8, -22, 0].map((y) => `translateY(${y}%)`) }, GLIDE_BACK_MS);
}
