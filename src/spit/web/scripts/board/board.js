// Draws a view. Each visible card keeps its element, so a card that lies elsewhere now glides there.
import { drawCard } from "./cards.js";
import { make, setAttribute } from "../dom.js";
import {
  FLIP_MS,
  GLIDE_BACK_MS,
  MY_GLIDE_MS,
  THEIR_GLIDE_MS,
  finishFlip,
  glide,
  startFlip,
} from "./motion.js";
import { cardsBeside, sizeOf, topOf } from "../engine/moves.js";
import { centreOf, mine, piles, sideOf, sideStacks } from "./places.js";
import { isOn } from "../engine/rules.js";
/** @import { Event, StackView, View } from "../protocol.js" */
/** @import { Spot } from "./motion.js" */

const MOST_PEEKING = 4;
const KEPT_ON_A_PILE = 3;

/** @type {Map<string, HTMLElement>} */
const faces = new Map();
/** The last few cards seen on each pile, so that one shows while the next is in the air. @type {string[][]} */
let onPiles = [[], []];
/** What each place last showed, so that an unchanged one is left alone. @type {Map<HTMLElement, string>} */
const drawn = new Map();
/** @type {Map<HTMLElement, number>} */
const flipStarts = new Map();

/** @param {HTMLElement} place */
export function topCardIn(place) {
  return (
    faces.get(place.dataset.top ?? "") ??
    /** @type {HTMLElement | null} */ (place.querySelector(".card"))
  );
}

/**
 * @param {View} view
 * @param {number} seat the one shown at the bottom
 * @param {{events?: Event[], flips?: (seat: number, stack: number) => boolean}} [how] `flips`: whether an uncovered card is about to turn
 */
export function drawBoard(view, seat, { events = [], flips } = {}) {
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
    drawFaceDown(sideStacks[owner], isOn(view, "speed") ? side.deck : 0);
  });
  view.piles.forEach(({ top, thickness }, pile) => {
    setAttribute(piles[pile], "data-top", top);
    const shown = () => (top ? onPiles[pile].map(faceOf) : [drawCard(null)]);
    fill(piles[pile], `${thickness} ${onPiles[pile]}`, () =>
      thickness ? [edges(thickness), ...shown()] : [],
    );
  });
  for (const { card, from, to, ms } of journeys) glide(faceOf(card), from, ms, to);
}

export function clearBoard() {
  faces.clear();
  drawn.clear();
  onPiles = [[], []];
}

/**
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
  const inSpeed = isOn(view, "speed");
  for (const event of events) {
    if (event.type === "spat")
      for (const pile of event.piles)
        sources.set(view.piles[pile].top, inSpeed ? sideStacks[pile] : sideOf(pile, seat).deck);
    else if (inSpeed && event.type === "played")
      sources.set(event.card, sideOf(event.seat, seat).stacks[event.stack]);
    else if (inSpeed && event.type === "turned")
      sources.set(topOf(view.sides[event.seat].stacks[event.stack]), sideOf(event.seat, seat).deck);
  }
  return sources;
}

/**
 * Measures everything before anything is changed, so that the browser lays the page out once.
 * @param {Map<string, HTMLElement>} homes
 * @param {Map<string | null, HTMLElement>} sources
 */
function journeysTo(homes, sources) {
  /** @type {{card: string, from: Spot, to: Spot, ms: number}[]} */
  const journeys = [];
  for (const [card, home] of homes) {
    const face = faces.get(card);
    const [was, source] = [face?.parentElement, sources.get(card)];
    if (face && was && was !== home) {
      const isMine = mine.root.contains(was);
      const ms = piles.includes(was) ? GLIDE_BACK_MS : isMine ? MY_GLIDE_MS : THEIR_GLIDE_MS;
      journeys.push({ card, from: centreOf(face), to: centreOf(home), ms });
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

/** Takes a card out of the player's hand. @param {HTMLElement} card */
export function release(card) {
  card.classList.remove("held");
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
    const parts = Array.from({ length: under }, (_, index) => {
      const part = make("span", index < stack.down ? "covered" : "covered merged");
      part.style.setProperty(
        "--depth",
        String((under - index) * Math.min(1, MOST_PEEKING / under)),
      );
      return part;
    });
    // The merged cards keep their faces, so the next one already shows when the top is lifted.
    return [...parts, ...(top ? stack.up.map(faceOf) : stack.down ? [drawCard(null)] : [])];
  });
  const started = flipStarts.get(place);
  if (flipping && started === undefined) {
    flipStarts.set(place, performance.now());
    startFlip(/** @type {HTMLElement} */ (topCardIn(place)));
  } else if (!flipping) {
    flipStarts.delete(place);
    if (isNew)
      finishFlip(
        faceOf(top),
        started === undefined ? FLIP_MS : FLIP_MS - (performance.now() - started),
      );
  }
}

/**
 * @param {HTMLElement} place
 * @param {number} count
 */
function drawFaceDown(place, count) {
  const thickness = Math.ceil(count / 3);
  fill(place, String(thickness), () => (thickness ? [edges(thickness), drawCard(null)] : []));
}

/**
 * @param {HTMLElement} place
 * @param {string} signature
 * @param {() => HTMLElement[]} parts
 */
function fill(place, signature, parts) {
  if (drawn.get(place) === signature) return;
  drawn.set(place, signature);
  const wanted = parts();
  for (const old of place.querySelectorAll(".card, .covered, .edges")) {
    if (!wanted.includes(/** @type {HTMLElement} */ (old))) old.remove();
  }
  // Cards that stay are not touched, so that they keep flying.
  wanted.forEach((part, index) => {
    if (place.children[index] !== part) place.insertBefore(part, place.children[index] ?? null);
  });
}

/** @param {string} card */
function faceOf(card) {
  const face = faces.get(card) ?? drawCard(card);
  faces.set(card, face);
  return face;
}

/** @param {number} thickness */
function edges(thickness) {
  const part = make("span", "edges");
  part.style.setProperty("--thickness", String(thickness));
  return part;
}
