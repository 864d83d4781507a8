// Puzzles: the choice of theme, the puzzle on the table, and its verdict.
import { skipEffects } from "../../board/effects.js";
import { board } from "../../board/places.js";
import { world } from "../../device/world.js";
import { find, findAll, onAction, setText } from "../../dom.js";
import { RecordError } from "../../engine/records.js";
import { RulesError } from "../../engine/rules/house.js";
import { fittingPiles } from "../../engine/rules/legal-moves.js";
import { guard } from "../../guard.js";
import { elapsedMs } from "../../hud/stopwatch.js";
import { address, goBack } from "../../navigation/browser.js";
import { retryIn } from "../../navigation/positions.js";
import { announce } from "../../speech/announcer.js";
import { describePiles, describeSide } from "../../speech/describe.js";
import { say, written } from "../../words.js";
import { sitAtDrill } from "./drill-table.js";
import { AtLeisure, Moment, RUSH_MS, Rush, levelOf, unsolved } from "./puzzle-runs.js";
import { fanStacks, lineInWords, makeLine } from "./puzzle-screen.js";
import { loadCoaching, preparePuzzle } from "./puzzle-supply.js";
import { drawResult } from "./result.js";
import { drawScoreboard } from "./scoreboard.js";
/** @import { Theme } from "../../engine/drills/puzzle-maker.js" */
/** @import { PuzzleGame } from "../../engine/drills/puzzle.js" */
/** @import { ToPractise } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { News, State } from "../../session/state.js" */
/** @import { Progress } from "./progress.js" */

const TICK_MS = 250;

const themes = /** @type {HTMLInputElement[]} */ (findAll('[name="theme"]'));
const nextButton = find('[data-action="next"]');

export class Puzzles {
  #state;
  #progress;
  /** @type {ToPractise} */
  #coaching = { missed: [], habit: null };
  /** @type {AtLeisure | Rush | Moment | null} */
  #run = null;
  /** @type {PuzzleGame | null} */
  #puzzle = null;
  #isDealing = false;
  #timer = 0;

  /**
   * @param {State} state
   * @param {Progress} progress
   */
  constructor(state, progress) {
    this.#state = state;
    this.#progress = progress;
    const asked = address().searchParams.get("theme");
    for (const theme of themes) {
      theme.checked ||= theme.value === asked;
      theme.addEventListener("change", () => state.changed());
    }
    onAction("rush", () => this.#deal(new Rush(progress)));
    onAction("next", () => this.#goOn());
    addEventListener("keydown", ({ code, repeat, target }) => {
      const isOnControl = target instanceof Element && target.closest("a, button, summary, dialog");
      if (["Space", "Enter"].includes(code) && !repeat && !isOnControl && !nextButton.hidden) {
        this.#goOn();
      }
    });
    this.#open();
  }

  start() {
    this.#deal(new AtLeisure(this.#progress, chosenTheme(), () => this.#coaching.missed));
  }

  /** @param {News} news */
  follow({ entered }) {
    const [run, puzzle] = [this.#run, this.#puzzle];
    if (entered !== "over" || !run || !puzzle?.result) return;
    const showMs = run.judged(puzzle.result, puzzle);
    if (!(run instanceof Rush) || run.isOver) return;
    const isStillShown = () => this.#puzzle === puzzle && this.#state.near.session.game;
    world.callAt(world.now() + Number(showMs), () => isStillShown() && this.#deal());
  }

  status() {
    const [{ game }, puzzle] = [this.#state.near.session, this.#puzzle];
    if (!game || !puzzle || game.phase === "paused") return "";
    if (game.phase === "over") return this.#note();
    if (!puzzle.task.target) return say(`puzzle.how.${puzzle.task.name}`);
    const fitsBoth = game.stacks.some(
      ({ up }) => up.length && fittingPiles(game.view, up[up.length - 1]).length > 1,
    );
    return say(fitsBoth ? "puzzle.how.both" : "puzzle.how.shed");
  }

  draw() {
    const [{ game }, run, puzzle] = [this.#state.near.session, this.#run, this.#puzzle];
    const isOver = game?.phase === "over";
    const isRushOver = run instanceof Rush && run.isOver;
    document.body.classList.toggle("judging", isOver && !isRushOver);
    nextButton.hidden = !isOver || run instanceof Rush;
    this.#drawScore();
    if (!nextButton.hidden) find("#status").hidden = true;
    if (!game || !puzzle) return this.#drawChoices();
    if (puzzle.task.target) fanStacks(game.view);
    if (isOver && isRushOver) this.#drawRushResult(run);
    else if (isOver) this.#drawVerdict(game, puzzle);
  }

  /** @param {News} news */
  respond({ entered }) {
    const [{ game }, run, puzzle] = [this.#state.near.session, this.#run, this.#puzzle];
    if (!game || !puzzle || !entered) return;
    if (entered === "over") {
      if (!(run instanceof Rush && run.isOver && run.solved > run.best)) skipEffects();
      if (puzzle.result?.winner) announce("verdict", lineInWords(game.view, puzzle.line));
    } else if (entered === "race" || entered === "choose") {
      const sides = (puzzle.task.name === "block" ? [0, 1] : [0]).map((seat) =>
        describeSide(this.#state, game, seat),
      );
      announce("phase", [`${taskOf(puzzle)}.`, describePiles(game.view), ...sides].join(" "));
    }
  }

  async #open() {
    await this.#progress.isKnown;
    if (address().hash) {
      const retry = retryIn(address().hash);
      if (retry) this.#deal(new Moment(retry));
      else this.#state.near.session.leave("broken_link");
    }
    preparePuzzle(levelOf(this.#progress), "any");
    for (const mayAsk of [false, true]) {
      this.#coaching = await loadCoaching(mayAsk);
      this.#state.changed();
    }
  }

  /** Puts the next puzzle of a run on the table, unless the player leaves while it is made. */
  async #deal(run = this.#run) {
    if (!run || this.#isDealing) return;
    const { session } = this.#state.near;
    const before = session.game;
    this.#isDealing = true;
    try {
      const puzzle = await run.next();
      if (session.game !== before) return;
      if (!puzzle) return session.leave("unreachable");
      this.#run = run;
      this.#puzzle = puzzle;
      // Only a rush deals by itself. Otherwise a button was pressed, where a card may now lie.
      if (!(run instanceof Rush && run.tried)) guard(board);
      sitAtDrill(this.#state, puzzle, run instanceof Rush ? RUSH_MS - run.spentMs : undefined);
    } catch (error) {
      if (!(error instanceof RecordError || error instanceof RulesError)) throw error;
      session.leave("broken_link");
    } finally {
      this.#isDealing = false;
    }
  }

  /** Goes back to the replay of a moment that was found. Otherwise deals the next puzzle. */
  #goOn() {
    if (this.#run instanceof Moment && this.#puzzle?.result?.winner === 0) goBack();
    else this.#deal();
  }

  #drawChoices() {
    const [progress, { missed, habit }] = [this.#progress, this.#coaching];
    const [theme, count] = [chosenTheme(), unsolved(progress, missed).length];
    setText(find("#puzzle-level"), written(levelOf(progress)));
    setText(find("#puzzle-solved"), written(progress.of("puzzle").total));
    setText(find("#puzzle-rush"), written(progress.of("rush").best || "–"));
    const key = theme === "own" && !count ? "none" : theme;
    const advised = habit?.drill === theme ? say("puzzle.advised") : "";
    setText(find("#theme-note"), `${say(`puzzle.about.${key}`, { count })} ${advised}`.trim());
  }

  #drawScore() {
    const [{ game }, run, puzzle] = [this.#state.near.session, this.#run, this.#puzzle];
    clearTimeout(this.#timer);
    if (!game || !puzzle || game.phase === "over") return drawScoreboard();
    const leftMs =
      run instanceof Rush ? Math.max(RUSH_MS - run.spentMs - elapsedMs(game), 0) : null;
    drawScoreboard({
      score: taskOf(puzzle),
      note: this.#note(),
      leftMs,
      filled: puzzle.shed / (puzzle.task.target || 1),
    });
    if (leftMs === null) return;
    if (game.phase === "race") this.#timer = setTimeout(() => this.#drawScore(), TICK_MS);
  }

  #note() {
    const run = this.#run;
    if (run instanceof Rush) return say("rush.solved", { count: run.solved });
    if (run instanceof Moment || run?.about) return say("puzzle.from_your_game");
    return say("level.numbered", { level: levelOf(this.#progress) });
  }

  /**
   * @param {Game} game
   * @param {PuzzleGame} puzzle
   */
  #drawVerdict({ view }, puzzle) {
    const isRight = puzzle.result?.winner === 0;
    const isMoment = this.#run instanceof Moment;
    const seconds = Math.round(Number(puzzle.result?.ms) / 100) / 10;
    const way = isMoment ? (isRight ? "over.back_to_replay" : "puzzle.try_again") : "puzzle.next";
    setText(nextButton, say(way));
    drawResult(this.#state, {
      title: say(isRight ? (isMoment ? "puzzle.found" : "puzzle.right") : "puzzle.wrong", {
        seconds,
      }),
      isGood: isRight,
      picture: { of: puzzle, make: () => [makeLine(view, puzzle.line)] },
      detail: isRight ? "" : lineInWords(view, puzzle.line),
      again: say(way),
      press: () => this.#goOn(),
    });
  }

  /** @param {Rush} rush */
  #drawRushResult({ solved, tried, best }) {
    drawResult(this.#state, {
      title: say("rush.solved", { count: solved }),
      isGood: solved > best,
      news: best && solved > best ? say("summary.best") : "",
      figures: [
        [written(tried - solved), say("rush.wrong")],
        [written(Math.max(best, solved)), say("puzzle.rush")],
      ],
      again: say("over.again"),
      press: () => this.#deal(new Rush(this.#progress)),
    });
  }
}

function chosenTheme() {
  return /** @type {Theme | "own"} */ (themes.find(({ checked }) => checked)?.value ?? "any");
}

/** @param {PuzzleGame} puzzle */
function taskOf({ task }) {
  return say(`puzzle.task.${task.name}`, { count: task.target });
}
