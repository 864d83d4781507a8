// The form for choosing house rules and a handicap.
import { find, findAll, setText, whenChanged } from "../../dom.js";
import { changeSettings, settings } from "../../settings.js";
import { choiceNamed, nameOfChoice } from "./rules-name.js";

const FIRST_HANDICAP_CARDS = "4";

const form = /** @type {HTMLFormElement} */ (find("#house-form"));
/** A radio button for each named set of rules, and a last one for the player's own mix. */
const sets = /** @type {HTMLInputElement[]} */ (findAll('[name="set"]', form));
const own = sets[sets.length - 1];
const switches = /** @type {HTMLInputElement[]} */ (findAll('[name="rule"]', form));
const [stronger, extraCards, leastGap] = ["stronger", "extra-cards", "least-gap"].map(
  (name) => /** @type {HTMLSelectElement} */ (find(`[name="${name}"]`, form)),
);

function listenToRulesForm() {
  form.addEventListener("change", ({ target }) => {
    const set = sets.find((each) => each === target);
    if (set) {
      stronger.value = "";
      return changeSettings({ rules: set === own ? settings.ownRules : set.value });
    }
    if (target === stronger && extraCards.value === "0" && leastGap.value === "0") {
      extraCards.value = FIRST_HANDICAP_CARDS;
    }
    const rules = readForm();
    changeSettings(namedSet(rules) ? { rules } : { rules, ownRules: rules });
  });
}

const drawRulesForm = whenChanged(
  () => [settings],
  () => {
    const choice = choiceNamed(settings.rules);
    const set = namedSet(settings.rules) ?? own;
    set.checked = true;
    own.disabled = set !== own && Boolean(namedSet(settings.ownRules));
    find("#own-set").hidden = own.disabled;
    for (const name of findAll(".chosen-rules")) setText(name, set.dataset.name ?? "");
    form.dataset.game = settings.speed ? "speed" : "spit";
    for (const rule of switches) {
      rule.disabled = settings.speed && rule.hasAttribute("data-spit-only");
      rule.checked = choice.house.includes(rule.value) && !rule.disabled;
    }
    // A handicap with no amount is not in the name, and stays chosen while the player picks one.
    if (choice.stronger !== null) stronger.value = String(choice.stronger);
    extraCards.value = String(choice.extraCards);
    leastGap.value = String(choice.leastGapMs);
    extraCards.disabled = leastGap.disabled = stronger.value === "";
  },
);

/**
 * The radio button of the named set that has these rules, if one has.
 * @param {string} rules
 */
function namedSet(rules) {
  return sets.find((set) => set !== own && set.value === rules);
}

/** The name of the rules that the form's controls are set to. */
function readForm() {
  // A rule that Speed leaves out is kept for when Spit is played again.
  const { house } = choiceNamed(settings.rules);
  const on = switches.filter((rule) => (rule.disabled ? house.includes(rule.value) : rule.checked));
  return nameOfChoice({
    game: "spit",
    house: on.map((rule) => rule.value),
    stronger: stronger.value ? Number(stronger.value) : null,
    extraCards: Number(extraCards.value),
    leastGapMs: Number(leastGap.value),
  });
}

export default { listen: listenToRulesForm, draw: drawRulesForm };
