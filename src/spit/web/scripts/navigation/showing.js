// What a page with a table is showing, as `route` takes it: its screen, and the dialogs over that.
import { findAll } from "../dom.js";
import { openInvitationCode } from "../session/queries.js";
/** @import { State } from "../session/state.js" */
/** @import { Name, Screen } from "./route.js" */

/**
 * The open dialogs and menus, in the order in which they were opened.
 * @type {HTMLElement[]}
 */
let open = [];

/**
 * @param {State} state
 * @param {"home" | "start"} first
 * @returns {Screen}
 */
export function screenOf(state, first) {
  const { game, ticket, isJoined, offerUntil } = state.near.session;
  const { search } = state;
  return {
    name: nameOf(state) ?? first,
    dialogs: open.map(nameOfDialog),
    ticket: (isJoined && ticket) || undefined,
    withPeople: game?.traits.between_people && !game.isWatching,
    fromReplay: game?.traits.starts_paused,
    fromInvitation: Boolean(game && state.invitation),
    search: search ? { id: search.id, whole: search.whole } : undefined,
    offerUntil,
  };
}

/** @param {() => void} changed is called when a dialog or a menu has opened or closed */
export function watchDialogs(changed) {
  new MutationObserver(() => {
    noteDialogs();
    changed();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
}

/**
 * Closes the dialogs that are not named, and opens those that are, as their buttons would.
 * @param {string[]} names
 */
export function showDialogs(names) {
  for (const each of [...open].reverse()) {
    if (names.includes(nameOfDialog(each))) continue;
    if (each instanceof HTMLDialogElement) each.close();
    else each.removeAttribute("open");
  }
  for (const name of names) {
    if (open.some((each) => nameOfDialog(each) === name)) continue;
    findAll(`[data-opens="${name}"], [data-action="${name}"]`)[0]?.click();
    noteDialogs();
  }
  noteDialogs();
}

export function noteDialogs() {
  const now = findAll("dialog[open], .menu[open]");
  open = [...new Set([...open, ...now])].filter((each) => now.includes(each));
}

/**
 * A dialog that is about one of many things says which, in `data-name`.
 * @param {HTMLElement} dialog
 */
function nameOfDialog({ dataset, id }) {
  return dataset.name ?? (id || "menu");
}

/**
 * @param {State} state
 * @returns {Name | null} null at the page's first screen
 */
function nameOf(state) {
  const { game, trouble } = state.near.session;
  if (!game) {
    if (trouble) return trouble === "connecting" ? trouble : "notice";
    return state.invitation ? "accept" : state.search ? "search" : null;
  }
  const { between_people, scripted, starts_paused, kept } = game.traits;
  if (game.isWatching) return "watch";
  if (game.view.rules.drill) return "drill";
  if (game.phase === "over") return "result";
  if (between_people) return openInvitationCode(state) ? "invitation" : "race";
  return scripted ? "tutorial" : starts_paused ? "position" : kept ? "solo" : "warm-up";
}
