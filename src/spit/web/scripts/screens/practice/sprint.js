// The sprint: a minute alone at the table, against the pace of the player's best.
import { skipEffects } from "../../board/effects.js";
import { world } from "../../device/world.js";
import { find, onAction, setText } from "../../dom.js";
import { seeded } from "../../engine/chance.js";
import { SPRINT_MS, SprintGame } from "../../engine/drills/sprint.js";
import { afterFrame } from "../../frames.js";
import { elapsedMs } from "../../hud/stopwatch.js";
import { settings } from "../../settings.js";
import { announce } from "../../speech/announcer.js";
import { describeSide } from "../../speech/describe.js";
import { say, written } from "../../words.js";
import { sitAtDrill } from "./drill-table.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawScoreResult, makeChart } from "./scores.js";
/** @import { News, State } from "../../session/state.js" */
/** @import { Sitting } from "./drill-table.js" */
/** @import { Progress } from "./progress.js" */

/** @typedef {{seed: number, best: number, sitting: Sitting}} SprintNote */

const RESTART_KEY = "KeyR";
const TICK_MS = 200;
/** The track is this much longer than the best score, so that there is room to beat it. */
const HEADROOM = 1.2;
const TRACK_WITHOUT_A_BEST = 30;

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
    restart.hidden = !game;
    find("kbd", restart).hidden = !hasRestartKey();
    // Laying out text is slow, so in a race the score follows the cards by a frame.
    if (game?.phase === "race") afterFrame(() => this.#drawScore());
    else this.#drawScore();
    if (!game) this.#drawStart();
    else if (game.phase === "over") this.#drawResult();
  }

  /** @param {News} news */
  respond({ entered, events = [] }) {
    const { game } = this.#state.near.session;
    if (entered === "over") skipEffects();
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

  #drawStart() {
    const { best, tries, recent } = this.#progress.of("sprint");
    find("#sprint-watch").hidden = tries > 0;
    find("#sprint-record").hidden = tries === 0;
    setText(find("#sprint-best"), written(best));
    setText(find("#sprint-last"), written(recent.at(-1)?.score ?? 0));
    setText(find("#sprint-tries"), written(tries));
    find("#sprint-chart").replaceChildren(makeChart(say("sprint.chart"), recent, best));
  }

  #drawResult() {
    const count = this.#game?.score ?? 0;
    drawScoreResult(this.#state, {
      id: this.#state.near.session.ticket?.game,
      count,
      best: this.#best,
      recent: this.#progress.of("sprint").recent,
      title: say("sprint.score", { count }),
      chart: say("sprint.chart"),
      share: {
        text: say("sprint.share", { count }),
        title: say("picture.sprint"),
        unit: say("picture.cards", { count }),
      },
      key: this.#state.keyboard.present && hasRestartKey() ? "R" : "",
      press: () => this.start(),
    });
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
}

/** Whether the key is free. The player may have given it to a stack. */
function hasRestartKey() {
  return !Object.values(settings.keys).includes(RESTART_KEY);
}
