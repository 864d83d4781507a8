import re

import pytest
from playwright.sync_api import expect

from spit.rules.cards import RANKS
from tests.support.positions import GAP, LAST_CARD, RACE


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)


def test_a_stack_key_plays_and_an_arrow_picks_the_pile(arrive):
    player = arrive().start(RACE)
    press(player, "ArrowRight", "a", "s")
    assert player.tops("[data-pile]") == ["6H", "8H"]


def test_the_lift_key_moves_a_card_between_stacks(arrive):
    player = arrive().start(GAP)
    press(player, "ArrowUp", "a", "s")
    player.expect_top(player.stack(1), "7H")


def test_choosing_spitting_and_pausing(arrive):
    player = arrive().start(LAST_CARD)
    for key, phase in (
        ("a", "choose"),
        ("ArrowLeft", "ready"),
        ("Space", "countdown"),
        ("p", "paused"),
        ("p", "countdown"),
    ):
        press(player, key)
        player.expect_phase(phase)


def test_keys_are_physical_and_labelled_by_the_players_layout(arrive):
    layout = "navigator.keyboard.getLayoutMap = async () => new Map([['KeyS', 'े'], ['KeyG', 'क']]);"
    player = arrive(language="hi", script=layout).start(RACE)
    session = player.page.context.new_cdp_session(player.page)
    session.send("Input.dispatchKeyEvent", {"type": "keyDown", "code": "KeyA", "key": "ो"})
    player.expect_top(player.pile(0), "7H")
    expect(player.page.locator('[data-side="mine"] kbd')).to_have_text(
        ["◌ो", "◌े", "D", "F", "क", "स्पेस"]
    )


def test_a_key_can_be_changed_and_swaps_with_one_that_is_taken(arrive):
    player = arrive()
    player.control("settings").click()
    for name, key in (("Stack 1", "j"), ("Stack 2", "d")):
        player.page.get_by_role("button", name=name).click()
        press(player, key)
    player.visit().start(RACE)
    expect(player.page.locator('[data-side="mine"] .stack kbd')).to_have_text(list("JDSFG"))
    press(player, "a", "j", "d")
    assert player.tops("[data-pile]") == ["8H", "6D"]


def test_on_a_left_handed_table_the_keys_still_run_from_the_left(arrive):
    player = arrive(leftHanded=True).start(RACE)
    across = [player.centre(place)[0] for place in (player.deck, player.stack(4), player.stack(0))]
    assert across == sorted(across)
    press(player, "g")
    player.expect_top(player.pile(0), "7H")


SPOKEN = dict(zip(["ace", *"23456789", "10", "jack", "queen", "king"], RANKS, strict=True))


# What is said of a move follows its frame.
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class ByEar:
    """Knows the live region and the accessibility tree, and nothing else of the page."""

    def __init__(self, player):
        self.player = player
        self.region = player.page.locator("#announcer")

    def listen(self, key=None):
        if key:
            self.player.page.keyboard.press(key)
        self.player.catch_up()
        self.player.page.evaluate(TWO_FRAMES)
        return self.region.text_content()

    def choose_key(self):
        piles = re.fullmatch(r"Piles (.+), (.+)\.", self.listen("q")).groups()
        tree = self.player.page.get_by_role("group", name="Your cards").aria_snapshot()
        stacks = re.findall(r"Stack \d: (\w+)(, \d+ hidden)?", tree)
        names = [name for name, _ in stacks]
        for key, name in zip("asdfg", names, strict=True):
            apart = [
                RANKS.index(SPOKEN[name]) - RANKS.index(SPOKEN[top])
                for top in piles
                if name in SPOKEN
            ]
            if any(distance % 13 in (1, 12) for distance in apart):
                return key
        hint = re.search(r"stack (\d)", self.listen("h"))
        return "asdfg"[int(hint[1]) - 1] if hint else None


@pytest.mark.soak
def test_a_whole_round_by_ear_from_the_keyboard(arrive, host):
    player = arrive(relaxed=True)
    ear = ByEar(player)
    for _ in range(20):
        press(player, "Tab")
        if 'button "Play"' in player.page.locator("*:focus").aria_snapshot():
            break
    press(player, "Enter")
    expect(ear.region).to_contain_text("Yours:")
    moves = 0
    while "You hold" not in (heard := ear.listen()) or not moves:
        if "Press Space" in heard:
            assert "Get ready" in ear.listen("Space")
            player.advance(1800)
            assert ear.listen().startswith(("Piles", "You’re both stuck"))
        elif "Your round" in heard:
            ear.listen("ArrowRight" if "right pile looks thinner" in heard else "ArrowLeft")
        elif "Wait while" not in heard and (key := ear.choose_key()):
            moves += 1
            assert len(ear.listen(key).partition("Dheeru:")[0]) < 120  # who speaks after the race
            player.wait(1000)
        else:
            player.wait(1000)
    assert moves >= 10
    assert player.game.position.round == 2
    assert [note for note in player.game.notes if note.kind == "wrong-tap"] == []


def test_the_keys_that_read_out_the_table_are_answered_at_once(arrive):
    player = arrive().start(RACE)
    press(player, "a", "s")
    ear = ByEar(player)
    assert ear.listen("q") == "Piles 8, 6."
    assert ear.listen("w") == "Yours: 3, empty, king, king, ace. 7 left."
    assert ear.listen("e") == "Theirs: jack, queen, king, ace, 3. 6 left."
