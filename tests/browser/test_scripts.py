from random import Random

import msgspec

from spit.rules import options
from spit.rules.actions import Move
from spit.rules.cards import PACK
from spit.rules.in_force import CLASSIC
from spit.rules.judge import apply
from spit.rules.position import Position
from spit.rules.stuck import is_stuck
from spit.rules.view import view_of
from spit.server.assets import assets
from spit.sim.game import play_game

MOVES = assets().url("scripts/table/moves.js")


def test_the_pages_rules_agree_with_the_real_ones(arrive):
    page = arrive().page
    pairs = [[card, top] for card in PACK for top in [*PACK, None]]
    ask = f"pairs => import('{MOVES}').then(m => pairs.map(pair => m.fits(...pair)))"
    assert page.evaluate(ask, pairs) == [CLASSIC.fits(*pair) for pair in pairs]

    record, positions = play_game("page", (3, 3)).record, []
    position = record.start
    for _, action in record.actions:
        position = apply(position, action)
        positions += [position] if position.racing else []
    positions = Random(0).sample(positions, min(len(positions), 300))
    ask = f"""async views => {{
      const m = await import('{MOVES}'), five = [0, 1, 2, 3, 4];
      return views.map(view => [
        m.suggestion(view, 0)?.kind ?? null,
        five.flatMap(a => five.map(b => m.canShift(view.sides[0].stacks, a, b))),
      ]);
    }}"""
    answers = page.evaluate(
        ask, msgspec.json.decode(msgspec.json.encode([view_of(p) for p in positions]))
    )
    for position, (kind, shifts) in zip(positions, answers, strict=True):
        moves = [apply(position, Move(0, a, b)) for a in range(5) for b in range(5)]
        assert shifts == [isinstance(result, Position) for result in moves]
        assert (kind is None) == is_stuck(position, 0)
        assert (kind == "play") == bool(options.plays(view_of(position), 0))


def test_a_first_visit_is_under_100_kb_and_a_second_uses_the_cache(arrive, host):
    entries = """performance.getEntries()
        .filter(entry => "transferSize" in entry).map(entry => [entry.name, entry.transferSize])"""
    player = arrive("phone", "hi")
    first = dict(player.page.evaluate(entries))
    assert all(name.startswith(host.url) for name in first)
    assert len(first) > 20
    assert sum(first.values()) <= 100_000
    second = dict(player.visit().page.evaluate(entries))
    assert [name for name, size in second.items() if size and "icon" not in name] == [host.url]
