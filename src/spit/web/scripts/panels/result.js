// The panel at the end of a game.
import { find, setText } from "../dom.js";
import { clockTime, say } from "../words.js";
import { cardsHeld, cardsToShed } from "../engine/moves.js";
import { nameOf } from "./nameplates.js";
import { isOn } from "../engine/rules.js";
import { isSeeking, warmUp } from "./quick-match.js";
import { session } from "../game/session.js";
import { playComputer } from "./home.js";
/** @import { Result } from "../protocol.js" */
/** @import { Game } from "../game/game.js" */

const again = find('[data-action="play-again"]');
/** @type {string | undefined} */
let summarised;

export function playAgain() {
  const state = session.state;
  const kind = state?.setup.kind;
  if (state?.isWatching) location.assign(`/games/${session.ticket?.game}`);
  else if (state?.isBetweenPeople) session.send({ type: "rematch" });
  else if (state?.isShared)
    session.start({ kind, rules: state.setup.rules, short: state.setup.rounds !== null });
  else if (kind === "daily") location.assign("/daily");
  else if (kind === "practice") history.back();
  else if (isSeeking()) warmUp();
  else playComputer();
}

/**
 * @param {Game} state
 * @param {Result} result
 */
export function drawResult(state, result) {
  const { seat, setup, isWatching, isShared } = state;
  const won = isShared || (result.winner === seat && !isWatching);
  find("#over-panel").classList.toggle("won", won);
  const title =
    isWatching || isShared
      ? say("over.winner", { name: isolated(nameOf(result.winner)) })
      : say(won ? "over.won" : "over.lost");
  for (const place of ["#over-title", "#far-title"]) setText(find(place), title);
  setText(
    find("#over-detail"),
    setup.kind === "tutorial" ? say("lesson.done") : detail(state, result),
  );
  const label = againKey(state);
  setText(again, say(label));
  again.setAttribute(
    "aria-disabled",
    String(["over.they_have_gone", "over.offered"].includes(label)),
  );

  const game = session.ticket?.game;
  if (game === summarised) return;
  summarised = game;
  find("#moments").replaceChildren();
  setText(find("#over-news"), "");
  if (!game || isWatching || ["tutorial", "practice", "warm-up"].includes(setup.kind)) return;
  // Loaded only now, so that it adds nothing to a first visit. The result stands without it.
  import("./summary.js").then(({ showSummary }) => showSummary(game, seat)).catch(() => {});
}

/** Keeps a right-to-left name from turning the sentence around it. @param {string} name */
function isolated(name) {
  return `\u2068${name}\u2069`;
}

/**
 * @param {Game} state
 * @param {Result} result
 */
function detail(
  { seat, view, setup, isWatching, isShared, isBetweenPeople },
  { reason, winner, rounds, ms },
) {
  if (setup.kind === "daily" || setup.kind === "practice")
    return say("over.time", { time: clockTime(ms) });
  const parts = [
    say(isOn(view, "speed") ? "over.time" : "over.length", { count: rounds, time: clockTime(ms) }),
  ];
  if (reason === "cards" && isOn(view, "speed") && cardsToShed(view, winner))
    parts.unshift(say("over.dead"));
  if (isWatching || isShared) return parts.join("\n");
  if (reason === "rounds")
    parts.unshift(
      say("over.by_count", { mine: cardsHeld(view, seat), theirs: cardsHeld(view, 1 - seat) }),
    );
  else if (reason !== "cards")
    parts.unshift(say(winner === seat ? `over.they_${reason}` : `over.${reason}`));
  const [mine, theirs] = [seat, 1 - seat].map(
    (each) => setup.score[each] + Number(winner === each),
  );
  if (isBetweenPeople) parts.push(`${parts.pop()} · ${say("over.score", { mine, theirs })}`);
  return parts.join("\n");
}

/** @param {Game} state */
function againKey({ seat, setup, isWatching, isBetweenPeople }) {
  const [me, other] = [seat, 1 - seat].map((each) => session.company?.people[each]);
  if (isWatching) return "over.watch_replay";
  if (isBetweenPeople && !other?.present) return "over.they_have_gone";
  if (isBetweenPeople)
    return me?.wants_rematch
      ? "over.offered"
      : other?.wants_rematch
        ? "over.accept"
        : "over.rematch";
  /** @type {Record<string, string>} */
  const special = {
    tutorial: "lesson.play_for_real",
    daily: "over.compare",
    practice: "over.back_to_replay",
  };
  return special[setup.kind] ?? "over.again";
}
