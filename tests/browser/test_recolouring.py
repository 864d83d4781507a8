"""The cards stay readable when the browser, an add-on or the player recolours the page."""

import base64

import pytest
from playwright.sync_api import expect

from tests.support.positions import RACE

# The contrast between the paper and the ink in a picture of a card's rank, and the ink's colour.
INK = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
  const picture = await createImageBitmap(new Blob([bytes]));
  const { width, height } = picture;
  const canvas = new OffscreenCanvas(width, height).getContext("2d");
  canvas.drawImage(picture, 0, 0);
  const { data } = canvas.getImageData(width * 0.08, height * 0.08, width * 0.45, height * 0.38);
  const linear = (value) => ((value / 255 + 0.055) / 1.055) ** 2.4;
  const pixels = Array.from({ length: data.length / 4 }, (_, index) => {
    const [red, green, blue] = data.slice(4 * index, 4 * index + 3);
    const light = 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    return { light, isRed: red > 2 * green && red > 100 };
  }).sort((a, b) => a.light - b.light);
  const [ink, paper] = [0.1, 0.9].map((share) => pixels[Math.floor(pixels.length * share)]);
  return { contrast: (paper.light + 0.05) / (ink.light + 0.05), isRed: ink.isRed };
}"""

USERS_COLOURS = """() => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("* { color: #ff0 !important; background-color: #000 !important }");
  document.adoptedStyleSheets = [sheet];
}"""


def darken(page):
    page.emulate_media(color_scheme="dark")
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})


WAYS = {
    "forced dark": lambda page: page.emulate_media(forced_colors="active", color_scheme="dark"),
    "forced light": lambda page: page.emulate_media(forced_colors="active", color_scheme="light"),
    "auto dark": darken,
    "user's colours": lambda page: page.evaluate(USERS_COLOURS),
}


def ink_of(place):
    return place.page.evaluate(INK, base64.b64encode(place.screenshot()).decode())


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("way", WAYS)
def test_ranks_keep_their_contrast_and_their_colour(arrive, way, theme):
    player = arrive(theme=theme, hints=False).start(RACE)
    WAYS[way](player.page)
    red, black = ink_of(player.stack(1)), ink_of(player.stack(4))
    assert min(red["contrast"], black["contrast"]) > 4.5
    assert (red["isRed"], black["isRed"]) == (True, False)


def test_the_browser_does_not_darken_the_light_table(arrive):
    player = arrive(theme="light", hints=False).start(RACE)
    nameplate = player.page.locator(".who").last
    before = nameplate.screenshot()
    darken(player.page)
    assert nameplate.screenshot() == before


def test_forced_colours_keep_the_empty_places_and_the_meters(arrive):
    player = arrive(options={"forced_colors": "active"}).start(RACE)
    expect(player.stack(0)).not_to_have_css("box-shadow", "none")
    expect(player.page.locator(".meter").first).not_to_have_css("background-image", "none, none")


@pytest.mark.parametrize("path", ["", "rules"])
def test_dark_reader_is_asked_to_leave_the_page_alone(arrive, path):
    expect(arrive(path=path).page.locator('head meta[name="darkreader-lock"]')).to_have_count(1)


@pytest.mark.parametrize(("seating", "marks"), [("facing", 2), ("keyboard", 0)])
def test_a_six_is_underlined_only_where_it_is_seen_upside_down(arrive, seating, marks):
    player = arrive().share_the_screen(seating, RACE)
    shown = "all => all.filter((mark) => getComputedStyle(mark).display !== 'none').length"
    assert player.pile(0).locator('[href="#underline"]').evaluate_all(shown) == marks
