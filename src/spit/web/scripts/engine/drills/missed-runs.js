// Finding the plays of a game that cut a longer line short. It mirrors the `shorter_run` of
// spit/coach/runs.py, as spit/coach/habits.py picks among them.
import { longestRun } from "../bots/runs.js";
import { waitsOf } from "../coach/waits.js";
import {
  BURIED_CARD_WORTH,
  CLEARLY_BETTER,
  MISSED_RUNS_A_GAME,
  OPENED_CARD_WORTH,
} from "../constants.js";
import { viewOf } from "../rules/view.js";
import { layoutOf } from "./puzzle.js";
import { after, solve, worthOf } from "./solver.js";
/** @import { Wait } from "../coach/waits.js" */
/** @import { RecordValue } from "../records.js" */
/** @import { Play } from "../rules/actions.js" */
/** @import { Position } from "../rules/position.js" */
/** @import { Layout } from "./solver.js" */

/** @typedef {Layout & {about: string}} MissedRun `about` names the game and the action. */

/**
 * Seat 0's costliest. A puzzle is played by the classic rules, so other games have none.
 * @param {string} id
 * @param {RecordValue} record a legal one
 * @returns {MissedRun[]}
 */
export function missedRuns(id, record) {
  return waitsOf(record, 0)
    .filter(({ ending: { before } }) => before.rules.name === before.rules.game)
    .map((wait) => ({ ...wait.ending, lost: cardsLost(wait) }))
    .filter(({ lost }) => lost > 0)
    .sort((a, b) => b.lost - a.lost)
    .slice(0, MISSED_RUNS_A_GAME)
    .map(({ at, before }) => ({ ...layoutOf(before), about: `${id}/${at}` }));
}

/**
 * How many cards the play that ended a wait gave up. It must be a fault on the table that the
 * player first saw and on the one that they played to, since the opponent may have moved.
 * @param {Wait} wait
 */
function cardsLost({ sure, isCutShort, choices, first, ending: { action, before } }) {
  if (!sure || isCutShort || action.type !== "play") return 0;
  const plays = choices.filter((choice) => choice.type === "play");
  const done = plays.find(({ stack, pile }) => stack === action.stack && pile === action.pile);
  if (!done || shortfall(first.before, done, plays) <= 0) return 0;
  // Of equal plays, the one to name is the one that the card played made impossible.
  /** @param {Play} play */
  const nearness = ({ stack, pile }) =>
    2 * Number(pile === done.pile) + Number(stack === done.stack);
  return shortfall(
    before,
    done,
    plays.sort((a, b) => nearness(b) - nearness(a)),
  );
}

/**
 * How much longer the best play's run is, if it is clearly the better play. Giving up a card to
 * dig deep or to block is no fault.
 * @param {Position} position
 * @param {Play} done
 * @param {Play[]} plays of equal ones, the first is the best
 */
function shortfall(position, done, plays) {
  const prospects = prospectsOf(position, plays);
  const taken = prospects[plays.indexOf(done)];
  const best = prospects.reduce((one, other) => (other.worth > one.worth ? other : one));
  return best.worth - taken.worth < CLEARLY_BETTER ? 0 : best.run - taken.run;
}

/**
 * What each play leads to, counted from face-up cards alone.
 * @param {Position} position
 * @param {Play[]} plays
 */
function prospectsOf(position, plays) {
  const [{ rules }, layout] = [position, layoutOf(position)];
  const solution = solve(layout, rules) ?? new Map();
  const [mine, theirs] = viewOf(position, [0]).sides.map(({ stacks }) => stacks);
  const showing = theirs.map(({ up }) => up);
  return plays.map(({ stack, pile }) => {
    const { up, down } = mine[stack];
    const card = String(up.at(-1));
    const [later] = worthOf(solution, after(layout, { card, stack, pile, to: null }), rules);
    const [given, had] = [card, layout.tops[pile]].map((top) =>
      longestRun(showing, top, rules, Infinity),
    );
    const [run, digs] = [1 + later, up.length === 1 ? down : 0];
    return { run, worth: run - OPENED_CARD_WORTH * (given - had) + BURIED_CARD_WORTH * digs };
  });
}
