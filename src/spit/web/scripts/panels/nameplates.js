// Who sits on each side: names and faces, the quality of each connection, and reactions.
import { find, findAll, make, onAction, setAttribute, setText } from "../dom.js";
import { changeSettings, followSettings, settings } from "../settings.js";
import { say } from "../words.js";
import { announce } from "../feedback/announcer.js";
import { mine, sideOf, table, theirs } from "../board/places.js";
import { session } from "../game/session.js";
import { presetNear } from "./home.js";
/** @import { Company, Person, Reaction } from "../protocol.js" */

const BUBBLE_MS = 2500;
/** The most that each number of bars stands for. */
const ROUND_TRIP_MS_FOR_BARS = [Infinity, 200, 90];

/** @type {Company | null} */
let drawn = null;
/** @type {number[]} */
const bubbleTimers = [];

export function showPeople() {
  for (const button of findAll("[data-react]")) {
    const what = /** @type {Reaction["what"]} */ (button.dataset.react);
    button.addEventListener("click", () => session.send({ type: "react", what }));
  }
  onAction("mute-reactions", () => changeSettings({ reactions: !settings.reactions }));
  followSettings(() =>
    setText(
      find('[data-action="mute-reactions"]'),
      say(settings.reactions ? "online.mute" : "online.unmute"),
    ),
  );
  session.follow(({ fresh, reaction }) => {
    const { state, company } = session;
    if (state && reaction) showReaction(reaction, state.seat);
    if (!fresh && company === drawn && state) return;
    drawn = company;
    document.body.classList.toggle("with-people", Boolean(state?.isBetweenPeople));
    document.body.classList.toggle("watching", Boolean(state?.isWatching));
    if (state?.isBetweenPeople)
      for (const seat of [0, 1]) drawPerson(seat, company?.people[seat] ?? null, state.seat);
    else if (state?.isShared)
      for (const seat of [0, 1])
        drawSide(sideOf(seat, 0).root, {
          name: nameOf(seat),
          face: seat ? "guest" : "person",
          href: "#face-person",
        });
    else if (state) drawComputer(state.setup.level, state.setup.kind === "tutorial");
  });
}

/** @param {number} seat */
export function nameOf(seat) {
  if (session.state?.isShared) return say("table.player", { player: seat + 1 });
  const isMe = seat === session.state?.seat && !session.state.isWatching;
  return isMe ? say("table.you") : (session.company?.people[seat]?.name ?? say("online.guest"));
}

/**
 * @param {HTMLElement} root
 * @param {{name: string, face: string, href: string}} who
 * @param {...(Node | string)} details
 */
function drawSide(root, { name, face, href }, ...details) {
  setText(find(".who-name", root), name);
  setAttribute(find(".face", root), "data-face", face);
  setAttribute(find(".face use", root), "href", href);
  find(".who-detail", root).replaceChildren(...details);
}

/**
 * @param {number} level
 * @param {boolean} sitsStill
 */
function drawComputer(level, sitsStill) {
  const face = presetNear(level).dataset.preset ?? "";
  const detail = sitsStill
    ? say("level.tutorial")
    : say("level.named", { name: say(`level.${face}`), level });
  drawSide(theirs.root, { name: say("table.computer"), face, href: `#face-${face}` }, detail);
  drawSide(mine.root, { name: say("table.you"), face: "person", href: "#face-person" });
}

/**
 * @param {number} seat
 * @param {Person | null} person
 * @param {number} mySeat
 */
function drawPerson(seat, person, mySeat) {
  const ms = person?.present ? person.round_trip_ms : null;
  const signal = make("i", "signal");
  signal.style.setProperty(
    "--bars",
    String(ms === null ? 0 : ROUND_TRIP_MS_FOR_BARS.filter((most) => ms <= most).length),
  );
  const quality = person?.present
    ? ms === null
      ? ""
      : say("online.ms", { ms: Math.max(ms, 10) })
    : say("online.gone");
  const href = person?.bot
    ? "#face-medium"
    : person?.face
      ? `${table.dataset.faces}#${person.face}`
      : "#face-person";
  const details = person
    ? [
        person.bot ? make("b", "bot-mark", say("online.bot")) : String(person.rating ?? ""),
        signal,
        quality,
      ]
    : [];
  drawSide(
    sideOf(seat, mySeat).root,
    {
      name: person || seat === mySeat ? nameOf(seat) : "…",
      face: seat === mySeat ? "person" : "guest",
      href,
    },
    ...details,
  );
}

/**
 * @param {Reaction} reaction
 * @param {number} mySeat
 */
function showReaction({ seat, what }, mySeat) {
  if (!settings.reactions && seat !== mySeat) return;
  const bubble = find(".bubble", sideOf(seat, mySeat).root);
  setText(bubble, say(`online.react.${what}`));
  bubble.hidden = false;
  clearTimeout(bubbleTimers[seat]);
  bubbleTimers[seat] = setTimeout(() => (bubble.hidden = true), BUBBLE_MS);
  if (seat !== mySeat && session.state?.phase !== "race")
    announce("reaction", say(`online.react.${what}`));
}
