// Lists a game's house rules: on an invitation, before the first spit and in a pause. The
// warning that a game cannot be kept goes with them.
import { find, findAll, make } from "../dom.js";
import { describeRules, describeRulesOf } from "../feedback/describe.js";
import { whenChanged } from "../game/memo.js";
import { say } from "../words.js";
import { cannotBeKept } from "./keeping.js";
/** @import { State } from "../game/state.js" */

const INVITED_SEAT = 1;

export const drawRulesSummary = whenChanged(
  (state) => [
    state.invitation,
    state.near.session.game,
    awaitsFirstSpit(state),
    cannotBeKept(state),
  ],
  (state) => {
    const { game } = state.near.session;
    const terms = game ? describeRulesOf(game) : [];
    if (cannotBeKept(state)) terms.push(say("device.cannot_keep"));
    for (const list of findAll(":is(#invite-panel, #pause-panel) .terms")) fill(list, terms);
    fill(find("#terms"), awaitsFirstSpit(state) ? terms : []);
    const offered = state.invitation?.rules;
    fill(find("#accept-panel .terms"), offered ? describeRules(offered, INVITED_SEAT) : []);
  },
);

/** @param {State} state */
function awaitsFirstSpit({ near }) {
  const { game } = near.session;
  return game?.phase === "ready" && game.isBeforeFirstSpit;
}

/**
 * @param {HTMLElement} list
 * @param {string[]} terms
 */
function fill(list, terms) {
  list.hidden = terms.length === 0;
  list.replaceChildren(...terms.map((term) => make("li", "", term)));
}
