// The card backs and tables that stars earn: the dialog that picks them, and the next on the map.
import { find, findAll, setAttribute, setText } from "../../dom.js";
import { changeSettings, settings } from "../../settings.js";
import { say } from "../../words.js";

const looks = /** @type {HTMLInputElement[]} */ (findAll("[data-stars]"));

export function listenToLooks() {
  for (const look of looks) {
    look.addEventListener("change", () => changeSettings({ [look.name]: look.value }));
  }
}

/** @param {number} stars how many the player has */
export function drawLooks(stars) {
  /** @param {HTMLElement} look */
  const lacking = (look) => Number(look.dataset.stars) - stars;
  for (const look of looks) {
    look.checked = look.value === settings[look.name === "back" ? "back" : "felt"];
    look.disabled = lacking(look) > 0;
  }
  const [next] = looks.filter(({ disabled }) => disabled).sort((a, b) => lacking(a) - lacking(b));
  find("#unlock").hidden = !next;
  if (!next) return;
  for (const kind of ["back", "felt"]) {
    const name = kind === next.name ? next.value : null;
    setAttribute(find("#unlock .sample"), `data-${kind}-sample`, name);
  }
  setText(find("#unlock-name"), say(`ladder.new.${next.name}`));
  setText(find("#unlock-needs"), say("ladder.more_stars", { count: lacking(next) }));
}
