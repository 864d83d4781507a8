// What can be done to a position, and why it may be refused.

export type Spit = { type: "spit" | "forced-spit" };
export type Play = { type: "play"; seat: number; stack: number; pile: number };
export type Turn = { type: "turn"; seat: number; stack: number };
export type Move = { type: "move"; seat: number; stack: number; to: number };
export type Choose = { type: "choose"; seat: number; pile: number };
export type End = { type: "end"; winner: number; reason: "resigned" | "left" | "rounds" };

export type RaceAction = Play | Turn | Move;
export type Action = Spit | RaceAction | Choose | End;

/** When several apply, the first in this list is given. */
export type Refusal =
  | "game_over"
  | "wrong_phase"
  | "not_your_choice"
  | "not_stuck"
  | "nothing_to_turn"
  | "no_face_up_card"
  | "no_such_pile"
  | "does_not_fit";
