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
from spit.sim.game import play_game
from spit.table.messages import rules_data
from tests.support.diagram import position as drawn
from tests.support.rule_sets import EVERY_RULE_SET
from tests.support.sources import SOURCES, with_sources

FITTING, MOVES, SUGGESTIONS = (
    f"{SOURCES}/engine/{name}.js" for name in ("rules/fitting", "rules/legal-moves", "suggestions")
)
BURIED_UNDER_ITS_TWIN = """
    seat 0: 7S 7H | KD | KC | 2C | 4D; deck 8S
    seat 1: JC | - | - | - | -; deck 9S
    piles: 6H | … TD"""


def as_the_page_has_it(position, *seats):
    """A view with the resolved rules in place of their name."""
    view = msgspec.to_builtins(view_of(position, *seats))
    return view | {"rules": rules_data(position.rules)}


def as_json(value):
    return msgspec.json.encode(value).decode()


def test_the_page_knows_what_fits(arrive):
    page = with_sources(arrive().page)
    ask = f"""async json => {{
      const [{{ fits }}, [rules, pairs]] = [await import('{FITTING}'), JSON.parse(json)];
      return pairs.map(pair => Number(fits(rules, ...pair))).join("");
    }}"""
    for name in (each for each in EVERY_RULE_SET if each.startswith("speed") and "=" not in each):
        rules = rules_named(name)
        pairs = [(card, top) for card in rules.pack for top in (*rules.pack, None) if card != top]
        answer = page.evaluate(ask, as_json([rules_data(rules), pairs]))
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
      const m = {{ ...await import('{MOVES}'), ...await import('{SUGGESTIONS}') }};
      return JSON.parse(views).map(view => {{
        const all = [...view.sides[0].stacks.keys()];
        const shifts = all.flatMap(from => all.map(to => m.canShift(view, 0, {{ from, to }})));
        return [m.suggestion(view, 0)?.kind ?? null, shifts];
      }});
    }}"""
    views = as_json([as_the_page_has_it(each, 0) for each in positions])
    stacks = range(rules_named(rules).stack_count)
    for position, (kind, shifts) in zip(
        positions, with_sources(arrive().page).evaluate(ask, views), strict=True
    ):
        moves = [apply(position, Move(0, a, b)) for a in stacks for b in stacks]
        assert shifts == [isinstance(result, Position) for result in moves]
        assert (kind is None) == is_stuck(position, 0)
        assert (kind == "play") == bool(legal_moves.plays(view_of(position, 0), 0))


def test_following_the_hints_digs_out_a_card_of_the_right_colour(arrive):
    page, position = with_sources(arrive().page), drawn(BURIED_UNDER_ITS_TWIN, "spit+alternate")
    ask = f"""view => import('{SUGGESTIONS}')
      .then(m => m.uncoveringShift(view, 0, m.suggestion(view, 0).stack))"""
    for _ in range(2):
        shift = page.evaluate(ask, msgspec.json.decode(as_json(as_the_page_has_it(position))))
        position = apply(position, Move(0, shift["from"], shift["to"]))
    assert legal_moves.plays(view_of(position), 0) == [Play(0, 0, 0)]
