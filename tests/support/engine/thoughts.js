// The port's half of thoughts.py.

export function thoughts(engine, { seat, views }) {
  const [legal, strategy] = [engine["rules/legal-moves"], engine["bots/strategy"]];
  const rules = engine["rules/house"].rulesNamed(views[0].rules);
  const memory = new engine["bots/memory"].Memory();
  return views.map((sent) => {
    const view = engine["rules/view"].withRules(sent, rules);
    memory.see(view);
    const [plays, moves] = [legal.plays(view, seat), legal.uncoveringMoves(view, seat)];
    return {
      known: [0, 1].map((each) => memory.stacks(view, each)),
      may_choose: legal.mayChoose(view, seat),
      turns: legal.turns(view, seat).map(({ stack }) => stack),
      plays: plays.map(({ stack, pile }) => [stack, pile]),
      moves: moves.map(({ stack, to }) => [stack, to]),
      play_scores: plays.length ? strategy.playScores(view, plays, memory) : [],
      move_scores: moves.length ? strategy.moveScores(view, moves, memory) : [],
      best_move: moves.length ? moves.indexOf(strategy.bestMove(view, moves, memory)) : null,
    };
  });
}
