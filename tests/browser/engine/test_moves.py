from random import Random

import msgspec
import pytest

from spit.rules import legal_moves
from spit.rules.actions import Move, Play
from spit.rules.house import rules_named
from spit.rules.judge import apply
from spit.rules.position import Position
from spit.rules.stuck import is_stuck
from spit.rules.view import view_of
from spit.server.http.assets import assets
from spit.sim.game import play_game
from tests.support.diagram import position as drawn
from tests.support.rule_sets import EVERY_RULE_SET

MOVES, RULES = (assets().url(f"scripts/engine/{name}.js") for name in ("moves", "rules"))
BURIED_UNDER_ITS_TWIN = """
    seat 0: 7S 7H | KD | KC | 2C | 4D; deck 8S
    seat 1: JC | - | - | - | -; deck 9S
    piles: 6H | … TD"""


def test_the_page_reads_every_name_of_rules_and_knows_what_fits(arrive):
    page = arrive().page
    ask = f"all => import('{RULES}').then(m => all.map(n => m.nameOfRules(m.rulesNamed(n))))"
    assert page.evaluate(ask, EVERY_RULE_SET) == EVERY_RULE_SET

    ask = f"""([rules, pairs]) => import('{MOVES}')
      .then(m => JSON.parse(pairs).map(pair => Number(m.fits({{ rules }}, ...pair))).join(""))"""
    for name in (each for each in EVERY_RULE_SET if each.startswith("speed") and "=" not in each):
        rules = rules_named(name)
        pairs = [(card, top) for card in rules.pack for top in (*rules.pack, None) if card != top]
        answer = page.evaluate(ask, [name, msgspec.json.encode(pairs).decode()])
        assert answer == "".join(str(int(rules.fits(*pair))) for pair in pairs), name


def racing_positions(rules):
    record = play_game("page", (3, 3), rules=rules).record
    position = record.start
    for _, action in record.actions:
        position = apply(position, action)
        if position.racing:
            yield position


@pytest.mark.parametrize(
    "rules", ["spit", "spit+alternate", "spit+doubles+jokers+four-stacks", "speed+no-wrap"]
)
def test_the_pages_moves_agree_with_the_real_ones(arrive, rules):
    positions = list(racing_positions(rules))
    positions = Random(0).sample(positions, min(len(positions), 300))
    ask = f"""async views => {{
      const m = await import('{MOVES}');
      return JSON.parse(views).map(view => {{
        const all = [...view.sides[0].stacks.keys()];
        const shifts = all.flatMap(from => all.map(to => m.canShift(view, 0, {{ from, to }})));
        return [m.suggestion(view, 0)?.kind ?? null, shifts];
      }});
    }}"""
    views = msgspec.json.encode([view_of(each, 0) for each in positions]).decode()
    stacks = range(rules_named(rules).stack_count)
    for position, (kind, shifts) in zip(positions, arrive().page.evaluate(ask, views), strict=True):
        moves = [apply(position, Move(0, a, b)) for a in stacks for b in stacks]
        assert shifts == [isinstance(result, Position) for result in moves]
        assert (kind is None) == is_stuck(position, 0)
        assert (kind == "play") == bool(legal_moves.plays(view_of(position, 0), 0))


def test_following_the_hints_digs_out_a_card_of_the_right_colour(arrive):
    page, position = arrive().page, drawn(BURIED_UNDER_ITS_TWIN, "spit+alternate")
    ask = f"""view => import('{MOVES}')
      .then(m => m.uncoveringShift(view, 0, m.suggestion(view, 0).stack))"""
    for _ in range(2):
        shift = page.evaluate(ask, msgspec.json.decode(msgspec.json.encode(view_of(position))))
        position = apply(position, Move(0, shift["from"], shift["to"]))
    assert legal_moves.plays(view_of(position), 0) == [Play(0, 0, 0)]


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
