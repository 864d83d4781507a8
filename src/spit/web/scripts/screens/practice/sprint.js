// The sprint: a minute alone at the table, against the pace of the player's best.
import { skipEffects } from "../../board/effects.js";
import { world } from "../../device/world.js";
import { find, make, onAction, setAttribute, setText } from "../../dom.js";
import { seeded } from "../../engine/chance.js";
import { SPRINT_MS, SprintGame } from "../../engine/drills/sprint.js";
import { afterFrame } from "../../frames.js";
import { elapsedMs } from "../../hud/stopwatch.js";
import { settings } from "../../settings.js";
import { announce } from "../../speech/announcer.js";
import { describeSide } from "../../speech/describe.js";
import { say, written } from "../../words.js";
import { sitAtDrill } from "./drill-table.js";
import { drawResult } from "./result.js";
import { drawScoreboard } from "./scoreboard.js";
/** @import { News, State } from "../../session/state.js" */
/** @import { Sitting } from "./drill-table.js" */
/** @import { Progress } from "./progress.js" */

/** @typedef {{seed: number, best: number, sitting: Sitting}} SprintNote */

const RESTART_KEY = "KeyR";
const TICK_MS = 200;
/** The track is this much longer than the best score, so that there is room to beat it. */
const HEADROOM = 1.2;
const TRACK_WITHOUT_A_BEST = 30;
const MOST_BARS = 20;

const restart = find('[data-action="restart"]');

export class Sprint {
  #state;
  #progress;
  /** @type {SprintGame | null} */
  #game = null;
  #seed = 0;
  /** @type {(() => Sitting) | null} */
  #sitting = null;
  /** The best score before this sprint. */
  #best = 0;
  #timer = 0;

  /**
   * @param {State} state
   * @param {Progress} progress
   */
  constructor(state, progress) {
    this.#state = state;
    this.#progress = progress;
    onAction("restart", () => this.start());
    addEventListener("keydown", (event) => {
      const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
      const isFree = hasRestartKey() && !document.querySelector("dialog[open]");
      if (event.code === RESTART_KEY && isPlain && isFree) this.start();
    });
  }

  start() {
    this.#sit(world.random());
  }

  /** @returns {SprintNote | undefined} */
  note() {
    if (!this.#sitting || !this.#state.near.session.isJoined) return undefined;
    return { seed: this.#seed, best: this.#best, sitting: this.#sitting() };
  }

  /** @param {SprintNote} [note] */
  open(note) {
    if (!note) return false;
    this.#best = note.best;
    this.#sit(note.seed, note.sitting);
    return true;
  }

  /** @param {News} news */
  follow({ entered, fresh }) {
    const [{ game, ticket }, score] = [this.#state.near.session, this.#game?.score];
    if (!game || !ticket) return;
    if (game.phase !== "over") this.#best = this.#progress.of("sprint").best;
    else if (entered && !fresh && score) {
      this.#progress.add({ id: ticket.game, kind: "sprint", score });
    }
  }

  draw() {
    const { game } = this.#state.near.session;
    const { best, tries, recent } = this.#progress.of("sprint");
    const scores = recent.map(({ score }) => score);
    restart.hidden = !game;
    find("kbd", restart).hidden = !hasRestartKey();
    // Laying out text is slow, so in a race the score follows the cards by a frame.
    if (game?.phase === "race") afterFrame(() => this.#drawScore());
    else this.#drawScore();
    if (game?.phase === "over") this.#drawResult(scores);
    if (game) return;
    setText(find("#sprint-best"), written(best || "–"));
    setText(find("#sprint-last"), written(scores.at(-1) ?? "–"));
    setText(find("#sprint-tries"), written(tries));
    find('[data-mode="sprint"] .fan').hidden = !drawChart(find("#sprint-chart"), scores).hidden;
  }

  /** @param {News} news */
  respond({ entered, fresh, events = [] }) {
    const { game } = this.#state.near.session;
    if (entered === "over" && (fresh || Number(this.#game?.score) <= this.#best)) skipEffects();
    const isNewRow = entered === "countdown" || events.some(({ type }) => type === "dealt");
    if (game && isNewRow) {
      announce(entered ? "phase" : "stacks", describeSide(this.#state, game, 0));
    }
  }

  /**
   * @param {number} seed
   * @param {Sitting} [earlier]
   */
  #sit(seed, earlier) {
    [this.#seed, this.#game] = [seed, new SprintGame(seeded(seed))];
    this.#sitting = sitAtDrill(this.#state, this.#game, SPRINT_MS, earlier);
  }

  #drawScore() {
    const { game } = this.#state.near.session;
    clearTimeout(this.#timer);
    if (!game || !this.#game || game.phase === "over") return drawScoreboard();
    const [{ score }, ms] = [this.#game, Math.min(elapsedMs(game), SPRINT_MS)];
    const length = Math.max(this.#best * HEADROOM || TRACK_WITHOUT_A_BEST, score);
    drawScoreboard({
      score: written(score),
      note: this.#best ? say("sprint.to_beat", { best: this.#best }) : "",
      leftMs: SPRINT_MS - ms,
      filled: score / length,
      marker: this.#best ? (this.#best * ms) / SPRINT_MS / length : null,
    });
    if (game.phase === "race") this.#timer = setTimeout(() => this.#drawScore(), TICK_MS);
  }

  /** @param {number[]} scores */
  #drawResult(scores) {
    const [count, best] = [this.#game?.score ?? 0, this.#best];
    drawResult(this.#state, {
      title: say("sprint.score", { count }),
      isGood: count > best,
      detail: best
        ? say(count > best ? "sprint.was" : "sprint.your_best", { best })
        : say("sprint.first"),
      news: best && count > best ? say("summary.best") : "",
      picture: { of: String(scores), make: () => [drawChart(make("div", "scores"), scores)] },
      again: say(
        this.#state.keyboard.present && hasRestartKey() ? "sprint.again_by_key" : "over.again",
      ),
      press: () => this.start(),
    });
  }
}

/** Whether the key is free. The player may have given it to a stack. */
function hasRestartKey() {
  return !Object.values(settings.keys).includes(RESTART_KEY);
}

/**
 * Draws the latest sprints: a bar for each, with the best one marked.
 * @param {HTMLElement} chart
 * @param {number[]} scores the oldest first
 */
function drawChart(chart, scores) {
  const latest = scores.slice(-MOST_BARS);
  const most = Math.max(...latest);
  const bars = latest.map((score, at) => {
    const isBest = at === latest.lastIndexOf(most);
    const isLabelled = isBest || at === latest.length - 1 || latest.length <= MOST_BARS / 2;
    const bar = make("i", isBest ? "best" : "");
    bar.style.height = `${(100 * score) / (most || 1)}%`;
    if (isLabelled) bar.dataset.score = written(score);
    return bar;
  });
  chart.hidden = latest.length < 2;
  chart.replaceChildren(...bars);
  setAttribute(chart, "role", "img");
  setAttribute(
    chart,
    "aria-label",
    say("sprint.chart", { scores: latest.map(written).join(", ") }),
  );
  return chart;
}
