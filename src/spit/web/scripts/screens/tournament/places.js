// What the organiser does about one player: renaming, removing, putting back, and handing their
// place to a browser that asks for it.
import { find, make, onAction, setText, whenChanged } from "../../dom.js";
import { isolated, say, written } from "../../words.js";
import { askIfSure } from "./questions.js";
import { makeFace, nameIn } from "./roll.js";
/** @import { Named, Row } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { Entry } from "./entry.js" */

/** Whoever has lost their place is most likely one of these. */
const LIKELY = ["away", "missing", "left"];

const [playerSheet, placesSheet] = /** @type {HTMLDialogElement[]} */ ([
  find("#player"),
  find("#places"),
]);
const newName = /** @type {HTMLInputElement} */ (find("#player-name"));
/**
 * The player whose sheet was opened last.
 * @type {Row | null}
 */
let chosen = null;
/** The tag of the browser for which the places are listed. */
let tag = 0;

/** @param {Entry} entry */
function listenToPlaces(entry) {
  find("#player-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const isSame = newName.value === nameIn(chosen ?? undefined);
    if (isSame || (await entry.order("rename", { number: chosen?.number, name: newName.value }))) {
      playerSheet.close();
    }
  });
  onAction("watch-player", () => {
    playerSheet.close();
    if (chosen?.game) entry.watch(chosen.game);
  });
  onAction("remove-player", () => {
    const [name, number] = [isolated(nameIn(chosen ?? undefined)), chosen?.number];
    playerSheet.close();
    askIfSure("remove", { name }, () => entry.order("remove", { number }));
  });
  const removed = find("#removed");
  removed.addEventListener("toggle", () => removed.scrollIntoView({ block: "nearest" }));
  onAction("turn-away", () => {
    placesSheet.close();
    entry.order("hand-over", { tag });
  });
}

/** @param {Row} row */
export function openPlayer(row) {
  chosen = row;
  newName.value = nameIn(row);
  find('[data-action="watch-player"]').hidden = !row.game;
  playerSheet.dataset.name = `player ${row.number}`;
  playerSheet.showModal();
}

/**
 * @param {Entry} entry
 * @param {Named} asker
 */
function openPlaces(entry, asker) {
  tag = asker.number;
  const rows = entry.standings?.players.filter(({ name }) => name !== null) ?? [];
  const rank = (/** @type {Row} */ { doing }) => Number(!LIKELY.includes(doing));
  const items = rows
    .sort((one, other) => rank(one) - rank(other))
    .map((row) => {
      const doing = LIKELY.includes(row.doing) ? [say(`tournament.doing.${row.doing}`)] : [];
      const note = [...doing, say("tournament.points", { count: row.points })].join(" · ");
      return makeChoice(row, nameIn(row), note, "", () => {
        placesSheet.close();
        askIfSure(
          "hand_over",
          { name: isolated(nameIn(row)), tag },
          () => entry.order("hand-over", { tag, number: row.number }),
          wouldReopen(entry) ? "reopens" : "hand_over",
        );
      });
    });
  setText(find("#places-note"), say("places.text", { tag }));
  find("#places ul").replaceChildren(...items);
  placesSheet.dataset.name = `asker ${tag}`;
  placesSheet.showModal();
}

/**
 * @param {Entry} entry
 * @param {Named} removed
 */
function putBack(entry, { name, number }) {
  const act = () => entry.order("put-back", { number });
  if (wouldReopen(entry)) askIfSure("put_back", { name: isolated(name) }, act, "reopens");
  else act();
}

/**
 * Whether a finished tournament goes on, if someone comes back who has games to make up.
 * @param {Entry} entry
 */
function wouldReopen({ standings, you }) {
  const hasFixtures = standings?.terms.format !== "timed";
  return standings?.stage === "over" && hasFixtures && !you?.desk?.is_cut_short;
}

/**
 * @param {{face: string}} who
 * @param {string} name
 * @param {string} note
 * @param {string} deed what a tap does, in words
 * @param {() => void} act
 */
function makeChoice(who, name, note, deed, act) {
  const words = make("span", "whose", make("bdi", "", name), make("small", "", note));
  const button = make("button", "", makeFace(who), words, make("span", "deed", deed));
  button.addEventListener("click", act);
  return make("li", "", button);
}

const drawPlaces = whenChanged(
  (/** @type {Entry} */ { you }) => [JSON.stringify(you?.desk), you?.code],
  (entry) => {
    // One that has given up its code stays as it is.
    const { askers = [], removed = [] } = (entry.you?.code && entry.you.desk) || {};
    const asking = askers.map((asker) => {
      const name = say("places.asker", { tag: written(asker.number) });
      const open = () => openPlaces(entry, asker);
      const item = makeChoice(asker, name, say("places.asks"), say("places.choose"), open);
      find("button", item).dataset.opens = `asker ${asker.number}`;
      return item;
    });
    const gone = removed.map((each) =>
      makeChoice(each, each.name, "", say("tournament.put_back"), () => putBack(entry, each)),
    );
    find("#askers").replaceChildren(...asking);
    find("#removed").hidden = gone.length === 0;
    setText(find("#removed summary"), say("places.removed", { count: gone.length }));
    find("#removed ul").replaceChildren(...gone);
  },
);

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: () => listenToPlaces(entry),
  draw: () => drawPlaces(entry),
});
