// How puzzles follow each other: at leisure, in a rush, or as one moment of a game.
import { newId } from "../../device/new-game.js";
import { FRAME_MS } from "../../engine/drills/drill.js";
import { LEVELS } from "../../engine/drills/puzzle-maker.js";
import { layoutOf, momentGame, sheddingGame } from "../../engine/drills/puzzle.js";
import { readValue, replay } from "../../engine/records.js";
import { rulesNamed } from "../../engine/rules/house.js";
import { order, preparePuzzle, takePuzzle } from "./puzzle-supply.js";
/** @import { MissedRun } from "../../engine/drills/missed-runs.js" */
/** @import { Puzzle, Theme } from "../../engine/drills/puzzle-maker.js" */
/** @import { PuzzleGame } from "../../engine/drills/puzzle.js" */
/** @import { Layout } from "../../engine/drills/solver.js" */
/** @import { Retry } from "../../navigation/positions.js" */
/** @import { Result } from "../../protocol.js" */
/** @import { Progress } from "./progress.js" */

/** @typedef {Pick<Rush, "id" | "solved" | "tried" | "spentMs" | "best">} RushNote */

export const RUSH_MS = 180_000;

const RULES = rulesNamed("spit");
/** A level has this many steps. A puzzle solved is one step up, and one failed is two down. */
const STEPS_A_LEVEL = 2;
const STEPS_DOWN = 2;
const HIGHEST_STEP = LEVELS.length * STEPS_A_LEVEL - 1;
/** Among mixed puzzles, one in so many is a missed run of the player's own, while there are any. */
const OWN_EVERY = 3;
const RUSH_PUZZLES_A_LEVEL = 3;
/** @type {Theme[]} */
const MIXED = ["any", "both", "wrap", "any", "merge"];
/** The first puzzles of a mix have no theme. */
const FIRST_LEVEL_WITH_THEMES = 3;

/** Puzzles with no clock, which follow the player's level. */
export class AtLeisure {
  #progress;
  #theme;
  #missed;
  /** @type {string | null} */
  about = null;

  /**
   * @param {Progress} progress
   * @param {Theme | "own"} theme
   * @param {() => MissedRun[]} missed
   */
  constructor(progress, theme, missed) {
    this.#progress = progress;
    this.#theme = theme;
    this.#missed = missed;
  }

  async next() {
    await this.#progress.isKnown;
    const { tries } = this.#progress.of("puzzle");
    const wantsOwn =
      this.#theme === "own" || (this.#theme === "any" && tries % OWN_EVERY === OWN_EVERY - 1);
    const own = wantsOwn ? unsolved(this.#progress, this.#missed())[0] : undefined;
    const step = stepOf(this.#progress);
    this.about = own?.about ?? null;
    const puzzle = own
      ? order({ layout: own, rules: "spit" })
      : takePuzzle(...this.#kindAt(step, tries));
    preparePuzzle(...this.#kindAt(own ? step : step + 1, tries + 1));
    return gameOf(await puzzle);
  }

  /**
   * @param {Result} result
   * @param {string} id
   */
  judged({ winner }, id) {
    const change = this.about ? 0 : winner === 0 ? 1 : -STEPS_DOWN;
    const step = Math.min(Math.max(stepOf(this.#progress) + change, 0), HIGHEST_STEP);
    const score = Number(winner === 0);
    this.#progress.add({ id, kind: "puzzle", score, step, about: this.about });
    preparePuzzle(...this.#kindAt(step, this.#progress.of("puzzle").tries));
  }

  /**
   * @param {number} step
   * @param {number} tries
   * @returns {[number, Theme]}
   */
  #kindAt(step, tries) {
    const [level, theme] = [levelAt(step), this.#theme];
    return [level, theme === "any" || theme === "own" ? mixedTheme(level, tries) : theme];
  }
}

/** As many as can be solved in three minutes. A wrong answer costs the time of its line. */
export class Rush {
  id = newId();
  solved = 0;
  tried = 0;
  /** The time that the earlier puzzles took. */
  spentMs = 0;
  /** The best score before this rush. */
  best;
  #progress;

  /**
   * @param {Progress} progress
   * @param {RushNote} [earlier] where to take it up
   */
  constructor(progress, earlier) {
    this.#progress = progress;
    this.best = progress.of("rush").best;
    Object.assign(this, earlier);
  }

  /** @returns {RushNote} */
  get note() {
    const { id, solved, tried, spentMs, best } = this;
    return { id, solved, tried, spentMs, best };
  }

  get #result() {
    return { id: this.id, kind: /** @type {const} */ ("rush"), score: this.solved };
  }

  get isOver() {
    return this.spentMs >= RUSH_MS;
  }

  async next() {
    const puzzle = takePuzzle(...this.#kindAt(this.solved, this.tried));
    for (const more of [1, 0]) preparePuzzle(...this.#kindAt(this.solved + more, this.tried + 1));
    return gameOf(await puzzle);
  }

  /**
   * @param {Result} result
   * @param {PuzzleGame} game
   * @returns {number} how long the verdict is to be shown
   */
  judged({ winner, reason, ms }, game) {
    const lineMs = winner === 0 ? 0 : (game.aftermath.length + 1) * FRAME_MS;
    if (this.isOver) return 0;
    this.spentMs = reason === "cards" ? this.spentMs + ms + lineMs : RUSH_MS;
    this.solved += Number(reason === "cards" && winner === 0);
    this.tried += Number(reason === "cards");
    if (!this.isOver) this.#progress.keepOpenRush(this.#result);
    else if (this.tried) this.#progress.closeRush(this.#result);
    return lineMs || FRAME_MS;
  }

  /** Ends it early and counts its score, if a puzzle has been tried. */
  stop() {
    if (this.isOver || !this.tried) return;
    this.spentMs = RUSH_MS;
    this.#progress.closeRush(this.#result);
  }

  /** Ends it at the score with which another tab has counted it, if one has. */
  stopIfCounted() {
    const counted = this.#progress.counted(this.#result);
    if (!counted) return;
    this.tried += counted.score - this.solved;
    [this.solved, this.spentMs] = [counted.score, RUSH_MS];
  }

  /**
   * @param {number} solved
   * @param {number} tried
   * @returns {[number, Theme]}
   */
  #kindAt(solved, tried) {
    const level = Math.min(1 + Math.floor(solved / RUSH_PUZZLES_A_LEVEL), LEVELS.length);
    return [level, mixedTheme(level, tried)];
  }
}

/** One of the coach's moments, tried again. It counts for nothing. */
export class Moment {
  #retry;

  /** @param {Retry} retry */
  constructor(retry) {
    this.#retry = retry;
  }

  /** Throws a `RecordError` if the link is damaged. */
  async next() {
    const { record, kind, line } = this.#retry;
    const { position } = replay(readValue(record).opening, []);
    const rules = { ...position.rules, least_gap_ms: RULES.least_gap_ms };
    if (kind !== "shorter_run") return momentGame({ ...position, rules }, kind, line);
    const puzzle = await order({ layout: layoutOf(position), rules: rules.name });
    return gameOf(puzzle, { ...rules, in_hand: false });
  }
}

/**
 * A puzzle that was dealt before, at leisure or in a rush.
 * @param {Layout} layout
 */
export async function puzzleOf(layout) {
  return gameOf(await order({ layout, rules: "spit" }));
}

/** @param {Progress} progress */
export function levelOf(progress) {
  return levelAt(stepOf(progress));
}

/**
 * The missed runs that the player has yet to solve. One that they have failed goes to the back.
 * @param {Progress} progress
 * @param {MissedRun[]} missed
 */
export function unsolved(progress, missed) {
  const { recent } = progress.of("puzzle");
  /** @param {MissedRun} run */
  const lastTry = (run) => recent.findLastIndex(({ about }) => about === run.about);
  return missed
    .filter((run) => !recent[lastTry(run)]?.score)
    .sort((a, b) => lastTry(a) - lastTry(b));
}

/**
 * The step that the latest results lead to. Each names the step that its own device went to, and
 * that device may have been behind. So a right answer can only raise the step, and a wrong one
 * lowers it by no more than it would here.
 * @param {Progress} progress
 */
function stepOf(progress) {
  const { recent } = progress.of("puzzle");
  return recent.reduce((before, { score, step, about }) => {
    if (about) return before;
    const theirs = step ?? 0;
    return score
      ? Math.max(theirs, before)
      : Math.min(Math.max(theirs, before - STEPS_DOWN), before);
  }, recent[0]?.step ?? 0);
}

/** @param {number} step */
function levelAt(step) {
  return 1 + Math.floor(Math.min(step, HIGHEST_STEP) / STEPS_A_LEVEL);
}

/**
 * @param {number} level
 * @param {number} tries
 * @returns {Theme}
 */
function mixedTheme(level, tries) {
  return level < FIRST_LEVEL_WITH_THEMES ? "any" : MIXED[tries % MIXED.length];
}

/** @param {Puzzle | null} puzzle */
function gameOf(puzzle, rules = RULES) {
  return puzzle && sheddingGame(puzzle, rules);
}
