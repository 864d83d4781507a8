// Draws the cards of a view. Each visible card keeps its element from one drawing to the next, so
// a card that has changed places can glide to the new one.
import { findAll, make, setAttribute } from "../dom.js";
import { cardsBeside, sizeOf, topOf } from "../engine/rules/view.js";
import { makeCard } from "./cards.js";
import { keepTextsFitted } from "./fit-text.js";
import { measureTable } from "./measure.js";
import {
  FLIP_MS,
  GLIDE_BACK_MS,
  MY_GLIDE_MS,
  THEIR_GLIDE_MS,
  finishFlip,
  glide,
  mark,
  restack,
  setOff,
  startFlip,
  stopMoving,
} from "./motion.js";
import { cardsIn, centreOf, mine, piles, sideOf, sideStacks } from "./places.js";
/** @import { View } from "../engine/rules/view.js" */
/** @import { Event, StackView } from "../protocol.js" */
/** @import { Spot } from "./places.js" */

/** @typedef {(seat: number, stack: number) => boolean} Flips Whether a stack is turning a card. */

/** However many cards a stack covers, they stick out no further than this many would. */
const MOST_PEEKING = 4;
const KEPT_ON_A_PILE = 3;

/**
 * The element of each card that is face up.
 * @type {Map<string, HTMLElement>}
 */
const faces = new Map();
/**
 * The last few cards seen on each pile, so that one shows while the next is in the air.
 * @type {string[][]}
 */
let onPiles = [[], []];
/**
 * What each place last showed, so that an unchanged one is left alone.
 * @type {Map<HTMLElement, string>}
 */
const drawn = new Map();
/**
 * When each stack that is turning a card began to.
 * @type {Map<HTMLElement, number>}
 */
const flipStarts = new Map();
let facesReadBothWays = false;
/**
 * The card that has set off ahead of the next drawing, from where, and when.
 * @type {{face: HTMLElement, stack: HTMLElement, from: Spot, at: number, animation: Animation}?}
 */
let ahead = null;

measureTable();
keepTextsFitted();

/**
 * The element of the top card in a stack or pile, face up or not.
 * @param {HTMLElement} place
 */
export function topCardIn(place) {
  return (
    faces.get(place.dataset.top ?? "") ??
    /** @type {HTMLElement | null} */ (place.querySelector(".card"))
  );
}

/**
 * Starts a card's glide, and leaves its element where it is, which needs no layout. The next
 * drawing moves the element, and carries the glide on.
 * @param {string} card
 * @param {HTMLElement} stack
 * @param {HTMLElement} place where it goes
 * @param {string | null} beneath the card that it leaves on top of the stack
 * @returns {boolean} false if the card has yet to be drawn in that stack
 */
export function sendAhead(card, stack, place, beneath) {
  const face = faces.get(card);
  if (face?.parentElement !== cardsIn(stack)) return false;
  const [from, home, to] = [centreOf(face), centreOf(stack), centreOf(place)];
  release(face);
  ahead = { face, stack, from, animation: setOff(face, home, from, to), at: performance.now() };
  setAttribute(stack, "data-top", beneath);
  setAttribute(place, "data-top", card);
  onPiles[piles.indexOf(place)]?.push(card);
  return true;
}

/**
 * @param {View} view
 * @param {number} seat the one shown at the bottom
 * @param {object} [how]
 * @param {Event[]} [how.events] what has happened since the last drawing
 * @param {Flips} [how.flips]
 * @param {boolean} [how.readsBothWays] whether a player across the table reads the cards too
 */
export function drawBoard(view, seat, { events = [], flips, readsBothWays = false } = {}) {
  facesReadBothWays = readsBothWays;
  if (events.some((event) => event.type === "dealt" || event.type === "reshuffled")) clearBoard();
  const homes = homesOf(view, seat);
  const journeys = journeysTo(homes, sourcesOfNewCards(view, events, seat));
  for (const card of faces.keys()) if (!homes.has(card)) faces.delete(card);

  view.sides.forEach((side, owner) => {
    const places = sideOf(owner, seat);
    side.stacks.forEach((stack, index) =>
      drawStack(places.stacks[index], stack, Boolean(flips?.(owner, index))),
    );
    drawFaceDown(places.deck, cardsBeside(view, owner));
    drawFaceDown(sideStacks[owner], view.rules.in_hand ? side.deck : 0);
  });
  view.piles.forEach(({ top, thickness }, pile) => {
    setAttribute(piles[pile], "data-top", top);
    const shown = () => (top ? onPiles[pile].map(faceOf) : [makeCard(null)]);
    fill(piles[pile], `${thickness} ${onPiles[pile]}`, () =>
      thickness ? [edges(piles[pile], thickness), ...shown()] : [],
    );
  });
  const flown = Number(ahead?.animation.currentTime);
  if (ahead) stopMoving(ahead.face);
  for (const { card, from, to, ms } of journeys) {
    glide(faceOf(card), from, ms, to, faceOf(card) === ahead?.face ? flown : undefined);
  }
  ahead = null;
}

/** Forgets what was drawn, so that no card glides into the next drawing. */
export function clearBoard() {
  faces.clear();
  drawn.clear();
  onPiles = [[], []];
}

/**
 * The place in which each face-up card now lies. It also brings `onPiles` up to date.
 * @param {View} view
 * @param {number} seat
 */
function homesOf(view, seat) {
  /** @type {Map<string, HTMLElement>} */
  const homes = new Map();
  view.sides.forEach((side, owner) =>
    side.stacks.forEach((stack, index) =>
      stack.up.forEach((card) => homes.set(card, sideOf(owner, seat).stacks[index])),
    ),
  );
  const tops = view.piles.map((pile) => pile.top);
  onPiles = tops.map((top, pile) => {
    const under = onPiles[pile].filter((card) => !homes.has(card) && !tops.includes(card));
    return top ? [...under, top].slice(-KEPT_ON_A_PILE) : [];
  });
  onPiles.forEach((cards, pile) => cards.forEach((card) => homes.set(card, piles[pile])));
  return homes;
}

/**
 * Where each card that was face down until now comes from.
 * @param {View} view
 * @param {Event[]} events
 * @param {number} seat
 */
function sourcesOfNewCards(view, events, seat) {
  /** @type {Map<string | null, HTMLElement>} */
  const sources = new Map();
  const inHand = view.rules.in_hand;
  for (const event of events) {
    if (event.type === "spat") {
      for (const pile of event.piles) {
        sources.set(view.piles[pile].top, inHand ? sideStacks[pile] : sideOf(pile, seat).deck);
      }
    } else if (inHand && event.type === "played") {
      sources.set(event.card, sideOf(event.seat, seat).stacks[event.stack]);
    } else if (inHand && event.type === "turned") {
      sources.set(topOf(view.sides[event.seat].stacks[event.stack]), sideOf(event.seat, seat).deck);
    }
  }
  return sources;
}

/**
 * The glide of each card that has moved. All are measured before anything is changed, so that the
 * browser lays the page out only once.
 * @param {Map<string, HTMLElement>} homes
 * @param {Map<string | null, HTMLElement>} sources
 */
function journeysTo(homes, sources) {
  /** @type {{card: string, from: Spot, to: Spot, ms: number}[]} */
  const journeys = [];
  for (const [card, home] of homes) {
    const face = faces.get(card);
    const [was, source] = [face?.parentElement?.parentElement, sources.get(card)];
    if (face && was && was !== home) {
      const isMine = mine.root.contains(was);
      const ms = piles.includes(was) ? GLIDE_BACK_MS : isMine ? MY_GLIDE_MS : THEIR_GLIDE_MS;
      const from = face === ahead?.face ? ahead.from : centreOf(face);
      journeys.push({ card, from, to: centreOf(home), ms });
      release(face);
    } else if (!face && source) {
      journeys.push({
        card,
        from: centreOf(source),
        to: centreOf(home),
        ms: source.dataset.stack ? THEIR_GLIDE_MS : MY_GLIDE_MS,
      });
    }
  }
  return journeys;
}

/**
 * Stops drawing a card as held by a pointer.
 * @param {HTMLElement} card
 */
export function release(card) {
  mark(card, "held", false);
  card.style.transform = "";
}

/**
 * @param {HTMLElement} place
 * @param {StackView} stack
 * @param {boolean} flips
 */
function drawStack(place, stack, flips) {
  const top = topOf(stack);
  const isNew = top !== null && !faces.has(top) && drawn.has(place);
  setAttribute(place, "data-top", top);
  const flipping = flips && !top && stack.down > 0;
  fill(place, `${stack.down} ${stack.up} ${flipping}`, () => {
    const under = Math.max(sizeOf(stack) - 1, 0);
    const covered = findAll(".covered", place);
    const parts = Array.from({ length: under }, (_, index) => {
      const part = covered[index] ?? make("span", "covered");
      part.classList.toggle("merged", index >= stack.down);
      part.style.setProperty(
        "--depth",
        String((under - index) * Math.min(1, MOST_PEEKING / under)),
      );
      return part;
    });
    // The merged cards keep their faces, so the next one already shows when the top is lifted.
    return [...parts, ...(top ? stack.up.map(faceOf) : stack.down ? [makeCard(null)] : [])];
  });
  const started = flipStarts.get(place);
  // A flip is timed from when the card above set off.
  const uncovered = ahead?.stack === place ? ahead.at : performance.now();
  if (flipping && started === undefined) {
    flipStarts.set(place, uncovered);
    startFlip(/** @type {HTMLElement} */ (topCardIn(place)));
  } else if (!flipping) {
    flipStarts.delete(place);
    if (isNew) finishFlip(faceOf(top), FLIP_MS - (performance.now() - (started ?? uncovered)));
  }
}

/**
 * @param {HTMLElement} place
 * @param {number} count
 */
function drawFaceDown(place, count) {
  const thickness = Math.ceil(count / 3);
  fill(place, String(thickness), () =>
    thickness ? [edges(place, thickness), makeCard(null)] : [],
  );
}

/**
 * Makes `parts` the cards in a place, unless it already shows what `signature` describes.
 * @param {HTMLElement} place
 * @param {string} signature
 * @param {() => HTMLElement[]} parts
 */
function fill(place, signature, parts) {
  if (drawn.get(place) === signature) return;
  drawn.set(place, signature);
  const [holder, wanted] = [cardsIn(place), parts()];
  for (const old of findAll(".card, .covered, .edges", holder)) {
    if (wanted.includes(old)) continue;
    // An animation would go on without its element, and cost a frame's work at every step.
    if (old.classList.contains("flipping")) stopMoving(old);
    old.remove();
  }
  // Cards that stay are not touched, so that they keep flying.
  wanted.forEach((part, index) => {
    if (holder.children[index] !== part) holder.insertBefore(part, holder.children[index] ?? null);
  });
  restack(holder);
}

/** @param {string} card */
function faceOf(card) {
  const face = faces.get(card) ?? makeCard(card, facesReadBothWays);
  faces.set(card, face);
  return face;
}

/**
 * The side of a deck or pile, which hints at its size without giving a count.
 * @param {HTMLElement} place
 * @param {number} thickness
 */
function edges(place, thickness) {
  const part = /** @type {HTMLElement} */ (place.querySelector(".edges") ?? make("span", "edges"));
  part.style.setProperty("--thickness", String(thickness));
  return part;
}
