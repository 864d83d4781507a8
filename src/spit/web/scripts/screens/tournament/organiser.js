// The organiser's controls: the terms, the buttons that steer the tournament, and each player's.
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { HOUSE_RULES } from "../../engine/constants.js";
import { rulesNamed } from "../../engine/rules/house.js";
import { reload } from "../../navigation/browser.js";
import { site } from "../../site.js";
import { isolated, say } from "../../words.js";
import { askIfSure, refusalInWords } from "./questions.js";
import { nameIn } from "./roll.js";
/** @import { OrganiserLink, Row, Terms, TournamentId } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { Entry } from "./entry.js" */

const FEWEST_PLAYERS = 3;
const MORE_MINUTES = 5;
const MOST_MINUTES = 120;
const SWITCHES = /** @type {const} */ (["locked", "nicknames_only", "bots"]);

const [manage, playerSheet] = /** @type {HTMLDialogElement[]} */ ([
  find("#manage"),
  find("#player"),
]);
const newName = /** @type {HTMLInputElement} */ (find("#player-name"));
/** @param {string} name */
const inputs = (name) => /** @type {HTMLInputElement[]} */ (findAll(`[name="${name}"]`));
/**
 * The player whose sheet was opened last.
 * @type {Row | null}
 */
let chosen = null;

/** @param {Entry} entry */
function listenToOrganiser(entry) {
  /** @param {Partial<Terms>} terms */
  const change = (terms) => entry.order("terms", terms);
  /** @type {(name: string, terms: (input: HTMLInputElement) => object) => void} */
  const onChange = (name, terms) =>
    inputs(name).forEach((input) => input.addEventListener("change", () => change(terms(input))));
  onChange("format", ({ value }) => ({ format: value }));
  onChange("minutes", ({ value }) => ({ minutes: Number(value) }));
  onChange("title", ({ value }) => ({ name: value }));
  for (const name of ["game-length", "rule"]) onChange(name, chosenGame);
  for (const name of SWITCHES) onChange(name, ({ checked }) => ({ [name]: checked }));

  onAction("start-tournament", () => entry.order("start"));
  onAction("pause-tournament", () => entry.order("pause"));
  onAction("resume-tournament", () => entry.order("resume"));
  onAction("extend", () => {
    change({
      minutes: Math.min(Number(entry.standings?.terms.minutes) + MORE_MINUTES, MOST_MINUTES),
    });
  });
  onAction("end-tournament", () => {
    manage.close();
    askIfSure("end", {}, () => entry.order("end"));
  });
  onAction("again", async () => {
    /** @type {TournamentId | null} */
    const next = await entry.order("again");
    if (next) reload(`${site.home}tournaments/${next.id}`);
  });
  onAction("play-too", () => {
    manage.close();
    entry.join(String(entry.you?.code), "");
  });
  onAction("make-link", async () => {
    /** @type {OrganiserLink | null} */
    const made = await entry.order("link");
    /** @type {HTMLInputElement} */ (find("#organiser-link")).value = made?.link ?? "";
    find("#other-device").hidden = !made;
  });

  find("#player-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await entry.order("rename", { number: chosen?.number, name: newName.value })) {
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
}

/**
 * @param {Entry} entry
 * @param {Row} row
 */
export function openPlayer(entry, row) {
  [chosen, entry.refusal] = [row, null];
  newName.value = nameIn(row);
  setText(find("#player-problem"), "");
  find('[data-action="watch-player"]').hidden = !row.game;
  playerSheet.dataset.name = `player ${row.number}`;
  playerSheet.showModal();
}

const drawOrganiser = whenChanged(
  (/** @type {Entry} */ { standings, you, refusal }) => [
    standings,
    you?.is_organiser,
    you?.row?.doing,
    refusal,
  ],
  ({ standings, you, row, refusal, isProjector }) => {
    if (!standings) return;
    const { stage, terms, estimates, count, again } = standings;
    const [isTimed, isOn] = [terms.format === "timed", stage === "running" || stage === "paused"];
    /** @type {Record<string, boolean>} */
    const applies = {
      lobby: stage === "lobby",
      running: stage === "running",
      paused: stage === "paused",
      unfinished: stage !== "over",
      over: stage === "over" && !again,
      on: isOn,
      "timed lobby": isTimed && stage === "lobby",
      "timed on": isTimed && isOn && terms.minutes < MOST_MINUTES,
      "can enter": !row && (stage === "lobby" || (isTimed && isOn)),
    };
    for (const part of findAll("[data-organiser]")) {
      part.hidden = !(you?.is_organiser && !isProjector && applies[String(part.dataset.organiser)]);
    }
    setAttribute(
      find('[data-action="start-tournament"]'),
      "aria-disabled",
      String(count < FEWEST_PLAYERS),
    );
    for (const problem of findAll(".sheet .problem")) setText(problem, refusalInWords(refusal));
    for (const { format, minutes } of estimates) {
      setText(find(`#estimate-${format}`), say("start.minutes", { count: minutes }));
    }
    setText(find("#format-note"), say(`tournament.format.${terms.format}.text`));
    drawTerms(terms);
  },
);

/** @param {Terms} terms */
function drawTerms(terms) {
  const { in_rounds, house } = rulesNamed(terms.rules);
  const length = in_rounds ? String(terms.rounds) : "speed";
  for (const input of inputs("format")) input.checked = input.value === terms.format;
  for (const input of inputs("game-length")) input.checked = input.value === length;
  for (const input of inputs("rule")) {
    input.checked = house.includes(input.value);
    input.disabled = !in_rounds && !HOUSE_RULES[input.value].in_speed;
  }
  for (const name of SWITCHES) inputs(name)[0].checked = terms[name];
  inputs("minutes")[0].value = String(terms.minutes);
  const [title] = inputs("title");
  if (document.activeElement !== title) title.value = terms.name;
}

/** The length and the rules that the controls are set to. */
function chosenGame() {
  const length = inputs("game-length").find(({ checked }) => checked)?.value;
  const house = inputs("rule")
    .filter(({ checked, value }) => checked && (length !== "speed" || HOUSE_RULES[value].in_speed))
    .map(({ value }) => value);
  const rules = [length === "speed" ? "speed" : "spit", ...house].join("+");
  return { rules, rounds: length === "3" ? 3 : 1 };
}

/**
 * @param {Entry} entry
 * @returns {Feature}
 */
export default (entry) => ({
  listen: () => listenToOrganiser(entry),
  draw: () => drawOrganiser(entry),
});
