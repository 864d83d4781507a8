// The family as this device keeps it. It is never sent anywhere, and every tab has the same one.
import { onTabNews } from "../../device/tabs.js";
import { remembered } from "../../remembered.js";
import { familyFrom } from "./family.js";
/** @import { State } from "../../session/state.js" */
/** @import { Family } from "./family.js" */

/** @type {ReturnType<typeof remembered<Family>>} */
const stored = remembered("spit.family");
/** What the storage held at the last look. If it is full or blocked, the family is ahead of it. */
let lastSeen = JSON.stringify(stored.read());

/** A change replaces the whole object. */
export let family = familyFrom(stored.read());

/** @param {(family: Family) => Family} change */
export function changeFamily(change) {
  catchUp();
  const changed = change(family);
  if (changed === family) return;
  stored.write((family = changed));
  lastSeen = JSON.stringify(stored.read());
}

/** Takes up what another tab has stored, and says whether there was anything. */
function catchUp() {
  const found = stored.read();
  if (JSON.stringify(found) === lastSeen) return false;
  [lastSeen, family] = [JSON.stringify(found), familyFrom(found)];
  return true;
}

/** @param {State} state */
function listen(state) {
  for (const type of ["storage", "pageshow"]) {
    addEventListener(type, () => catchUp() && state.changed());
  }
  onTabNews(({ type }) => {
    if (type !== "cleared") return;
    family = familyFrom(null);
    state.changed();
  });
}

export default { listen };
