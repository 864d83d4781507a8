// Lists a game's house rules: on an invitation, before the first spit and in a pause. Any
// warning goes with them, such as that the game cannot be kept or is not rated.
import { find, findAll, make, whenChanged } from "../../dom.js";
import { showRemark } from "../../hud/remarks.js";
import { cannotBeKept } from "../../session/queries.js";
import { describeRules, describeRulesOf } from "../../speech/describe.js";
import { say } from "../../words.js";
/** @import { State } from "../../session/state.js" */

const INVITED_SEAT = 1;
/** Only friends' moves are held for longer than this. */
const LARGE_HOLD_MS = 150;
const HOLD_REMARK_MS = 4000;

/** @type {string | undefined} */
let warnedOfHoldIn;

const drawRulesSummary = whenChanged(
  (state) => [
    state.invitation,
    state.near.session.game,
    state.sitters,
    awaitsFirstSpit(state),
    cannotBeKept(state),
    String(cautionsOf(state)),
  ],
  (state) => {
    const { game } = state.near.session;
    const terms = game ? describeRulesOf(state, game) : [];
    if (cannotBeKept(state)) terms.push(say("device.cannot_keep"));
    terms.push(...cautionsOf(state).map((key) => say(key)));
    fill(find("#pause-panel .terms"), terms);
    // The lobby shows Speed as a length.
    const houseRules = (/** @type {string[]} */ all) =>
      all.filter((term) => term !== say("terms.speed"));
    if (game) for (const list of findAll("#invite-panel .terms")) fill(list, houseRules(terms));
    fill(find("#terms"), awaitsFirstSpit(state) ? terms : []);
    const offered = state.invitation?.rules;
    const invited = offered ? describeRules(offered, INVITED_SEAT) : [];
    for (const list of findAll("#accept-panel .terms")) fill(list, houseRules(invited));
  },
);

/**
 * Remarks on it, once a game, when the hold grows large after the game has begun.
 * @param {State} state
 */
function warnOfHold(state) {
  const [hold, game] = [holdOf(state), state.near.session.ticket?.game];
  if (!hold || game === warnedOfHoldIn) return;
  warnedOfHoldIn = game;
  if (!awaitsFirstSpit(state)) showRemark(say(hold), HOLD_REMARK_MS);
}

/**
 * The messages that say how this game between people differs from most.
 * @param {State} state
 */
function cautionsOf(state) {
  const { game, company } = state.near.session;
  const isUnrated = game?.traits.rated && company?.rated === false;
  return [isUnrated ? "online.unrated" : "", holdOf(state)].filter(Boolean);
}

/**
 * The message that says whose moves are held back for long, if anyone's are.
 * @param {State} state
 */
function holdOf({ near }) {
  const { game, company } = near.session;
  const held = company?.people.findIndex((each) => each && each.held_ms > LARGE_HOLD_MS) ?? -1;
  if (!game || game.isWatching || held < 0) return "";
  return held === game.seat ? "online.held.mine" : "online.held.theirs";
}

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
  list.closest(".lobby")?.classList.toggle("has-terms", !list.hidden);
  list.replaceChildren(...terms.map((term) => make("li", "", term)));
}

export default { draw: drawRulesSummary, respond: warnOfHold };
