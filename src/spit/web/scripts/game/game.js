// What the page believes: the view that the table confirmed, plus the moves still on their way.
import { canShift, fits, mayChoose, topOf } from "../engine/moves.js";
import { rulesNamed } from "../engine/rules.js";
/** @import { Refused, Request, Update, View, Welcome } from "../protocol.js" */

/** How long a pile's old top card still counts as what the player was aiming at. */
const MOMENT_MS = 500;

/** @typedef {Request extends infer R ? (R extends Request ? Omit<R, "n" | "seen"> : never) : never} Wish */

export class Game {
  /** @type {{request: Request, shown: boolean}[]} */
  pending = [];
  /** @type {{card: string, pile: number, at: number}[]} */
  #formerTops = [];
  #lastNumber;
  /** Under a handicap, the table holds back a play made before this. */
  restsUntil = 0;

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

  get isShared() {
    return this.setup.kind === "shared";
  }

  get stacks() {
    return this.view.sides[this.seat].stacks;
  }

  get isMyChoice() {
    return !this.isWatching && this.phase === "choose" && mayChoose(this.view, this.seat);
  }

  get isBetweenRounds() {
    return this.view.piles.every((pile) => pile.thickness === 0);
  }

  get isBeforeFirstSpit() {
    return this.view.round === 1 && this.isBetweenRounds;
  }

  get owesSpit() {
    return (
      !this.isWatching &&
      this.phase === "ready" &&
      !this.update.ready[this.seat] &&
      !this.awaits("ready")
    );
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
    const isEarly = request.type === "play" && now < this.restsUntil;
    const shown = !isEarly && isSureToLand(this.view, this.seat, request);
    this.pending.push({ request, shown });
    if (shown && request.type === "play") this.#rest(now);
    this.#recompute(now);
    return request;
  }

  /**
   * @param {Update} update
   * @param {number} now
   */
  confirm(update, now) {
    this.update = update;
    const accepted =
      update.accepted?.[0] === this.seat ? this.#settle(update.accepted[1]) : undefined;
    if (accepted?.request.type === "play" && !accepted.shown) this.#rest(now);
    this.#recompute(now);
  }

  /**
   * @param {Refused} refused
   * @param {number} now
   */
  refuse(refused, now) {
    const move = this.#settle(refused.n);
    if (move?.request.type === "play" && move.shown) this.restsUntil = 0;
    this.#recompute(now);
  }

  /**
   * The pile that `card` fitted until a moment ago.
   * @param {string} card
   * @param {number} now
   */
  justMissed(card, now) {
    return this.#formerTops.find(
      (top) => now - top.at <= MOMENT_MS && fits(this.view, card, top.card),
    )?.pile;
  }

  /** A shown move stays shown until its verdict, so that no card jumps back and then forward. @param {View} view */
  withShownMoves(view) {
    const shown = this.phase === "race" ? this.pending.filter((move) => move.shown) : [];
    return shown.reduce((before, { request }) => withMove(before, this.seat, request), view);
  }

  /** @param {number} now */
  #rest(now) {
    const { stronger, leastGapMs } = rulesNamed(this.setup.rules);
    if (stronger === this.seat) this.restsUntil = now + leastGapMs;
  }

  /** @param {number} number */
  #settle(number) {
    const settled = this.pending.find(({ request }) => request.n === number);
    this.pending = this.pending.filter((move) => move !== settled);
    return settled;
  }

  /** @param {number} now */
  #recompute(now) {
    const before = this.view;
    this.view = this.withShownMoves(this.update.view);
    before.piles.forEach(({ top }, pile) => {
      if (top && top !== this.view.piles[pile].top)
        this.#formerTops.unshift({ card: top, pile, at: now });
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
  if (request.type === "move") return canShift(view, seat, { from: request.stack, to: request.to });
  return (
    request.type === "play" &&
    request.pile !== null &&
    fits(view, request.card, view.piles[request.pile].top)
  );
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
