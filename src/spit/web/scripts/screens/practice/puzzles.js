// Puzzles: the choice of theme, the puzzle on the table, and its verdict.
import { skipEffects } from "../../board/effects.js";
import { board } from "../../board/places.js";
import { world } from "../../device/world.js";
import { find, findAll, onAction, setText } from "../../dom.js";
import { layoutOf } from "../../engine/drills/puzzle.js";
import { RecordError } from "../../engine/records.js";
import { RulesError } from "../../engine/rules/house.js";
import { fittingPiles } from "../../engine/rules/legal-moves.js";
import { guard } from "../../guard.js";
import { elapsedMs } from "../../hud/stopwatch.js";
import { address, goBack, setAddress } from "../../navigation/browser.js";
import { retryIn } from "../../navigation/positions.js";
import { announce } from "../../speech/announcer.js";
import { describePiles, describeSide } from "../../speech/describe.js";
import { say, written } from "../../words.js";
import { sitAtDrill } from "./drill-table.js";
import { AtLeisure, Moment, RUSH_MS, Rush, levelOf, puzzleOf, unsolved } from "./puzzle-runs.js";
import { fanStacks, lineInWords, makeLine } from "./puzzle-screen.js";
import { loadCoaching, preparePuzzle } from "./puzzle-supply.js";
import { drawResult } from "./result.js";
import { drawScoreboard } from "./scoreboard.js";
import { drawScoreResult } from "./scores.js";
/** @import { Played } from "../../engine/drills/drill.js" */
/** @import { Theme } from "../../engine/drills/puzzle-maker.js" */
/** @import { PuzzleGame } from "../../engine/drills/puzzle.js" */
/** @import { Layout } from "../../engine/drills/solver.js" */
/** @import { ToPractise } from "../../protocol.js" */
/** @import { Game } from "../../session/game.js" */
/** @import { News, State } from "../../session/state.js" */
/** @import { Sitting } from "./drill-table.js" */
/** @import { Progress } from "./progress.js" */
/** @import { RushNote } from "./puzzle-runs.js" */

/**
 * @typedef {object} PuzzleNote The puzzle on the table, and the run that it is part of.
 * @property {Layout} layout as it was dealt
 * @property {Sitting} sitting
 * @property {string} hash the moment of a game that it is, if any
 * @property {RushNote} [rush]
 * @property {string | null} [about] the player's own missed run that it is
 */

const TICK_MS = 250;
/** The themes are offered once so many puzzles are solved, or when a link names one. */
const SOLVED_FOR_THEMES = 3;
/**
 * A puzzle of a rush that is taken up from here is paused, before any card has been seen.
 * @type {Played}
 */
const UNTOUCHED = { moves: [], ms: 0 };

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
  /** @type {{layout: Layout, sitting: () => Sitting} | null} */
  #dealt = null;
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
    chooseTheme(asked);
    for (const theme of themes) theme.addEventListener("change", () => state.changed());
    onAction("rush", () => this.#startRush());
    onAction("next", () => this.#goOn());
    addEventListener("keydown", ({ code, repeat, target }) => {
      const isOnControl = target instanceof Element && target.closest("a, button, summary, dialog");
      if (["Space", "Enter"].includes(code) && !repeat && !isOnControl && !nextButton.hidden) {
        this.#goOn();
      }
    });
    this.#prepare();
  }

  start() {
    this.#deal(this.#atLeisure());
  }

  note() {
    const [run, dealt] = [this.#run, this.#state.near.session.isJoined && this.#dealt];
    /** @type {PuzzleNote | null} */
    const puzzle = dealt
      ? {
          layout: dealt.layout,
          sitting: dealt.sitting(),
          hash: address().hash,
          rush: run instanceof Rush ? run.note : undefined,
          about: run instanceof AtLeisure ? run.about : undefined,
        }
      : null;
    return { theme: chosenTheme(), puzzle };
  }

  /** @param {ReturnType<Puzzles["note"]>} [note] */
  open(note) {
    const [{ session }, { hash }] = [this.#state.near, address()];
    const earlier = note?.puzzle?.hash === hash ? note.puzzle : undefined;
    chooseTheme(note?.theme);
    const goesOn = earlier?.rush && earlier.rush.spentMs < RUSH_MS;
    if (!goesOn) this.#progress.closeRush();
    if (!earlier && !hash) return false;
    const run = this.#runOf(hash, earlier);
    session.leave(run ? "connecting" : "broken_link");
    this.#run = run;
    this.#deal(run, earlier?.sitting, earlier?.layout);
    return true;
  }

  leave() {
    if (this.#run instanceof Rush) this.#run.stop();
    this.#state.changed();
  }

  /** @param {News} news */
  follow(news) {
    const [{ game, ticket, trouble }, run] = [this.#state.near.session, this.#run];
    // A verdict that is there from the first was given before the page was loaded.
    const result = news.entered === "over" && !news.fresh ? this.#puzzle?.result : null;
    if (run instanceof Rush) this.#followRush(run, news);
    else if (run instanceof AtLeisure && result && ticket) run.judged(result, ticket.game);
    if (game || trouble) return;
    this.#run = null;
    // The start screen is no moment's, and a reload should not bring one back.
    if (address().hash) setAddress(address().href.split("#")[0]);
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
    const [{ game }, puzzle] = [this.#state.near.session, this.#puzzle];
    if (!game || !puzzle || !entered) return;
    if (entered === "over") {
      skipEffects();
      if (puzzle.result?.winner) announce("verdict", lineInWords(game.view, puzzle.line));
    } else if (entered === "race" || entered === "choose") {
      const sides = (puzzle.task.name === "block" ? [0, 1] : [0]).map((seat) =>
        describeSide(this.#state, game, seat),
      );
      announce("phase", [`${taskOf(puzzle)}.`, describePiles(game.view), ...sides].join(" "));
    }
  }

  /**
   * @param {Rush} rush
   * @param {News} news
   */
  #followRush(rush, { entered, fresh }) {
    const [{ session }, puzzle] = [this.#state.near, this.#puzzle];
    rush.stopIfCounted();
    if (!session.game && session.trouble !== "connecting") rush.stop();
    else if (rush.isOver) {
      if (!puzzle?.result) session.send({ type: "resign" });
    } else if (entered === "over" && fresh) this.#deal(rush, UNTOUCHED);
    else if (entered === "over" && puzzle?.result) {
      world.callAt(world.now() + rush.judged(puzzle.result, puzzle), () => {
        if (this.#puzzle === puzzle && session.game && !rush.isOver) this.#deal();
      });
    }
  }

  /**
   * The run that the page opens with, or null if its address is damaged.
   * @param {string} hash
   * @param {PuzzleNote} [earlier]
   */
  #runOf(hash, earlier) {
    if (earlier?.rush) return new Rush(this.#progress, earlier.rush);
    if (!hash) return Object.assign(this.#atLeisure(), { about: earlier?.about ?? null });
    const retry = retryIn(hash);
    return retry && new Moment(retry);
  }

  #atLeisure() {
    return new AtLeisure(this.#progress, chosenTheme(), () => this.#coaching.missed);
  }

  async #startRush() {
    await this.#progress.closeRush();
    this.#deal(new Rush(this.#progress));
  }

  async #prepare() {
    await this.#progress.isKnown;
    preparePuzzle(levelOf(this.#progress), "any");
    for (const mayAsk of [false, true]) {
      this.#coaching = await loadCoaching(mayAsk);
      this.#state.changed();
    }
  }

  /**
   * Puts the next puzzle of a run on the table, unless the player leaves while it is made.
   * @param {AtLeisure | Rush | Moment | null} [run]
   * @param {Played} [played] where to take it up
   * @param {Layout} [layout] its cards, if it has been dealt before
   */
  async #deal(run = this.#run, played, layout) {
    if (!run || this.#isDealing) return;
    const { session } = this.#state.near;
    const { game, trouble } = session;
    this.#isDealing = true;
    try {
      await this.#progress.isKnown;
      const puzzle = await (layout && !(run instanceof Moment) ? puzzleOf(layout) : run.next());
      if (session.game !== game || session.trouble !== trouble) return;
      if (!puzzle) return session.leave("unreachable");
      this.#run = run;
      this.#puzzle = puzzle;
      // Only a rush deals by itself. Otherwise a button was pressed, where a card may now lie.
      if (!(run instanceof Rush && run.tried)) guard(board);
      const limitMs = run instanceof Rush ? RUSH_MS - run.spentMs : undefined;
      this.#dealt = {
        layout: layoutOf(puzzle.position),
        sitting: sitAtDrill(this.#state, puzzle, limitMs, played),
      };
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
    find("#themes").hidden &&= theme === "any" && progress.of("puzzle").total < SOLVED_FOR_THEMES;
    find("#puzzle-cards").hidden = !find("#themes").hidden;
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
    // No clock runs while a pile is chosen.
    const found = seconds ? say("puzzle.found_in", { seconds }) : say("puzzle.found");
    drawResult(this.#state, {
      kind: "puzzle",
      title: !isRight ? say("puzzle.wrong") : isMoment ? found : say("puzzle.right"),
      isGood: isRight,
      picture: { of: puzzle, make: () => [makeLine(view, puzzle.line)] },
      detail: isRight ? "" : lineInWords(view, puzzle.line),
      again: say(way),
      press: () => this.#goOn(),
    });
  }

  /** @param {Rush} rush */
  #drawRushResult({ id, solved: count, tried, best }) {
    drawScoreResult(this.#state, {
      id,
      count,
      best,
      recent: this.#progress.of("rush").recent,
      title: say("rush.solved", { count }),
      aside: tried > count ? say("rush.wrong", { count: tried - count }) : "",
      chart: say("rush.chart"),
      share: {
        text: say("rush.share", { count }),
        title: say("rush.start"),
        unit: say("picture.puzzles", { count }),
      },
      press: () => this.#startRush(),
    });
  }
}

/** @param {string | null} [name] */
function chooseTheme(name) {
  for (const theme of themes) theme.checked ||= theme.value === name;
}

function chosenTheme() {
  return /** @type {Theme | "own"} */ (themes.find(({ checked }) => checked)?.value ?? "any");
}

/** @param {PuzzleGame} puzzle */
function taskOf({ task }) {
  return say(`puzzle.task.${task.name}`, { count: task.target });
}
