// "New game" at a solo table: a fresh deal on the same terms.
import { findAll, onAction, whenChanged } from "../../dom.js";
import { startGame } from "../../session/actions.js";
import { isFacing, isShared } from "../../session/queries.js";
/** @import { State } from "../../session/state.js" */

/** From this many cards played, a game counts, and a new one means giving it up. */
const CARDS_THAT_COUNT = 5;

const buttons = findAll('[data-action="new-game"]');

/** @param {State} state */
function listen(state) {
  onAction("new-game", () => {
    const { session } = state.near;
    if (!isOffered(state) || !session.game || !session.ticket) return;
    const { kind, level, auto_level, rounds, rules } = session.game.setup;
    const wanted = {
      kind,
      level: auto_level ? /** @type {const} */ ("auto") : level,
      short: rounds !== null,
      rules,
      facing: isShared(state) ? isFacing(state) : undefined,
      sitters: state.device.tables.seatingAt(session.ticket.game)?.sitters,
    };
    const { game } = session.ticket;
    if (cardsPlayed(state, game) < CARDS_THAT_COUNT) return startGame(state, wanted, game);
    session.pause();
    state.changed({ wayOut: { goOn: () => startGame(state, wanted), dealsAgain: true } });
  });
}

/**
 * A game of one round, such as a daily deal or a challenge, is about its own cards.
 * @param {State} state
 */
function isOffered({ near: { session } }) {
  const { live, ticket } = session;
  return Boolean(
    ticket?.onDevice && live?.traits.kept && !live.traits.one_round && live.phase !== "over",
  );
}

/**
 * By the player, or by both on one screen.
 * @param {State} state
 * @param {string} game
 */
function cardsPlayed(state, game) {
  const actions = state.device.tables.wholeOf(game)?.record.actions ?? [];
  const plays = actions.filter(([, name]) => name === "play");
  return plays.filter(([, , seat]) => seat === 0 || isShared(state)).length;
}

const draw = whenChanged(
  (state) => [isOffered(state)],
  (state) => {
    for (const button of buttons) (button.closest("li") ?? button).hidden = !isOffered(state);
  },
);

export default { listen, draw };
