"""Where the tutorial's lessons lie, how long they stay, and going on from one."""

import pytest
from playwright.sync_api import expect

from tests.support.board_layout import board_faults, faults_at_every_size, stretch_english

# How far the lesson is from the marked place, and its tip from that place's middle.
DISTANCES = """() => {
  const [lesson, place] = ["#lesson", ".hinted"].map((each) =>
    document.querySelector(each).getBoundingClientRect());
  const strip = document.querySelector(".lesson");
  const { left, width } = getComputedStyle(strip, "::after");
  const tip = strip.getBoundingClientRect().left + parseFloat(left) + parseFloat(width) / 2;
  return {
    apart: Math.max(place.top - lesson.bottom, lesson.top - place.bottom) / place.height,
    isAimed: place.left < tip && tip < place.right && lesson.left < tip && tip < lesson.right,
  };
}"""


def lesson_of(player):
    return player.page.locator("#lesson")


def do_as_told(player):
    marked = player.page.locator(".hinted")
    if player.phase == "ready":
        player.spit()
    else:
        (marked if marked.count() else player.stack(player.useful_stack())).click()
    player.catch_up()


def lesson_faults(page):
    faults, found = board_faults(page), page.evaluate(DISTANCES)
    return faults + ([] if found["isAimed"] and found["apart"] < 1.2 else [f"far off: {found}"])


@pytest.mark.parametrize("language", ["en", "hi", "longer"])
@pytest.mark.soak
def test_a_lesson_lies_beside_its_card_and_covers_none(arrive, monkeypatch, language):
    if language == "longer":
        stretch_english(monkeypatch)
    player = arrive(language=language.replace("longer", "en"), leftHanded=language == "hi")
    for name in ("play", "choose", "last"):
        expect(player.visit(f"?tutorial={name}").page.locator(".hinted")).to_have_count(1)
        assert faults_at_every_size(player.page, lesson_faults) == {}, name


@pytest.mark.soak
def test_a_reload_at_any_lesson_goes_on_from_it(arrive):
    player = arrive()
    player.control("tutorial").click()
    player.expect_phase("ready")
    seen = []
    while player.phase != "over":
        if (lesson := lesson_of(player).inner_text()) not in seen:
            seen.append(lesson)
            tops = player.tops("[data-stack], [data-pile]")
            expect(lesson_of(player.reload())).to_have_text(lesson)
            assert player.tops("[data-stack], [data-pile]") == tops
        do_as_told(player)
    assert len(seen) == 11
    assert player.page.url == player.host.url


def test_the_language_switch_keeps_the_lesson(arrive):
    player = arrive(path="?tutorial=two")
    player.stack(2).click()
    expect(lesson_of(player)).to_contain_text("Equal cards merge")
    player.page.locator('.languages [hreflang="hi"]').click()
    expect(lesson_of(player)).to_contain_text("एक जैसे नंबर")


@pytest.mark.parametrize("name", ["nonsense", "constructor"])
def test_an_unknown_lesson_starts_at_the_beginning(arrive, name):
    expect(lesson_of(arrive(path=f"?tutorial={name}"))).to_contain_text("to begin")


@pytest.mark.parametrize(("name", "words"), [("run", "on your own"), ("win", "you win the game")])
def test_no_hint_takes_a_lesson_away(arrive, name, words):
    player = arrive(path=None)
    player.page.clock.install(time=0)
    player.visit(f"?tutorial={name}").expect_phase("race")
    player.page.clock.run_for(60_000)
    expect(player.page.locator(".hinted")).to_have_count(1)
    expect(lesson_of(player)).to_contain_text(words)


def test_a_left_handed_lesson_is_spoken_with_the_stack_counted_from_the_left(arrive):
    player = arrive(path="?tutorial=merge", leftHanded=True)
    expect(player.page.locator("#announcer")).to_contain_text("Click it. Stack 2: 5.")
    player.page.keyboard.press("s")
    expect(lesson_of(player)).to_contain_text("empty stack")
