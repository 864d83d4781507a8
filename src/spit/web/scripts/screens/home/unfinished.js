// The unfinished solo games that the home screen offers: the latest at the top, and others below.
import { find, setAttribute, setText, whenChanged } from "../../dom.js";
import { KINDS } from "../../engine/constants.js";
import { sideOfLead } from "../../hud/lead.js";
import { resumeGame, startGame } from "../../session/actions.js";
import { presetNear } from "../../session/queries.js";
import { say } from "../../words.js";
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { State } from "../../session/state.js" */

/** @typedef {{face: string, detail: string, open: () => void}} Offer */

const pattern = /** @type {HTMLTemplateElement} */ (find("#offer")).content;
const others = find("#other-games");

const drawUnfinished = whenChanged(
  (state) => [JSON.stringify(offersOf(state))],
  (state) => {
    const [latest, ...rest] = offersOf(state).map(makeOffer);
    find("#start-panel").classList.toggle("has-game", Boolean(latest));
    find("#latest-game").replaceChildren(...(latest ? [latest] : []));
    others.hidden = rest.length === 0;
    setText(find("summary", others), say("start.other_games", { count: rest.length }));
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
      face: KINDS[game.setup.kind].shared_screen ? "person" : presetNear(game.setup.level),
      detail: describe(game),
      open: () => resumeGame(state, { game: game.id, key: null, onDevice: true }),
    }));
  const onServer = (overview?.tables ?? []).map(({ game, kind }) => {
    const { daily, shared_screen } = KINDS[kind];
    return {
      id: game,
      face: shared_screen ? "person" : "easy",
      detail: say(daily ? "start.daily" : shared_screen ? "start.together" : "start.computer"),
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
    isShared ? say("start.together") : say("level.numbered", { level: Math.round(setup.level) }),
    !isShared &&
      lead !== undefined &&
      say(`table.lead.${sideOfLead(lead)}`, { count: Math.abs(lead) }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Offer} offer */
function makeOffer({ face, detail, open }) {
  const button = find("button", document.importNode(pattern, true));
  find(".face", button).dataset.face = face;
  setAttribute(find("use", button), "href", `#face-${face}`);
  setText(find("small", button), detail);
  button.addEventListener("click", open);
  return button;
}

export default { draw: drawUnfinished };
