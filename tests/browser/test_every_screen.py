import pytest

from spit.store import nicknames
from tests.support.inspection import (
    DESKTOP_SIZES,
    HANDHELD_SIZES,
    TIGHTEST_SIZES,
    accessibility_faults,
    layout_faults,
    layout_faults_at,
)
from tests.support.languages import stretched_english
from tests.support.markup import markup_faults
from tests.support.tour import SCREENS_ON_TOUR, tour

pytestmark = pytest.mark.timeout(900)

SMALLEST_SIZES = [(320, 568, 100), (568, 320, 100)]
MAIN_SCREENS = {"start", "settings", "race", "won", "stats", "replay", "invite", "puzzle", "lobby"}
PANELS = """[...document.querySelectorAll("dialog[id], .panel[id]")].map(
  (each) => [each.id, each.checkVisibility()])"""


@pytest.fixture(autouse=True)
def longest_nicknames(monkeypatch):
    """Chance would otherwise decide whether a title wraps."""

    grown_from = nicknames.grown_from

    def longest(seed, face=None):
        number = max(grown_from(seed).number, 10)
        return nicknames.Nickname(10, "elephant", number)

    monkeypatch.setattr(nicknames, "grown_from", longest)


def faults_on_tour(player, inspect):
    """The tour stops once at each screen, and shows every panel and dialog that its pages hold."""
    found, held, shown = {}, set(), set()

    def look(screen):
        assert screen not in found
        for id, is_shown in player.page.evaluate(PANELS):
            (shown if is_shown else held).add(id)
        found[screen] = inspect(screen, player.page)

    tour(player, look)
    faults = [f"{screen}: {faults}" for screen, faults in found.items() if faults]
    faults += [f"the tour never shows #{id}" for id in held - shown]
    assert len(found) == SCREENS_ON_TOUR, faults
    return "\n".join(faults)


def layout_at(sizes, **options):
    return lambda _, page: layout_faults_at(page, sizes, **options)


def with_flat_felt(theme):
    """axe cannot judge contrast on a gradient, so the felt is given its least favourable shade."""
    shade = "lit" if theme == "dark" else "edge"
    return f"""addEventListener("DOMContentLoaded", () =>
      document.querySelector("#table")?.style.setProperty("background", "var(--felt-{shade})"));"""


def test_every_screen_fits_the_smallest_phone_and_the_main_ones_are_accessible(arrive):
    player = arrive("phone", "hi", path=None, script=with_flat_felt("dark"), theme="dark")

    def inspect(screen, page):
        faults = accessibility_faults(page) if screen in MAIN_SCREENS else []
        return faults or layout_faults_at(page, SMALLEST_SIZES)

    faults = faults_on_tour(player, inspect)
    assert not faults, faults


@pytest.mark.soak
@pytest.mark.parametrize("language", ["en", "hi"])
@pytest.mark.parametrize(
    ("screen", "sizes"), [("phone", HANDHELD_SIZES), ("laptop", DESKTOP_SIZES)]
)
def test_nothing_overlaps_is_clipped_or_is_too_small(arrive, screen, sizes, language):
    player = arrive(screen, language, path=None, leftHanded=language == "hi")
    faults = faults_on_tour(player, layout_at(sizes))
    assert not faults, faults


@pytest.mark.soak
def test_the_layouts_hold_with_longer_words(arrive):
    with stretched_english():
        player = arrive("phone", path=None)
        faults = faults_on_tour(player, layout_at(TIGHTEST_SIZES, may_scroll=True))
        assert not faults, faults


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".solo", "margin-top: -40px", "overlap"),
        (".tile", "white-space: nowrap; font-size: 30px", "clipped"),
        (".ways", "width: 500px", "scrolls sideways"),
        (".solo .button", "min-height: 30px; font-size: 10px", "too small"),
    ],
)
def test_the_check_of_layout_finds_a_planted_fault(arrive, selector, style, fault):
    page = arrive("phone").page
    assert layout_faults(page) == []
    page.eval_on_selector(selector, "(element, style) => (element.style.cssText = style)", style)
    assert any(found.startswith(fault) for found in layout_faults(page))


@pytest.mark.soak
@pytest.mark.parametrize(
    ("screen", "language", "theme"), [("laptop", "en", "light"), ("phone", "hi", "dark")]
)
def test_wcag_2_2_aa_and_valid_markup(arrive, screen, language, theme):
    player = arrive(screen, language, path=None, script=with_flat_felt(theme), theme=theme)
    markup = []

    def inspect(_, page):
        markup.append(page.content())
        return accessibility_faults(page)

    faults = faults_on_tour(player, inspect)
    assert not faults, faults
    assert markup_faults(dict(enumerate(markup))) == {}
