// The rules of this game in words, shown to both players before it starts.
import { find, findAll, make } from "../dom.js";
import { say } from "../words.js";
import { table } from "../board/places.js";
import { rulesNamed } from "../engine/rules.js";
import { session } from "../game/session.js";
/** @import { Game } from "../game/game.js" */

export function showTerms() {
  const invited = table.dataset.invitedRules;
  if (invited)
    fill(
      find("#accept-panel .terms"),
      describe(invited, (seat) => (seat === 1 ? "mine" : "theirs")),
    );
  session.follow(({ fresh, entered }) => {
    const { state } = session;
    if (state && !fresh && !entered) return;
    const terms = state ? termsOf(state) : [];
    for (const list of findAll(":is(#invite-panel, #pause-panel) .terms")) fill(list, terms);
    fill(find("#terms"), state?.phase === "ready" && state.isBeforeFirstSpit ? terms : []);
  });
}

/** Nothing, for the default rules. @param {Game} state */
export function termsOf({ setup, seat, isShared, isWatching }) {
  return describe(setup.rules, (stronger) =>
    isShared || isWatching ? "player" : stronger === seat ? "mine" : "theirs",
  );
}

/**
 * @param {string} name
 * @param {(seat: number) => "mine" | "theirs" | "player"} whose
 */
function describe(name, whose) {
  const { game, house, stronger, extraCards, leastGapMs } = rulesNamed(name);
  const terms = [...(game === "speed" ? [game] : []), ...house].map((rule) => say(`terms.${rule}`));
  if (stronger === null) return terms;
  const values = { count: extraCards, seconds: leastGapMs / 1000, player: stronger + 1 };
  if (extraCards) terms.push(say(`terms.cards_${whose(stronger)}`, values));
  if (leastGapMs) terms.push(say(`terms.gap_${whose(stronger)}`, values));
  return terms;
}

/**
 * @param {HTMLElement} list
 * @param {string[]} terms
 */
function fill(list, terms) {
  list.hidden = terms.length === 0;
  list.replaceChildren(...terms.map((term) => make("li", "", term)));
}
