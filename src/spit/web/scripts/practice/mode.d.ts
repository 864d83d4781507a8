import type { News } from "../game/state.js";

/** The ladder, the sprint, puzzles or a challenge, as the page around it sees it. */
export interface Mode {
  /** What the start button does. */
  start(): void;
  /** Brings the mode's own state level with the table's, before anything is drawn. */
  follow(news: News): void;
  /** Makes the mode's own elements show the state. */
  draw(): void;
  /** What the status line says, if not the usual advice. */
  status?(): string;
  /** Does what should happen once, after the drawing. */
  respond?(news: News): void;
}
