import pytest

from spit.bots.memory import Memory
from spit.rules.judge import apply
from spit.rules.view import view_of
from spit.sim.game import play_game


def recalled_and_true(rules, seed, skipping=0):
    """For each stack at each moment: what the memory holds, and the stack as it is."""
    record, memory = play_game(seed, (10, 10), rules).record, Memory()
    position = record.start
    for number, (_, action) in enumerate(record.actions):
        position = apply(position, action)
        if skipping and number % skipping == 0:
            continue
        memory.see(view := view_of(position, 0))
        for seat, player in enumerate(position.players):
            yield from zip(memory.stacks(view, seat), player.stacks, strict=True)


@pytest.mark.parametrize("skipping", [0, 40])
@pytest.mark.parametrize("rules", ["spit", "spit+slap+jokers", "spit+four-stacks+alternate"])
def test_it_recalls_face_down_cards_and_is_never_wrong(rules, skipping):
    seen = [pair for seed in "abc" for pair in recalled_and_true(rules, seed, skipping)]
    assert all((stack.down + stack.up)[::-1][: len(cards)] == cards[::-1] for cards, stack in seen)
    assert any(len(cards) > len(stack.up) for cards, stack in seen)


def test_after_a_shuffle_it_knows_only_what_shows():
    assert all(cards == stack.up for cards, stack in recalled_and_true("spit+shuffle", "a"))
