// One seat's picture of a game: the view that the table confirmed, plus the moves on their way.
import { lastLevel } from "../engine/coach/first-game.js";
import { fits } from "../engine/rules/cards.js";
import { canShift, mayChoose } from "../engine/rules/legal-moves.js";
import { isBetweenRounds, topOf, withRules } from "../engine/rules/view.js";
import { settings } from "../settings.js";
/** @import { View } from "../engine/rules/view.js" */
/** @import { Refused, Request, Setup, Update, Welcome } from "../protocol.js" */

/** How long a pile's old top card still counts as what the player was aiming at. */
const MOMENT_MS = 500;
const FORMER_TOPS_KEPT = 8;

/**
 * @template R
 * @typedef {R extends Request ? Omit<R, "n" | "seen"> : never} Unnumbered
 */
/** @typedef {Unnumbered<Request>} Intent A move as the player makes it, before it is numbered. */

export class Game {
  /**
   * The moves that await a verdict. One that is sure to land is shown at once.
   * @type {{request: Request, shown: boolean}[]}
   */
  pending = [];
  /** Under a least gap, the table holds back any play that is made before this time. */
  restsUntil = 0;
  /** @type {{card: string, pile: number, at: number}[]} */
  #formerTops = [];
  #lastNumber;

  /**
   * @param {Welcome} welcome
   * @param {Update} update
   * @param {number} now
   */
  constructor(welcome, update, now) {
    this.isWatching = welcome.seat === null;
    /** The seat that is drawn at the bottom. A spectator looks over seat 0's shoulder. */
    this.seat = welcome.seat ?? 0;
    this.setup = welcome.setup;
    this.rules = welcome.rules;
    this.traits = welcome.traits;
    this.#lastNumber = welcome.last_n;
    /** The table's latest word, which arrived at `updatedAt`. */
    this.update = update;
    this.updatedAt = now;
    /** The latest update's view, with the shown moves made. */
    this.view = withRules(update.view, this.rules);
  }

  get phase() {
    return this.update.phase;
  }

  /** The computer's level now. In a first game on auto level, it moves between rounds. */
  get level() {
    return lastLevel(this.setup);
  }

  /** Whether to ask the table to skip ahead. The daily deal does so for everyone. */
  get skipsAhead() {
    const { between_people, shared_screen, scripted, daily } = this.traits;
    if (between_people || shared_screen || scripted || this.view.rules.drill) return false;
    return daily || (settings.skipAhead && !settings.relaxed);
  }

  /** Whether the computer is being hurried now, because the player has no move. */
  get isSkipping() {
    return this.phase === "race" && this.update.stuck[this.seat] && this.skipsAhead;
  }

  /** This seat's stacks. */
  get stacks() {
    return this.view.sides[this.seat].stacks;
  }

  /** Whether this seat may take a pile now. */
  get isMyChoice() {
    return !this.isWatching && this.phase === "choose" && mayChoose(this.view, this.seat);
  }

  get isBetweenRounds() {
    return isBetweenRounds(this.view);
  }

  get isBeforeFirstSpit() {
    return this.view.round === 1 && this.isBetweenRounds;
  }

  /** Whether the table waits for this seat to tap its deck. */
  get owesSpit() {
    const isDue = !this.isWatching && this.phase === "ready";
    return isDue && !this.update.ready[this.seat] && !this.awaits("ready");
  }

  /** Whether the newest pending move is drawn ahead of its verdict. */
  get isLastMoveShown() {
    return this.pending.at(-1)?.shown ?? false;
  }

  /**
   * Whether a request of this type awaits its verdict.
   * @param {Request["type"]} type
   */
  awaits(type) {
    return this.pending.some(({ request }) => request.type === type);
  }

  /**
   * Whether a request to turn up this stack's card awaits its verdict.
   * @param {number} stack
   */
  isTurning(stack) {
    return this.pending.some(({ request }) => request.type === "turn" && request.stack === stack);
  }

  /**
   * Takes a move as pending, and returns the request to send for it.
   * @param {Intent} intent
   * @param {number} now
   * @returns {Request}
   */
  ask(intent, now) {
    const request = { ...intent, n: ++this.#lastNumber, seen: this.update.seq };
    const isEarly = request.type === "play" && now < this.restsUntil;
    const shown = !isEarly && isSureToLand(this.view, this.seat, request);
    this.pending.push({ request, shown });
    if (shown && request.type === "play") this.#rest(now);
    this.#recompute(now);
    return request;
  }

  /**
   * Takes an update from the table, and settles the move that it accepts.
   * @param {Update & {setup?: Setup}} update it has a setup when auto level has set a round's level
   * @param {number} now
   */
  confirm(update, now) {
    this.setup = update.setup ?? this.setup;
    this.update = update;
    this.updatedAt = now;
    const accepted =
      update.accepted?.[0] === this.seat ? this.#settle(update.accepted[1]) : undefined;
    if (accepted?.request.type === "play" && !accepted.shown) this.#rest(now);
    this.#recompute(now);
  }

  /**
   * Takes back a move that the table refused.
   * @param {Refused} refused
   * @param {number} now
   */
  refuse(refused, now) {
    const move = this.#settle(refused.n);
    if (move?.request.type === "play" && move.shown) this.restsUntil = 0;
    this.#recompute(now);
  }

  /**
   * The pile that `card` fitted until a moment ago, if any.
   * @param {string} card
   * @param {number} now
   */
  justMissed(card, now) {
    return this.#formerTops.find(
      (top) => now - top.at <= MOMENT_MS && fits(this.rules, card, top.card),
    )?.pile;
  }

  /**
   * Makes this seat's shown moves in `view`. A move stays shown until its verdict, so that no card
   * jumps back and then forward.
   * @param {View} view
   */
  withShownMoves(view) {
    const shown = this.phase === "race" ? this.pending.filter((move) => move.shown) : [];
    return shown.reduce((before, { request }) => withMove(before, this.seat, request), view);
  }

  /** @param {number} now */
  #rest(now) {
    const gap = this.rules.least_gap_ms[this.seat];
    if (gap) this.restsUntil = now + gap;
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
    this.view = this.withShownMoves(withRules(this.update.view, this.rules));
    before.piles.forEach(({ top }, pile) => {
      if (top && top !== this.view.piles[pile].top) {
        this.#formerTops.unshift({ card: top, pile, at: now });
      }
    });
    this.#formerTops.splice(FORMER_TOPS_KEPT);
  }
}

/**
 * Whether a move is legal as far as the page can see. It can still lose a race.
 * @param {View} view
 * @param {number} seat
 * @param {Request} request
 */
function isSureToLand(view, seat, request) {
  if (request.type === "move") return canShift(view, seat, { from: request.stack, to: request.to });
  if (request.type !== "play" || request.pile === null) return false;
  return fits(view.rules, request.card, view.piles[request.pile].top);
}

/**
 * A copy of `view` with the move made, or `view` itself if the card is no longer there.
 * @param {View} view
 * @param {number} seat
 * @param {Request} request
 * @returns {View}
 */
function withMove(view, seat, request) {
  if (request.type !== "play" && request.type !== "move") return view;
  if (topOf(view.sides[seat].stacks[request.stack]) !== request.card) return view;
  const stacks = view.sides[seat].stacks.map((stack) => ({ ...stack, up: [...stack.up] }));
  /** @type {Pick<View, "sides" | "piles">} */
  const { sides, piles } = { sides: [...view.sides], piles: [...view.piles] };
  sides[seat] = { ...sides[seat], stacks };
  stacks[request.stack].up.pop();
  if (request.type === "move") stacks[request.to].up.push(request.card);
  else if (request.pile !== null) {
    piles[request.pile] = { ...piles[request.pile], top: request.card };
  }
  return { ...view, sides, piles };
}
