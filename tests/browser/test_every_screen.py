import pytest

from tests.support.inspection import accessibility_faults, layout_faults
from tests.support.player import SCREENS
from tests.support.tour import tour


def faults_on_tour(player, inspect):
    found = {}
    tour(player, lambda screen: found.update({screen: inspect(player.page)}))
    assert len(found) >= 40
    return {screen: faults for screen, faults in found.items() if faults}


@pytest.mark.parametrize("language", ["en", "hi"])
@pytest.mark.parametrize("screen", SCREENS)
def test_everything_fits_and_targets_are_large_enough(arrive, screen, language):
    player = arrive(screen, language, path=None, leftHanded=language == "hi")
    assert faults_on_tour(player, layout_faults) == {}


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize(("screen", "language"), [("laptop", "en"), ("phone", "hi")])
def test_wcag_2_2_aa(arrive, screen, language, theme):
    # axe cannot judge contrast on a gradient, so the felt is given its least favourable shade.
    flat = "addEventListener('DOMContentLoaded', () => document.querySelector('#table')?.style"
    flat += f".setProperty('background', 'var(--felt-{'lit' if theme == 'dark' else 'edge'})'));"
    player = arrive(screen, language, path=None, script=flat, theme=theme)
    assert faults_on_tour(player, accessibility_faults) == {}
