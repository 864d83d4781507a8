// The organiser's controls: the terms, and the buttons that steer the tournament.
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { HOUSE_RULES } from "../../engine/constants.js";
import { rulesNamed } from "../../engine/rules/house.js";
import { guard } from "../../guard.js";
import { reload } from "../../navigation/browser.js";
import { site } from "../../site.js";
import { say } from "../../words.js";
import { askIfSure, refusalInWords } from "./questions.js";
/** @import { Terms, TournamentId } from "../../protocol.js" */
/** @import { Feature } from "../../session/features.js" */
/** @import { Entry } from "./entry.js" */

const FEWEST_PLAYERS = 3;
const MORE_MINUTES = 5;
const MOST_MINUTES = 120;
const SWITCHES = /** @type {const} */ (["locked", "nicknames_only", "bots"]);

const manage = /** @type {HTMLDialogElement} */ (find("#manage"));
const minutesBox = /** @type {HTMLSelectElement} */ (find('[name="minutes"]'));
/** @param {string} name */
const inputs = (name) => /** @type {HTMLInputElement[]} */ (findAll(`[name="${name}"]`));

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
  onChange("locked", ({ checked }) => ({ locked: checked }));
  onChange("bots", ({ checked }) => ({ bots: checked }));
  const [onlyNicknames] = inputs("nicknames_only");
  onlyNicknames.addEventListener("change", () => {
    const act = () => change({ nicknames_only: true });
    if (!onlyNicknames.checked) return change({ nicknames_only: false });
    if (!entry.standings?.count) return act();
    onlyNicknames.checked = false;
    askIfSure("nicknames", {}, act);
  });

  onAction("start-tournament", () => {
    const { count = 0, terms } = entry.standings ?? {};
    const act = () => entry.order("start");
    if (count < FEWEST_PLAYERS) {
      act();
    } // its refusal says why not
    else askIfSure("start", { count }, act, terms?.format === "timed" ? "start_timed" : "start");
  });
  onAction("pause-tournament", () => entry.order("pause"));
  onAction("resume-tournament", () => entry.order("resume"));
  onAction("unlock", () => change({ locked: false }));
  /** @param {number} more */
  const addMinutes = (more) => {
    guard(find("#start-panel"));
    const minutes = Math.min(Number(entry.standings?.terms.minutes) + more, MOST_MINUTES);
    change({ minutes: Math.max(minutes, Number(entry.you?.desk?.least_minutes)) });
  };
  onAction("extend", () => addMinutes(MORE_MINUTES));
  onAction("shorten", () => addMinutes(-MORE_MINUTES));
  onAction("end-tournament", () => {
    manage.close();
    askIfSure("end", {}, () => entry.order("end"));
  });
  onAction("again", () =>
    askIfSure("again", {}, async () => {
      /** @type {TournamentId | null} */
      const next = await entry.order("again");
      if (next) reload(`${site.home}tournaments/${next.id}`);
    }),
  );
  find("#play-form").addEventListener("submit", async (event) => {
    event.preventDefault();
    if (await entry.join(String(entry.you?.code), inputs("own-name")[0].value)) manage.close();
  });
}

const drawOrganiser = whenChanged(
  (/** @type {Entry} */ { standings, you, refusal }) => [standings, you, refusal],
  ({ standings, you, row, refusal }) => {
    if (!standings) return;
    const { stage, terms, estimates, count, again } = standings;
    const [isTimed, isOn] = [terms.format === "timed", stage === "running" || stage === "paused"];
    const takesMore = stage === "lobby" || (isTimed && isOn);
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
      extended: isTimed && isOn && terms.minutes > Number(you?.desk?.least_minutes),
      "can enter": !row && !you?.is_removed && !terms.locked && takesMore,
      locked: terms.locked && takesMore,
      drawn: isOn && !isTimed,
      "no key": stage !== "over" && !you?.desk?.has_key,
    };
    for (const part of findAll("[data-organiser]")) {
      part.hidden = !(you?.is_organiser && applies[String(part.dataset.organiser)]);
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
  // A program may have set a time that the list lacks.
  const minutes = String(terms.minutes);
  if (![...minutesBox.options].some(({ value }) => value === minutes)) {
    minutesBox.add(new Option(minutes));
  }
  minutesBox.value = minutes;
  find("#play-form label").hidden = terms.nicknames_only;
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
