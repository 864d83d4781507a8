// The family at the table: who has each seat, counting their games, and the tally on the result.
import { find, make, whenChanged } from "../../dom.js";
import { isFacing, nameOf } from "../../session/queries.js";
import { isolated, say, written } from "../../words.js";
import { memberOf, nextPair, rulesFor, standings, withResult } from "./family.js";
import { changeFamily, family } from "./kept.js";
import { startTogether } from "./next-game.js";
import { makeFace, oddsInWords } from "./pieces.js";
/** @import { Game } from "../../session/game.js" */
/** @import { News, State } from "../../session/state.js" */
/** @import { Finished } from "./family.js" */

const panel = find("#over-panel");
const [tally, changeButton] = [find("#family-tally"), find('[data-action="change-next"]')];

function listen() {
  changeButton.addEventListener("click", () => find('[data-opens="seating"]').click());
}

/**
 * The ids of the two at the game on the table, if it is the family's.
 * @param {State} state
 */
function sitterIds({ near: { session }, device }) {
  return session.game ? device.tables.seatingAt(String(session.ticket?.game))?.sitters : undefined;
}

const followSitters = whenChanged(
  (state) => [sitterIds(state), family],
  (state) => (state.sitters = sitterIds(state)?.map((id) => memberOf(family, id)) ?? []),
);

/**
 * @param {State} state
 * @param {News} news
 */
function follow(state, { fromDevice }) {
  const { games } = state.device;
  for (const game of [...(fromDevice ? finishedOnDevice(state) : []), ...finishedHere(state)]) {
    if (family.counted.includes(game.id)) continue;
    const held = games.map(({ id }) => id);
    changeFamily((now) => withResult(now, game, held));
  }
  followSitters(state);
}

/**
 * @param {State} state
 * @returns {Finished[]}
 */
function finishedHere(state) {
  const [{ game, ticket }, sitters] = [state.near.session, sitterIds(state)];
  const result = game?.update.result;
  const wasBegun = result && (result.ms > 0 || result.reason === "cards");
  return wasBegun && ticket && sitters ? [{ id: ticket.game, sitters, winner: result.winner }] : [];
}

/**
 * A game can end with no result shown, as when it is given up for a new one.
 * @param {State} state
 * @returns {Finished[]}
 */
function finishedOnDevice({ device }) {
  return device.games.flatMap(({ id, sitters, ending }) =>
    sitters && ending ? [{ id, sitters, winner: ending.won ? 0 : 1 }] : [],
  );
}

/**
 * The result's main button after a game on one screen.
 * @param {State} state
 * @param {Game} game
 */
export function nextTurn(state, { setup: { rules, rounds } }) {
  const [pair, before] = [nextPair(family), sitterIds(state)];
  // The handicap of two who had names is theirs, and does not stay with the seats.
  const terms = { rules: before ? rulesFor(rules, null) : rules, short: rounds !== null };
  const press = () => startTogether(state, { ...terms, facing: isFacing(state) });
  if (!pair) return { label: say("over.again"), press };
  const newcomers = pair.filter(({ id }) => !before?.includes(id));
  const names = newcomers.map(({ name }) => isolated(name)).join(", ");
  const label = names ? say("family.next", { names }) : say("over.again");
  return { label, press, member: newcomers[0], note: oddsInWords(pair) };
}

const drawTally = whenChanged(
  (state) => [state.sitters, state.near.session.game?.update.result?.winner],
  (state) => {
    tally.hidden = changeButton.hidden = !state.sitters.some(Boolean);
    panel.classList.toggle("of-family", !tally.hidden);
    const name = nameOf(state, state.near.session.game?.update.result?.winner ?? 0);
    panel.style.setProperty("--letters", String(say("over.winner", { name }).length));
    const shown = standings(family).filter(({ takesTurns, games }) => takesTurns || games);
    const items = shown.map((member) =>
      make(
        "li",
        "",
        makeFace(member),
        make("bdi", "", member.name),
        " ",
        make("b", "", written(member.wins)),
      ),
    );
    tally.replaceChildren(...items);
  },
);

export default { listen, follow, draw: drawTally };
