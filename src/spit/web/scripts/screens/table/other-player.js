// What a player can do about their opponent: ask to be friends, block, and report.
import { find, findAll, make, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { guard } from "../../guard.js";
import { ask } from "../../http.js";
import { showFace } from "../../hud/nameplates.js";
import { showDialogs } from "../../navigation/showing.js";
import { nameOf } from "../../session/queries.js";
import { isolated, say } from "../../words.js";
/** @import { Company } from "../../protocol.js" */
/** @import { News, State } from "../../session/state.js" */

/** The message for each refusal. Any other means that the request did not get through. */
const PROBLEMS = /** @type {Record<string, string>} */ ({
  friends_full: "refusal.friends_full",
  barred: "notice.barred",
  too_fast: "other.too_fast",
  no_such_friend: "other.gone",
  no_such_game: "other.gone",
});

const sheet = /** @type {HTMLDialogElement} */ (find("#other-player"));
const form = /** @type {HTMLFormElement} */ (find("#other-report"));
const answer = find("#other-answer");
const reportButton = find('[data-action="report-player"]');
const onResult = find("#over-bond");
const menuItem = /** @type {HTMLElement} */ (find('[data-action="about-opponent"]').parentElement);
/** The buttons that lie over the opponent's nameplate, and over their face on a result. */
const openers = findAll('[data-side="theirs"] .who, #score-theirs > div').map((place) => {
  const button = make("button", "about-opponent");
  Object.assign(button, { type: "button", hidden: true }).dataset.action = "about-opponent";
  return place.appendChild(button);
});

/**
 * @typedef {object} Meeting What is between the two players of one game.
 * @property {string} game
 * @property {Company["bond"]} bond
 * @property {boolean} wereFriends when the page first heard of the game
 * @property {boolean} [isReported]
 * @property {string} [problem] why the last order failed
 */

/** @type {Meeting | null} the one at the table */
let meeting = null;
/** @type {Meeting | null} the sheet's, from which a tournament may have moved on */
let shown = null;
let isAsking = false;

/** @param {State} state */
function listen(state) {
  onAction("about-opponent", () => openSheet(state));
  onAction("add-friend", () => order(state, "add"));
  onAction("block", () => order(state, shown?.bond === "blocked" ? "unblock" : "block"));
  onAction("report-player", () => {
    showForm(true);
    find("input", form).focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (shown) report(shown);
  });
}

/** @param {State} state */
function openSheet(state) {
  const { game } = state.near.session;
  if (!game || !meeting) return;
  shown = meeting;
  shown.problem = undefined;
  setText(find("bdi", sheet), nameOf(state, 1 - game.seat));
  showFace(find(".face", sheet), state, 1 - game.seat);
  form.reset();
  showForm(false);
  drawSheet();
  showDialogs([]);
  sheet.showModal();
  guard(sheet);
}

/** @param {boolean} isShown */
function showForm(isShown) {
  form.hidden = !isShown;
  find("#other-orders").hidden = isShown;
}

/**
 * Sends one request at a time, and notes why it failed if it did.
 * @param {Meeting} about
 * @param {string} path
 * @param {object} content
 */
async function send(about, path, content) {
  isAsking = true;
  const body = JSON.stringify({ game: about.game, ...content });
  const reply = await ask(path, { method: "POST", body });
  isAsking = false;
  about.problem = "code" in reply ? say(PROBLEMS[reply.code] ?? "other.failed") : undefined;
  return "answer" in reply ? reply.answer : null;
}

/**
 * @param {State} state
 * @param {"add" | "block" | "unblock"} order
 */
async function order(state, order) {
  const about = sheet.open ? shown : meeting;
  if (!about || isAsking) return;
  const given = await send(about, "/api/friends", { order });
  if (given) about.bond = given.bond;
  // The second half of a double tap must not undo a block, or press another button.
  if (sheet.open) guard(sheet);
  state.changed();
  if (given && order === "add") find(sheet.open ? '[data-action="block"]' : "#over-title").focus();
}

/** @param {Meeting} about */
async function report(about) {
  if (isAsking) return;
  const reason = new FormData(form).get("reason");
  about.isReported = Boolean(await send(about, "/api/reports", { reason }));
  if (about !== shown) return;
  drawSheet();
  if (!about.isReported) return;
  showForm(false);
  guard(sheet);
  find(".tool", sheet).focus();
}

const followMeeting = whenChanged(
  ({ near: { session } }) => [session.game, session.company],
  ({ near: { session } }) => {
    const { game, company, ticket } = session;
    if (!game || !ticket || game.isWatching || !company?.people[1 - game.seat]) {
      meeting = null;
    } else if (meeting?.game === ticket.game) {
      meeting.bond = company.bond;
    } else {
      meeting = { game: ticket.game, bond: company.bond, wereFriends: company.bond === "friends" };
    }
  },
);

const draw = whenChanged(
  ({ near: { session } }) => [
    session.company,
    session.outcome,
    ...[meeting, shown].flatMap((each) => [each, each?.bond, each?.problem]),
  ],
  (state) => {
    const { game, outcome } = state.near.session;
    const name = isolated(nameOf(state, 1 - (game?.seat ?? 0)));
    for (const each of [menuItem, ...openers]) each.hidden = !meeting;
    for (const each of openers) {
      setAttribute(each, "aria-label", say("other.about", { name }));
      each.parentElement?.classList.toggle("pressable", meeting !== null);
    }
    onResult.hidden = !meeting || Boolean(outcome?.called_off);
    if (meeting) drawOnResult(meeting);
    drawSheet();
  },
);

/** @param {Meeting} meeting */
function drawOnResult({ bond, wereFriends, problem }) {
  const isNew = bond === "friends" && !wereFriends;
  const isSaid = bond !== "none" && bond !== "friends";
  const news = isNew ? say("other.now_friends") : isSaid ? say(`other.bond.${bond}`) : "";
  setText(find("span", onResult), problem ?? news);
  drawAddButton(find("button", onResult), bond);
}

function drawSheet() {
  if (!shown) return;
  const { bond, isReported, problem } = shown;
  setText(find("#other-bond"), say(`other.bond.${bond}`));
  drawAddButton(find('[data-action="add-friend"]', sheet), bond);
  const block = bond === "blocked" ? "friends.order.unblock" : "friends.order.block";
  setText(find('[data-action="block"]'), say(block));
  reportButton.hidden = Boolean(isReported);
  setText(answer, problem ?? (isReported ? say("other.report.sent") : ""));
}

/**
 * @param {HTMLElement} button
 * @param {Company["bond"]} bond
 */
function drawAddButton(button, bond) {
  button.hidden = bond !== "none" && bond !== "was_asked";
  setText(button, say(bond === "was_asked" ? "other.agree" : "other.add"));
}

/**
 * The sheet gives way to a race.
 * @param {State} _state
 * @param {News} news
 */
function respond(_state, { entered }) {
  if (entered === "countdown" && sheet.open) sheet.close();
}

export default { listen, follow: followMeeting, draw, respond };
