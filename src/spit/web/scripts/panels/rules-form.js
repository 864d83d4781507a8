// Choosing the game, its house rules and a handicap.
import { find, findAll, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { nameOfRules, rulesNamed } from "../engine/rules.js";

const form = /** @type {HTMLFormElement} */ (find("#house-form"));
const sets = /** @type {HTMLInputElement[]} */ (findAll('[name="set"]', form));
const switches = /** @type {HTMLInputElement[]} */ (findAll('[name="rule"]', form));
const own = sets[sets.length - 1];
const [game, stronger, extraCards, leastGap] = ["game", "stronger", "extra-cards", "least-gap"].map(
  (name) => /** @type {HTMLSelectElement} */ (find(`[name="${name}"]`, form)),
);

/** What a game against the computer or a friend is started with. */
export function chosenGame() {
  return { short: settings.short, rules: settings.rules };
}

export function offerHouseRules() {
  form.addEventListener("change", ({ target }) => {
    const set = sets.find((each) => each === target);
    if (set) return changeSettings({ rules: set === own ? settings.ownRules : set.value });
    // A handicap of nothing would read as none, and undo the choice just made.
    if (target === stronger && extraCards.value === "0" && leastGap.value === "0")
      extraCards.value = "4";
    const rules = readForm();
    changeSettings(namedSet(rules) ? { rules } : { rules, ownRules: rules });
  });
  followSettings(drawForm);
}

/** @param {string} rules */
function namedSet(rules) {
  return sets.find((set) => set !== own && set.value === rules);
}

/** @param {HTMLInputElement} rule */
function cannotWork(rule) {
  return game.value === "speed" && rule.hasAttribute("data-spit-only");
}

function readForm() {
  return nameOfRules({
    game: game.value === "speed" ? "speed" : "spit",
    house: switches.filter((rule) => rule.checked && !cannotWork(rule)).map((rule) => rule.value),
    stronger: stronger.value ? Number(stronger.value) : null,
    extraCards: Number(extraCards.value),
    leastGapMs: Number(leastGap.value),
  });
}

function drawForm() {
  const [rules, set] = [rulesNamed(settings.rules), namedSet(settings.rules) ?? own];
  set.checked = true;
  own.disabled = set !== own && Boolean(namedSet(settings.ownRules));
  setText(find("#chosen-rules"), set.dataset.name ?? "");
  form.dataset.game = game.value = rules.game;
  for (const rule of switches)
    Object.assign(rule, { checked: rules.house.includes(rule.value), disabled: cannotWork(rule) });
  stronger.value = String(rules.stronger ?? "");
  Object.assign(extraCards, { value: String(rules.extraCards), disabled: rules.stronger === null });
  Object.assign(leastGap, { value: String(rules.leastGapMs), disabled: rules.stronger === null });
  find('[data-setting="short"]').toggleAttribute("disabled", rules.game === "speed");
}
