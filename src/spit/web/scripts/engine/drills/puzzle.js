// A puzzle on the table. Each action is judged at once, and a wrong one is followed by the line.
import { longestRun } from "../bots/runs.js";
import { tops } from "../rules/position.js";
import { DrillGame, alone } from "./drill.js";
import { bestLine, worthOf } from "./solver.js";
import { eventOf, framesOf, inRace } from "./steps.js";
/** @import { Event, LineStep } from "../../protocol.js" */
/** @import { Action, Choose, Move, Play, Refusal } from "../rules/actions.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Rules } from "../rules/ruleset.js" */
/** @import { Puzzle } from "./puzzle-maker.js" */
/** @import { Layout } from "./solver.js" */

/**
 * @typedef {object} Task
 * @property {string} name
 * @property {number} target how many cards are to be shed, or 0 if one action answers it
 * @property {(action: Play | Move | Choose, after: Position) => boolean} allows
 * @property {(position: Position) => LineStep[]} lineFrom
 */

const LONGEST_RUN = 15;

export class PuzzleGame extends DrillGame {
  shed = 0;
  /**
   * Once it has ended: the steps that solved it, or those that should have come next.
   * @type {LineStep[]}
   */
  line = [];

  /**
   * @param {Position} position
   * @param {Task} task
   */
  constructor(position, task) {
    super(task.target ? "shedding" : "moment", position);
    this.task = task;
  }

  /**
   * @param {Action} action
   * @param {number} ms
   * @returns {Event[] | Refusal}
   */
  take(action, ms) {
    if (!("seat" in action)) return "wrong_phase";
    if (action.type === "turn" && this.task.target) return "nothing_to_turn";
    const before = this.position;
    const after = action.type === "choose" ? before : inRace(before, action);
    if (typeof after === "string") return after;
    this.position = after;
    const events = action.type === "choose" ? [] : [eventOf(action, before)];
    if (action.type === "turn") return events;
    if (this.task.allows(action, after)) {
      this.line.push(stepOf(action, before));
      this.shed += Number(action.type === "play");
      if (this.shed >= this.task.target) this.finish(true, "cards", ms);
    } else {
      this.line = this.task.lineFrom(before);
      this.aftermath = framesOf(before, this.line, 0);
      this.finish(false, "cards", ms);
    }
    return events;
  }
}

/**
 * The game in which as many cards are to be shed as can be.
 * @param {Puzzle} puzzle
 * @param {Rules} rules
 */
export function sheddingGame({ layout, solution }, rules) {
  const player = { stacks: layout.stacks.map((up) => ({ down: ["??"], up })), deck: [], draw: [] };
  const piles = layout.tops.map((top) => (top ? [top] : []));
  const [target] = worthOf(solution, layout, rules);
  const spare = layout.stacks.flat().length - target;
  return new PuzzleGame(alone(rules, player, piles), {
    name: "shed",
    target,
    allows(_, position) {
      const now = layoutOf(position);
      return now.stacks.flat().length - worthOf(solution, now, rules)[0] === spare;
    },
    lineFrom: (position) => bestLine(solution, layoutOf(position), rules),
  });
}

/**
 * The game in which one of the coach's moments is tried again, and one action answers it.
 * @param {Position} position
 * @param {string} kind
 * @param {LineStep[]} line
 */
export function momentGame(position, kind, line) {
  const { players, rules } = position;
  /** @param {string | null | undefined} card */
  const givenBy = (card) =>
    longestRun(
      players[1].stacks.map(({ up }) => up),
      card ?? null,
      rules,
      LONGEST_RUN,
    );
  /** @type {Record<string, Pick<Task, "name" | "allows">>} */
  const tasks = {
    missed_play: { name: "play", allows: (action) => action.type === "play" },
    unused_gap: {
      name: "uncover",
      allows: (action) =>
        action.type === "move" &&
        (action.stack === line[0].stack || players[0].stacks[action.stack].down.length > 0),
    },
    opened_run: {
      name: "block",
      allows: (action, after) =>
        action.type === "play" && givenBy(tops(after)[action.pile]) <= givenBy(line[0].card),
    },
    larger_pile: {
      name: "pile",
      allows: (action) => action.type === "choose" && action.pile === line[0].pile,
    },
  };
  const task = tasks[kind] ?? (line[0].to === null ? tasks.missed_play : tasks.unused_gap);
  return new PuzzleGame(position, { ...task, target: 0, lineFrom: () => line.slice(0, 1) });
}

/**
 * The cards that seat 0 has showing.
 * @param {Position} position
 * @returns {Layout}
 */
export function layoutOf(position) {
  return { stacks: position.players[0].stacks.map(({ up }) => up), tops: tops(position) };
}

/**
 * @param {Play | Move | Choose} action
 * @param {Position} before
 * @returns {LineStep}
 */
function stepOf(action, before) {
  const stack = "stack" in action ? action.stack : null;
  const card = stack === null ? null : String(before.players[0].stacks[stack].up.at(-1));
  return {
    card,
    stack,
    pile: "pile" in action ? action.pile : null,
    to: "to" in action ? action.to : null,
  };
}
