// What the page believes: the view that the table confirmed, plus the moves still on their way.
import { canShift, fits, topOf } from "./moves.js";
/** @import { Refused, Request, Update, View, Welcome } from "../protocol.js" */

/** How long a pile's old top card still counts as what the player was aiming at. */
const MOMENT_MS = 500;

/** @typedef {Request extends infer R ? (R extends Request ? Omit<R, "n" | "seen"> : never) : never} Wish */

export class GameState {
  /** @type {{request: Request, shown: boolean}[]} */
  pending = [];
  /** @type {{card: string, pile: number, at: number}[]} */
  #formerTops = [];
  #lastNumber;

  /**
   * @param {Welcome} welcome
   * @param {Update} update
   */
  constructor(welcome, update) {
    this.isWatching = welcome.seat === null;
    this.seat = welcome.seat ?? 0;
    this.setup = welcome.setup;
    this.#lastNumber = welcome.last_n;
    this.update = update;
    this.view = update.view;
  }

  get phase() {
    return this.update.phase;
  }

  get isBetweenPeople() {
    return this.setup.kind === "friend" || this.setup.kind === "match";
  }

  get stacks() {
    return this.view.sides[this.seat].stacks;
  }

  get isMyChoice() {
    return !this.isWatching && this.phase === "choose" && this.view.chooser === this.seat;
  }

  get isBetweenRounds() {
    return this.view.piles.every((pile) => pile.thickness === 0);
  }

  get owesSpit() {
    return !this.isWatching && this.phase === "ready" && !this.update.ready[this.seat] && !this.awaits("ready");
  }

  /** @param {number} stack */
  isTurning(stack) {
    return this.pending.some(({ request }) => request.type === "turn" && request.stack === stack);
  }

  /** @param {Request["type"]} type */
  awaits(type) {
    return this.pending.some(({ request }) => request.type === type);
  }

  /**
   * @param {Wish} wish
   * @param {number} now
   * @returns {Request}
   */
  ask(wish, now) {
    const request = { ...wish, n: ++this.#lastNumber, seen: this.update.seq };
    this.pending.push({ request, shown: isSureToLand(this.view, this.seat, request) });
    this.#recompute(now);
    return request;
  }

  /**
   * @param {Update} update
   * @param {number} now
   */
  confirm(update, now) {
    this.update = update;
    if (update.accepted?.[0] === this.seat) this.#settle(update.accepted[1]);
    this.#recompute(now);
  }

  /**
   * @param {Refused} refused
   * @param {number} now
   */
  refuse(refused, now) {
    this.#settle(refused.n);
    this.#recompute(now);
  }

  /**
   * The pile that `card` fitted until a moment ago.
   * @param {string} card
   * @param {number} now
   */
  justMissed(card, now) {
    return this.#formerTops.find((top) => now - top.at <= MOMENT_MS && fits(card, top.card))?.pile;
  }

  /** @param {number} number */
  #settle(number) {
    this.pending = this.pending.filter(({ request }) => request.n !== number);
  }

  /** @param {number} now */
  #recompute(now) {
    const before = this.view;
    // A shown move stays shown until its verdict, so that no card jumps back and then forward.
    const shown = this.phase === "race" ? this.pending.filter((move) => move.shown) : [];
    this.view = shown.reduce((view, { request }) => withMove(view, this.seat, request), this.update.view);
    before.piles.forEach(({ top }, pile) => {
      if (top && top !== this.view.piles[pile].top) this.#formerTops.unshift({ card: top, pile, at: now });
    });
    this.#formerTops.splice(8);
  }
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {Request} request
 */
function isSureToLand(view, seat, request) {
  if (request.type === "move") return canShift(view.sides[seat].stacks, request.stack, request.to);
  return request.type === "play" && request.pile !== null && fits(request.card, view.piles[request.pile].top);
}

/**
 * @param {View} view
 * @param {number} seat
 * @param {Request} request
 * @returns {View}
 */
function withMove(view, seat, request) {
  if (request.type !== "play" && request.type !== "move") return view;
  if (topOf(view.sides[seat].stacks[request.stack]) !== request.card) return view;
  const next = structuredClone(view);
  const { stacks } = next.sides[seat];
  stacks[request.stack].up.pop();
  if (request.type === "move") stacks[request.to].up.push(request.card);
  else if (request.pile !== null) next.piles[request.pile].top = request.card;
  return next;
}
