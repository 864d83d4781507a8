// The form for choosing the game, its house rules and a handicap.
import { find, findAll, setText } from "../dom.js";
import { whenChanged } from "../game/memo.js";
import { changeSettings, settings } from "../settings.js";
import { choiceNamed, nameOfChoice } from "./rules-name.js";

const FIRST_HANDICAP_CARDS = "4";

const form = /** @type {HTMLFormElement} */ (find("#house-form"));
/** A radio button for each named set of rules, and a last one for the player's own mix. */
const sets = /** @type {HTMLInputElement[]} */ (findAll('[name="set"]', form));
const own = sets[sets.length - 1];
const switches = /** @type {HTMLInputElement[]} */ (findAll('[name="rule"]', form));
const [game, stronger, extraCards, leastGap] = ["game", "stronger", "extra-cards", "least-gap"].map(
  (name) => /** @type {HTMLSelectElement} */ (find(`[name="${name}"]`, form)),
);

export function listenToRulesForm() {
  form.addEventListener("change", ({ target }) => {
    const set = sets.find((each) => each === target);
    if (set) return changeSettings({ rules: set === own ? settings.ownRules : set.value });
    // A handicap with no amount is not written in the name, so the choice of player would be lost.
    if (target === stronger && extraCards.value === "0" && leastGap.value === "0") {
      extraCards.value = FIRST_HANDICAP_CARDS;
    }
    const rules = readForm();
    changeSettings(namedSet(rules) ? { rules } : { rules, ownRules: rules });
  });
}

export const drawRulesForm = whenChanged(
  () => [settings],
  () => {
    const choice = choiceNamed(settings.rules);
    const set = namedSet(settings.rules) ?? own;
    set.checked = true;
    own.disabled = set !== own && Boolean(namedSet(settings.ownRules));
    setText(find("#chosen-rules"), set.dataset.name ?? "");
    form.dataset.game = game.value = choice.game;
    for (const rule of switches) {
      rule.checked = choice.house.includes(rule.value);
      rule.disabled = !worksIn(choice.game, rule);
    }
    stronger.value = String(choice.stronger ?? "");
    extraCards.value = String(choice.extraCards);
    leastGap.value = String(choice.leastGapMs);
    extraCards.disabled = leastGap.disabled = choice.stronger === null;
    find('[data-setting="short"]').toggleAttribute("disabled", choice.game === "speed");
  },
);

/**
 * The radio button of the named set that has these rules, if one has.
 * @param {string} rules
 */
function namedSet(rules) {
  return sets.find((set) => set !== own && set.value === rules);
}

/**
 * @param {string} gameName
 * @param {HTMLInputElement} rule
 */
function worksIn(gameName, rule) {
  return gameName === "spit" || !rule.hasAttribute("data-spit-only");
}

/** The name of the rules that the form's controls are set to. */
function readForm() {
  const on = switches.filter((rule) => rule.checked && worksIn(game.value, rule));
  return nameOfChoice({
    game: game.value === "speed" ? "speed" : "spit",
    house: on.map((rule) => rule.value),
    stronger: stronger.value ? Number(stronger.value) : null,
    extraCards: Number(extraCards.value),
    leastGapMs: Number(leastGap.value),
  });
}
