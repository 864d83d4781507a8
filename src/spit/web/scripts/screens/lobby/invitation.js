// The sender's screen, until someone sits down: an invitation for anyone, or a call to one friend.
import { shareFrom } from "../../clipboard.js";
import { find, findAll, onAction, setAttribute, setText, whenChanged } from "../../dom.js";
import { CALL_LASTS_S } from "../../engine/constants.js";
import { invitationEnd, leftOf } from "../../hud/deadline.js";
import { FACES } from "../../hud/nameplates.js";
import { navigate } from "../../navigation/journey.js";
import { gameWithFriend, leaveTable, startGame } from "../../session/actions.js";
import { nameOf, openInvitationCode, panelOf, placeOf } from "../../session/queries.js";
import { changeSettings, settings } from "../../settings.js";
import { linkTo } from "../../site.js";
import { isolated, say, spacedCode } from "../../words.js";
import { friendsInputs, friendsOf } from "../friends/list.js";
/** @import { Friend } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { State } from "../../session/state.js" */

const CALL_LASTS_MS = CALL_LASTS_S * 1000;
const RINGS_MS = 30_000;

const panel = find("#invite-panel");
const lengths = /** @type {HTMLInputElement[]} */ (findAll('[name="invite-length"]'));
const share = find('[data-action="share-invitation"]');
const shareWords = find("span", share);
const linkField = /** @type {HTMLInputElement} */ (find("#invite-link"));
const picture = /** @type {HTMLDialogElement} */ (find("#show-picture"));

/**
 * The call at this table. It outlasts the server's word of it, to say that nobody answered.
 * @type {{game?: string, friend: string, link: string | null, endsAt: number} | null}
 */
let call = null;
/**
 * The length that has been asked for, while the invitation is being made anew.
 * @type {string | null}
 */
let askedLength = null;
/**
 * The friend as last known, so that the screen stays as it is if they end the friendship meanwhile.
 * @type {Friend | undefined}
 */
let lastCalled;
let timer = 0;

/** @param {State} state */
function listenToInvitation(state) {
  let { rules } = settings;
  onAction("play-friend", () => {
    const { name, called } = placeOf(state.device) ?? {};
    const isOpen = name === "table" || (name === "inviting" && !called && rules === settings.rules);
    rules = settings.rules;
    if (isOpen) navigate(state, "call");
    else invite(state);
  });
  for (const radio of lengths) {
    radio.addEventListener("change", () => {
      changeSettings({ friendLength: radio.value });
      if (!askedLength) changeLength(state);
    });
  }
  share.addEventListener("click", async () => {
    const text = `${say("invite.sentence")}\n${linkField.value}`;
    if (!(await shareFrom(shareWords, text, say("copy.done")))) showPicture();
  });
  onAction("show-picture", showPicture);
  linkField.addEventListener("focus", () => linkField.select());
  onAction("call-off", () => leaveTable(state));
}

/** @param {State} state */
function invite(state) {
  startGame(state, { kind: "friend", ...gameWithFriend() });
}

/**
 * Another length is another game, with the same code and link. The screen stays as it is meanwhile.
 * @param {State} state
 */
function changeLength(state) {
  askedLength = settings.friendLength;
  state.heldPanel = "invite";
  invite(state);
}

function showPicture() {
  setAttribute(find("#invite-picture"), "src", `/join/${linkField.value.split("/").pop()}/qr.svg`);
  picture.showModal();
}

/** @param {State} state */
function followInvitation(state) {
  const { game, ticket, company, companyAt, outcome, trouble } = state.near.session;
  const hasLapsed = outcome?.called_off === "lapsed";
  if (company?.called && openInvitationCode(state)) {
    const endsAt = companyAt + (company.lapses_ms ?? 0);
    call = { game: ticket?.game, friend: company.called, link: company.link, endsAt };
  } else if (!game || !hasLapsed || ticket?.game !== call?.game) call = null;
  if (askedLength && (trouble ? trouble !== "connecting" : !game || company)) {
    const hasChangedAgain = askedLength !== settings.friendLength && openInvitationCode(state);
    if (hasChangedAgain) queueMicrotask(() => changeLength(state));
    askedLength = null;
  }
  state.heldPanel = askedLength || (call && hasLapsed) ? "invite" : null;
}

const drawInvitation = whenChanged(
  (state) => [
    state.near.session.company,
    ...friendsInputs(state),
    panelOf(state),
    call && progressOfCall(state),
  ],
  (state) => {
    const { game, company } = state.near.session;
    if (panelOf(state) !== "invite") return picture.open && picture.close();
    if (!game || !company) return;
    const guest = company.people[1];
    // Once someone has been offered one game, it stays the game.
    const isFixed = Boolean(call || guest);
    panel.classList.toggle("deserted", Boolean(guest));
    if (!askedLength) for (const radio of lengths) radio.checked = radio.value === lengthOf(game);
    const words = findAll(":checked ~ *", panel).map(({ textContent }) => textContent);
    setText(find("#invite-length"), words.join(" · "));
    find("#invite-length").hidden = !isFixed;
    find(".choices", panel).hidden = isFixed;
    find("#invite-ways").hidden = find("#invite-spoken").hidden = call !== null;
    if (call) drawCall(state, call);
    else drawOpenInvitation(state);
  },
);

/**
 * As `Setup.length` in table/messages.py, which a welcome does not carry.
 * @param {Game} game
 */
export function lengthOf({ rules, setup }) {
  return rules.in_rounds ? (setup.rounds ? "short" : "whole") : "speed";
}

/** @param {State} state */
function drawOpenInvitation(state) {
  const { code, link, people } = state.near.session.company ?? {};
  const [guest, time] = [people?.[1], invitationEnd(state)];
  const digits = spacedCode(code ?? "");
  const address = linkTo("/join").split("//")[1];
  linkField.value = linkTo(`/join/${link ?? code}`);
  setText(find("#invite-code"), digits);
  setText(find("#invite-spoken"), say("invite.spoken", { code: digits, address }));
  setText(find("#invite-lasts"), say("invite.lasts", { time }));
  drawSeat(guest ? nameOf(state, 1) : say("lobby.empty_seat"), guest?.face);
  drawWords({
    title: say("invite.title"),
    detail: guest
      ? say("invite.deserted", { time, name: isolated(nameOf(state, 1)) })
      : say("lobby.will_be_friends"),
    send: say("copy.share"),
    wayOut: say("invite.cancel"),
  });
}

/**
 * @param {State} state
 * @param {NonNullable<typeof call>} call
 */
function drawCall(state, { link }) {
  const [friend, progress] = [friendCalled(state), progressOfCall(state)];
  const name = friend?.name ?? say("calling.someone");
  const values = { name: isolated(name) };
  linkField.value = linkTo(`/join/${friend?.link ?? link}`);
  setText(find("#invite-lasts"), "");
  drawSeat(name, friend?.face ?? "person");
  drawWords({
    title: say(`calling.${progress}`, values),
    detail: say(`calling.${progress}.text`, values),
    send: say("calling.send"),
    wayOut: say(progress === "lapsed" ? "over.home" : "calling.hang_up"),
    progress,
  });
}

/** @param {Record<"title" | "detail" | "send" | "wayOut", string> & {progress?: string}} words */
function drawWords({ title, detail, send, wayOut, progress }) {
  setAttribute(panel, "data-call", progress);
  setText(find("#invite-title"), title);
  setText(find("#invite-detail"), detail);
  if (!shareWords.matches(".copied")) setText(shareWords, send);
  share.hidden = progress === "ringing";
  setText(find(".way-out", panel), wayOut);
  const play = progress === "lapsed" ? "calling.play_computer" : "lobby.meanwhile";
  setText(find(".meanwhile b", panel), say(play));
}

/**
 * @param {string} name
 * @param {string | null} [face] none, for an empty seat
 */
function drawSeat(name, face) {
  const seat = find(".other", panel);
  seat.classList.toggle("empty-seat", !face);
  setAttribute(find("use", seat), "href", face && `${FACES}#${face}`);
  setText(find("bdi", seat), name);
}

/** @param {State} state */
function friendCalled(state) {
  const known = lastCalled?.id === call?.friend ? lastCalled : undefined;
  return (lastCalled = friendsOf(state).find(({ id }) => id === call?.friend) ?? known);
}

function leftOfCall() {
  return leftOf(call?.endsAt ?? 0, 0);
}

/**
 * A friend who has refused looks just like one who has not answered.
 * @param {State} state
 */
function progressOfCall(state) {
  if (!leftOfCall() || state.near.session.outcome) return "lapsed";
  const isRinging =
    leftOfCall() > CALL_LASTS_MS - RINGS_MS && friendCalled(state)?.is_here !== false;
  return isRinging ? "ringing" : "unanswered";
}

/**
 * Redraws the page when the call stops ringing, and when it lapses.
 * @param {State} state
 */
function timeCall(state) {
  clearTimeout(timer);
  const next = [leftOfCall() - CALL_LASTS_MS + RINGS_MS, leftOfCall()].find((ms) => ms > 0);
  if (next) timer = setTimeout(() => state.changed(), Math.ceil(next));
}

export default {
  listen: listenToInvitation,
  follow: followInvitation,
  draw: drawInvitation,
  respond: timeCall,
};
