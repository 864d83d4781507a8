"""The pages of text and the replay fit every screen, with large text and with long words."""

from contextlib import nullcontext
from pathlib import Path

import pytest
from playwright.sync_api import expect

from spit.pages.addresses import PUBLIC
from spit.pages.assets import WEB
from tests.support.dailies import timed_daily
from tests.support.history import add_games, add_leaders
from tests.support.languages import stretched_english

CHECKS = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
SIZES = [(320, 568), (360, 640), (568, 320), (768, 1024), (1280, 580), (2560, 1440)]
PRIVATE = ["stats", "games", "me", "me/link/replace", "carry", "replay", "report", "nowhere"]


@pytest.mark.parametrize(
    ("language", "text_px"), [("en", 16), ("en", 32), ("hi", 16), ("hi", 32), ("stretched", 16)]
)
@pytest.mark.soak
def test_nothing_overlaps_spills_or_leaves_the_screen(arrive, host, language, text_px):
    player, faults = arrive(language="hi" if language == "hi" else "en", path=None), {}
    page = player.page
    page.request.post(f"{host.url}me", form={"name": "W" * 20, "face": "owl"})
    for secret, ms in ((player.secret, 53_200), ("quick", 20_000), ("slow", 200_000)):
        timed_daily(host, secret, ms)
    game = add_games(host, player.secret, 10)[0]
    add_leaders(host)
    page.request.post(f"{host.url}me/link")
    fonts = {"fontSizes": {"standard": text_px}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", fonts)
    with stretched_english() if language == "stretched" else nullcontext():
        for path in [*(path[1:] for path in PUBLIC if path != "/"), *PRIVATE, f"games/{game}"]:
            player.visit(path).page.evaluate(f"() => {{ {CHECKS} }}")
            expect(page.locator("body")).to_have_css("font-size", f"{text_px}px")
            for width, height in SIZES:
                page.set_viewport_size({"width": width, "height": height})
                faults[path, width] = page.evaluate("fitFaults()")[:3]
    assert {where: found for where, found in faults.items() if found} == {}


def test_the_checks_notice_planted_faults(arrive):
    page = arrive("small", path="about").page
    page.evaluate(f"() => {{ {CHECKS} }}")
    page.locator("h1").evaluate("(h1) => { h1.style = 'width: 400px; margin-bottom: -30px' }")
    found = "\n".join(page.evaluate("fitFaults()"))
    assert all(fault in found for fault in ("off the screen: H1", "spills: MAIN", " on H1"))


@pytest.mark.parametrize("language", ["en", "hi"])
def test_save_is_in_view_on_the_smallest_phone(arrive, language):
    save = arrive("small", language, path="me").page.locator('[action="/me"] .save .button')
    expect(save).to_be_in_viewport(ratio=1)
    is_on_top = """(button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === button;
    }"""
    assert save.evaluate(is_on_top)


@pytest.mark.parametrize("sheet", ["article", "figures", "identity", "replay"])
def test_the_styles_need_nothing_that_an_older_phone_lacks(sheet):
    styles = (WEB / f"styles/{sheet}.css").read_text(encoding="utf-8")
    styles = styles.replace("min-height: 100vh;\n  min-height: 100dvh;", "")
    newer = ("dvh", "cqw", "cqh", ":has(", " translate:", " rotate:", " scale:")
    assert [feature for feature in newer if feature in styles] == []
