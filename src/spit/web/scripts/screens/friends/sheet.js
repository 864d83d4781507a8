// A friend's sheet: the score, the last results, and the ways to play them.
import { shareFrom } from "../../clipboard.js";
import { find, findAll, make, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { guard, isTapping } from "../../guard.js";
import { showRemark } from "../../hud/remarks.js";
import { askedFriend } from "../../navigation/table-page.js";
import { callFriend, startGame } from "../../session/actions.js";
import { panelOf, placeOf } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { linkTo } from "../../site.js";
import { isolated, say, written } from "../../words.js";
import { friendsInputs, friendsOf, makeFace, racerOf } from "./list.js";
/** @import { Friend } from "../../protocol.js" */
/** @import { State } from "../../session/state.js" */

const REMARK_MS = 8000;

const dialog = /** @type {HTMLDialogElement} */ (find("#friend"));
const lengths = /** @type {HTMLInputElement[]} */ (findAll('[name="friend-length"]', dialog));
const [call, send] = ["call", "send-link"].map((name) =>
  find(`[data-action="${name}"] .words`, dialog),
);

/** The friend whose sheet is open, or was last. */
let shownId = "";
/** The friend whom the page's address names, until their sheet has been opened. */
let wantedId = askedFriend;
/** @type {string | undefined} the last game whose start has been remarked on */
let remarkedOn;

/** @param {State} state */
function listen(state) {
  document.addEventListener("click", ({ target }) => {
    const id = /** @type {Element} */ (target)
      .closest("[data-friend]")
      ?.getAttribute("data-friend");
    if (id) open(state, id);
  });
  for (const radio of lengths) {
    const friendLength = /** @type {typeof settings.friendLength} */ (radio.value);
    radio.addEventListener("change", () => changeSettings({ friendLength }));
  }
  /** @param {string} action @param {(friend: Friend) => void} act */
  const onPress = (action, act) =>
    onAction(action, () => {
      const friend = shownFriend(state);
      if (friend) act(friend);
    });
  onPress("send-link", (friend) => sendLink(send, friend));
  onPress("call", async (friend) => {
    const sending = canBeCalled(friend) ? null : sendLink(call, friend);
    dialog.close();
    callFriend(state, friend.id);
    await sending;
    if (call.matches(".copied")) showRemark(say("friend.link_copied"), REMARK_MS);
  });
  onPress("only-call", ({ id }) => {
    dialog.close();
    callFriend(state, id);
  });
  onPress("leave-round", ({ id }) => {
    dialog.close();
    startGame(state, { kind: "challenge", level: settings.level, leftFor: id });
  });
}

/**
 * @param {State} state
 * @param {string} id
 */
function open(state, id) {
  shownId = id;
  dialog.dataset.name = `friend ${id}`;
  drawSheet(state);
  if (!dialog.open) dialog.showModal();
  if (isTapping()) guard(dialog);
}

/** @param {State} state */
function shownFriend(state) {
  return friendsOf(state).find(({ id }) => id === shownId);
}

/**
 * Someone who has come by the pair's link was most likely sent it, and has no need to send it back.
 * @param {Friend} friend
 */
function canBeCalled({ id, is_here, has_called }) {
  return is_here || has_called || id === askedFriend;
}

/**
 * @param {HTMLElement} words those of the button
 * @param {Friend} friend
 */
function sendLink(words, { link }) {
  return shareFrom(
    words,
    `${say("friend.sentence")}\n${linkTo(`/join/${link}`)}`,
    say("copy.done"),
  );
}

const drawSheet = whenChanged(
  (state) => [...friendsInputs(state), shownId, settings, placeOf(state.device)],
  (state) => {
    const friend = shownId ? shownFriend(state) : undefined;
    if (!friend) return;
    const { id, name, wins, losses, round, is_here, has_called } = friend;
    const faces = [state.device.me?.face ?? "person", friend.face];
    for (const [side, seat] of findAll(".duel > .side", dialog).entries()) {
      find(".face", seat).replaceWith(makeFace(faces[side]));
      seat.classList.toggle("leads", side ? losses > wins : wins > losses);
    }
    setText(find("#friend-title"), name);
    setText(find("#friend-games"), say("friend.games", { count: wins + losses }));
    setText(find("#friend-wins"), written(wins));
    setText(find("#friend-losses"), written(losses));
    dialog.classList.toggle("long-score", Math.max(wins, losses) > 9);
    const score = say("friends.spoken", { name: isolated(name), wins, losses });
    setAttribute(find(".lifetime", dialog), "aria-label", score);
    const status = has_called ? "called" : is_here ? "here" : "away";
    setText(find("#friend-status"), say(`friend.${status}`));
    dialog.dataset.here = String(is_here);
    setAttribute(find("#friend-page"), "href", `/friends/${id}`);
    setAttribute(find("#friend-more"), "href", `/friends?open=${id}#player-${id}`);
    find("#friend-round").hidden = !round;
    setAttribute(find("#friend-round"), "href", `/challenge/${round}`);
    drawResults(friend, faces);
    for (const radio of lengths) radio.checked = radio.value === settings.friendLength;
    dialog.classList.toggle("is-away", !canBeCalled(friend));
    find("#friend-cancels").hidden = placeOf(state.device)?.name !== "inviting";
  },
);

/**
 * @param {Friend} friend
 * @param {string[]} faces the player's and the friend's
 */
function drawResults({ results }, faces) {
  const run = results.match(/(w+|l+)$/)?.[0] ?? "";
  find("#friend-last").hidden = !results;
  const key = run[0] === "w" ? "friend.run.won" : "friend.run.lost";
  setText(find("#friend-run"), run.length > 1 ? say(key, { count: run.length }) : "");
  find("#friend-last ol").replaceChildren(
    ...[...results].map((result) => {
      const [outcome, face] = result === "w" ? ["won", faces[0]] : ["lost", faces[1]];
      return make("li", outcome, makeFace(face), say(`friend.result.${outcome}`));
    }),
  );
}

/**
 * Opens the sheet that the address names, and closes one whose friend or whose home has gone.
 * @param {State} state
 */
function openOrClose(state) {
  const isAtHome = panelOf(state) === "start";
  if (dialog.open && !(isAtHome && state.device.friends.some(({ id }) => id === shownId))) {
    dialog.close();
  }
  if (state.near.session.game) wantedId = null;
  if (wantedId && isAtHome && state.device.friends.some(({ id }) => id === wantedId)) {
    open(state, wantedId);
    wantedId = null;
  }
}

/**
 * Says whom a round is for as it begins.
 * @param {State} state
 */
function remarkOnLeftRound(state) {
  const [{ game, ticket }, name] = [state.near.session, racerOf(state)];
  if (!name || game?.update.result || remarkedOn === ticket?.game) return;
  remarkedOn = ticket?.game;
  showRemark(say("friend.leaving", { name }), REMARK_MS);
}

export default { listen, draw: drawSheet, respond: [openOrClose, remarkOnLeftRound] };
