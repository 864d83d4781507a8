from functools import partial
from random import Random

import pytest

from spit.lobby.nicknames import nickname
from spit.server.http import guests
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
from tests.support.tour import tour

pytestmark = pytest.mark.timeout(900)


@pytest.fixture(autouse=True)
def longest_nicknames(monkeypatch):
    """Chance would otherwise decide whether a title wraps."""

    def longest(language, _):
        return max((nickname(language, Random(n)) for n in range(100)), key=lambda n: len(n.name))

    monkeypatch.setattr(guests, "nickname", longest)


def faults_on_tour(player, inspect):
    found = {}
    tour(player, lambda screen: found.update({screen: inspect(player.page)}))
    assert len(found) >= 50
    return "\n".join(f"{screen}: {faults}" for screen, faults in found.items() if faults)


@pytest.mark.parametrize("language", ["en", "hi"])
@pytest.mark.parametrize(
    ("screen", "sizes"), [("phone", HANDHELD_SIZES), ("laptop", DESKTOP_SIZES)]
)
def test_nothing_overlaps_is_clipped_or_is_too_small(arrive, screen, sizes, language):
    player = arrive(screen, language, path=None, leftHanded=language == "hi")
    faults = faults_on_tour(player, partial(layout_faults_at, sizes=sizes))
    assert not faults, faults


def test_the_layouts_hold_with_longer_words(arrive):
    with stretched_english():
        player = arrive("phone", path=None)
        faults = faults_on_tour(
            player, partial(layout_faults_at, sizes=TIGHTEST_SIZES, may_scroll=True)
        )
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


@pytest.mark.parametrize(
    ("screen", "language", "theme"), [("laptop", "en", "light"), ("phone", "hi", "dark")]
)
def test_wcag_2_2_aa_and_valid_markup(arrive, screen, language, theme):
    # axe cannot judge contrast on a gradient, so the felt is given its least favourable shade.
    flat = "addEventListener('DOMContentLoaded', () => document.querySelector('#table')?.style"
    flat += f".setProperty('background', 'var(--felt-{'lit' if theme == 'dark' else 'edge'})'));"
    player = arrive(screen, language, path=None, script=flat, theme=theme)
    markup = []

    def inspect(page):
        markup.append(page.content())
        return accessibility_faults(page)

    faults = faults_on_tour(player, inspect)
    assert not faults, faults
    assert markup_faults(dict(enumerate(markup))) == {}
