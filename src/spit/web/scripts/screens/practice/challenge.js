// A challenge: one round on a friend's cards, with their progress running beside the player's.
import { skipEffects } from "../../board/effects.js";
import { followTheDay } from "../../days.js";
import { find, findAll, setAttribute, setText } from "../../dom.js";
import { KINDS } from "../../engine/constants.js";
import { cardsToShed } from "../../engine/rules/view.js";
import { afterFrame } from "../../frames.js";
import { pull, sideOfLead } from "../../hud/lead.js";
import { showFace } from "../../hud/nameplates.js";
import { elapsedMs, isRunning } from "../../hud/stopwatch.js";
import { reload, visit } from "../../navigation/browser.js";
import { resumeGame, startGame } from "../../session/actions.js";
import { settings } from "../../settings.js";
import { isolated, say } from "../../words.js";
import { drawResult } from "./result.js";
/** @import { SavedGame } from "../../device/storage.js" */
/** @import { ChallengeTerms, Result } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { News, State } from "../../session/state.js" */

/** @typedef {{left: number, ms: number}} Mark It has a time only if no card is left. */

const [label, tug] = [find("#lead"), find("#tug")];

export class Challenge {
  #state;
  #terms;
  #timer = 0;
  /** Whether a result has been shown, which the page's own list of times cannot have. */
  #hasEnded = false;

  /**
   * @param {State} state
   * @param {ChallengeTerms} terms
   */
  constructor(state, terms) {
    this.#state = state;
    this.#terms = terms;
    followTheDay(() => state.near.session.ticket || reload());
  }

  start() {
    const { id, record, level } = this.#terms;
    const game = id && this.#state.device.unfinished.find((each) => this.#isATry(each))?.id;
    if (game) resumeGame(this.#state, { game, key: null, onDevice: true });
    else if (record) {
      startGame(this.#state, { kind: "challenge", record, level, answers: id ?? undefined });
    } else startGame(this.#state, { kind: "daily" });
  }

  draw() {
    const { game } = this.#state.near.session;
    // Laying out text is slow, so in a race this follows the cards by a frame.
    if (game?.phase === "race") afterFrame(() => this.#drawRival());
    else this.#drawRival();
    if (game?.update.result) this.#drawResult(game, game.update.result);
    const start = say(this.#terms.record ? "challenge.play" : "daily.play");
    for (const words of findAll("#start-label")) setText(words, start);
  }

  /** @param {News} news */
  respond({ fresh, entered }) {
    const { game, trouble } = this.#state.near.session;
    const { id, record } = this.#terms;
    // Only now does the server know the player. It is asked again at the end, lest that was lost.
    if ((fresh || entered === "over") && !record) {
      fetch(`/challenge/${id}/compare`, { method: "POST" }).catch(() => {});
    }
    if (entered === "over") {
      this.#hasEnded = true;
      skipEffects();
    } else if (this.#hasEnded && !game && !trouble && !this.#state.device.obstacle) {
      this.#hasEnded = false;
      reload();
    }
  }

  /** @param {SavedGame} game */
  #isATry({ setup, answers, leftFor }) {
    return KINDS[setup.kind].one_round && !leftFor && (answers ?? null) === this.#terms.id;
  }

  get #rivalsName() {
    const { rival } = this.#terms;
    return rival?.is_own ? say("challenge.last_time") : (rival?.name ?? say("challenge.a_friend"));
  }

  #drawRival() {
    const [{ game }, { rival }] = [this.#state.near.session, this.#terms];
    clearTimeout(this.#timer);
    const isShown = game && rival && game.phase !== "over";
    for (const part of [label, tug]) part.hidden = !isShown;
    if (!isShown) return;
    const ms = elapsedMs(game);
    const played = rival.times.filter((time) => time <= ms).length;
    const [mine, theirs] = [cardsToShed(game.view, 0), rival.cards - played];
    setAttribute(label, "data-lead", sideOfLead(theirs - mine));
    setText(find("bdi", label), this.#rivalsName);
    setText(find("span", label), theirs ? say("table.left", { count: theirs }) : "✓");
    pull(tug, mine, theirs);
    if (isRunning(game) && played < rival.times.length) {
      this.#timer = setTimeout(() => this.#drawRival(), rival.times[played] - ms);
    }
  }

  /**
   * @param {Game} game
   * @param {Result} result
   */
  #drawResult({ view }, { ms, winner }) {
    const { rival, record } = this.#terms;
    // The summary knows of all the round. Until it has come, the setting is the best guide.
    const isRelaxed = rival?.relaxed || (this.#state.recap?.summary?.relaxed ?? settings.relaxed);
    const mine = { left: cardsToShed(view, 0), ms };
    const theirs = rival && { left: rival.cards - rival.times.length, ms: rival.times.at(-1) ?? 0 };
    const gap = theirs
      ? theirs.left - mine.left || (mine.left ? 0 : tenths(theirs.ms) - tenths(mine.ms))
      : 0;
    const outcome = gap > 0 ? "won" : gap < 0 ? "lost" : "drawn";
    const isNamed = rival?.name || outcome === "lost";
    const name = isNamed ? isolated(this.#rivalsName) : say("challenge.your_friend");
    const verdict = !rival
      ? { title: say(winner === 0 ? "over.won" : "over.lost"), isGood: winner === 0, detail: "" }
      : isRelaxed
        ? { title: say("challenge.unranked"), isGood: false, detail: say("challenge.not_compared") }
        : {
            title: say(`challenge.${outcome}${rival.is_own ? "_me" : ""}`, { name }),
            isGood: gap > 0,
            detail: rival.is_own ? "" : say("challenge.first_counts"),
          };
    const [me, friend] = findAll("#figures > *");
    showFace(find(".face", me), this.#state, 0);
    setText(find("b", me), markInWords(mine));
    me.classList.toggle("ahead", verdict.isGood);
    if (theirs) {
      setText(find("b", friend), markInWords(theirs));
      setText(find("bdi", friend), this.#rivalsName);
      friend.classList.toggle("ahead", gap < 0 && !isRelaxed);
    }
    find("#over-panel .against .face").classList.toggle("beaten", winner === 0);
    drawResult(this.#state, {
      kind: "challenge",
      ...verdict,
      again: say(record ? "challenge.again" : "over.compare"),
      press: () => (record ? this.start() : visit("/daily")),
    });
  }
}

/** @param {number} ms */
function tenths(ms) {
  return Math.floor(ms / 100);
}

/** @param {Mark} mark */
function markInWords({ left, ms }) {
  if (left) return say("table.left", { count: left });
  const [minutes, rest] = [Math.floor(ms / 60_000), tenths(ms % 60_000) / 10];
  return `${minutes}:${rest.toFixed(1).padStart(4, "0")}`;
}
