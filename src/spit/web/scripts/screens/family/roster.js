// The family's own sheet: the tally, a field for one more name, and starting the tally again.
import { newId } from "../../device/new-game.js";
import { find, make, onAction, setText, whenChanged } from "../../dom.js";
import { say, written } from "../../words.js";
import { askTwice } from "./ask-twice.js";
import { MOST_PEOPLE, standings, withNewMember, withTallyReset } from "./family.js";
import { changeFamily, family } from "./kept.js";
import { acceptedName } from "./member.js";
import { handicapInWords, makeFace } from "./pieces.js";
/** @import { State } from "../../session/state.js" */
/** @import { Family, Member } from "./family.js" */

const form = find("#add-member");
const field = /** @type {HTMLInputElement} */ (find("input", form));
const withNames = /** @type {HTMLInputElement} */ (find("#with-names"));

/** @param {State} state */
function listen(state) {
  /** @param {(family: Family) => Family} change */
  function apply(change) {
    changeFamily(change);
    state.changed();
  }
  function add() {
    const name = acceptedName(field);
    if (!name) return false;
    field.value = "";
    apply((now) => withNewMember(now, newId(), name));
    return true;
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add();
    field.focus();
    form.scrollIntoView({ block: "nearest" });
  });
  // Done also takes a name that has been typed and not yet added.
  find('[data-action="family-done"]').addEventListener("click", (event) => {
    if (!form.hidden && field.value.trim() && !add()) event.preventDefault();
  });
  withNames.addEventListener("change", () => apply((now) => ({ ...now, isOn: withNames.checked })));
  askTwice(find("#reset-tally"));
  onAction("reset-tally", () => apply(withTallyReset));
}

const draw = whenChanged(
  () => [family],
  () => {
    const { people, isOn } = family;
    find("#members").replaceChildren(...standings(family).map(makeRow));
    form.hidden = people.length >= MOST_PEOPLE;
    setText(find("#family-hint"), say(people.length < 2 ? "family.begin" : "family.hint"));
    withNames.checked = isOn;
    find("#names-setting").hidden = people.length < 2;
    find("#reset-tally").hidden = !people.some(({ games }) => games);
  },
);

/** @param {Member} member */
function makeRow(member) {
  const { id, name, wins, games, takesTurns } = member;
  const notes = [!takesTurns && say("family.sits_out"), handicapInWords(member)];
  const about = make("small", "", notes.filter(Boolean).join(" · "));
  const tally = [make("b", "", written(wins)), " ", make("small", "", say("family.of", { games }))];
  const row = make(
    "button",
    takesTurns ? "row-button" : "row-button sits-out",
    makeFace(member),
    make("span", "", make("b", "", make("bdi", "", name)), " ", about),
    " ",
    make("strong", "", ...(games ? tally : [make("u", "", say("rename.change"))])),
  );
  row.dataset.opens = `member ${id}`;
  row.setAttribute("aria-haspopup", "dialog");
  return make("li", "", row);
}

export default { listen, draw };
