// The unfinished solo games that the home screen offers: the latest, and any others folded away.
import { find, setAttribute, setText, whenChanged } from "../../dom.js";
import { lastLevel } from "../../engine/coach/first-game.js";
import { KINDS } from "../../engine/constants.js";
import { sideOfLead } from "../../hud/lead.js";
import { showRival } from "../../rivals.js";
import { resumeGame, startGame } from "../../session/actions.js";
import { say } from "../../words.js";
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { State } from "../../session/state.js" */

/** @typedef {{level?: number, detail: string, open: () => void}} Offer */

const pattern = /** @type {HTMLTemplateElement} */ (find("#offer")).content;
const others = find("#other-games");

const drawUnfinished = whenChanged(
  (state) => [JSON.stringify(offersOf(state))],
  (state) => {
    const [latest, ...rest] = offersOf(state).map(makeOffer);
    find("#start-panel").classList.toggle("has-game", Boolean(latest));
    find("#latest-game").replaceChildren(...(latest ? [latest] : []));
    others.hidden = rest.length === 0;
    find(".unfinished").hidden = !latest;
    find(".unfinished").classList.toggle("has-others", rest.length > 0);
    const more = find("summary", others);
    setText(more, `+${rest.length}`);
    setAttribute(more, "aria-label", `+${say("start.other_games", { count: rest.length })}`);
    find("div", others).replaceChildren(...rest);
  },
);

/**
 * @param {State} state
 * @returns {(Offer & {id: string})[]}
 */
function offersOf(state) {
  const { unfinished, overview } = state.device;
  if (state.near.session.game) return [];
  const onDevice = unfinished
    .filter(({ actions }) => actions > 0)
    .map((game) => ({
      id: game.id,
      level: KINDS[game.setup.kind].shared_screen ? undefined : lastLevel(game.setup),
      detail: describe(game),
      open: () => resumeGame(state, { game: game.id, key: null, onDevice: true }),
    }));
  const onServer = (overview?.tables ?? []).map(({ game, kind }) => {
    const { daily, shared_screen } = KINDS[kind];
    return {
      id: game,
      detail: say(daily ? "start.daily" : shared_screen ? "seating.one_screen" : "start.computer"),
      // The server knows whether a daily deal is still today's.
      open: () => (daily ? startGame(state, { kind }) : resumeGame(state, { game, key: null })),
    };
  });
  return [...onServer, ...onDevice];
}

/** @param {SavedGame} game */
function describe({ setup, lead }) {
  const isShared = KINDS[setup.kind].shared_screen;
  const parts = [
    setup.rules.startsWith("speed") && say("table.speed"),
    isShared
      ? say("seating.one_screen")
      : say("level.numbered", { level: Math.round(lastLevel(setup)) }),
    !isShared &&
      lead !== undefined &&
      say(`table.lead.${sideOfLead(lead)}`, { count: Math.abs(lead) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Offer} offer */
function makeOffer({ level, detail, open }) {
  const button = find("button", document.importNode(pattern, true));
  if (level) showRival(find(".face", button), level);
  setText(find("small", button), detail);
  button.addEventListener("click", open);
  return button;
}

export default { draw: drawUnfinished };
