"""Draws the pictures that chat apps show with a link, from the cards' own art, with Chromium.

Some apps crop a picture to its middle square, so each has its subject there.
"""

import shutil

import jinja2
from playwright.sync_api import sync_playwright

from spit.pages.assets import WEB
from spit.pages.previews import FOLDER, HEIGHT, PICTURES, WIDTH

TEMPLATES = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB / "templates"))
CARD = TEMPLATES.from_string('{% from "parts/draw.html" import card %}{{ card(name) }}')
GOLD, BLUE, DARK = "#FFC548", "#9BDCFF", "#0A332B"

# The signs on the badges, each in a box from -50 to 50.
BOLT = f'<path d="M8-34-22 6H-3L-9 34 22-7H3Z" fill="{DARK}"/>'
PLAY = f'<path d="M-13-23 25 0-13 23Z" fill="{DARK}" stroke-width="8"/>'
EYE = f'<path d="M-34 0Q0-40 34 0Q0 40-34 0Z" stroke-width="6"/><circle r="11" fill="{DARK}"/>'
STOPWATCH = '<g stroke-width="7"><circle cy="5" r="25"/><path d="M0 5 10-7M-8-31H8M0-31V-22"/></g>'


def card(name: str, x: float, y: float, turn: float = 0, width: float = 230) -> str:
    """A card with its middle at a point, which is measured from the picture's own middle."""
    art = CARD.render(name=name).replace("<svg", '<svg x="-50" y="-70" width="100" height="140"')
    place = f"translate({x} {y}) rotate({turn}) scale({width / 100})"
    return f'<g class="raised"><g transform="{place}">{art}</g></g>'


def fan(names: str, y: float, width: float, step: float, radius: float) -> str:
    cards = names.split()
    return "".join(
        f'<g transform="rotate({(at - (len(cards) - 1) / 2) * step} 0 {y + radius})">'
        f"{card(name, 0, y, width=width)}</g>"
        for at, name in enumerate(cards)
    )


def badge(sign: str, x: float, y: float, size: float = 170) -> str:
    return (
        f'<g class="raised"><g transform="translate({x} {y}) scale({size / 100})" fill="none" '
        f'stroke="{DARK}" stroke-width="0" stroke-linecap="round" stroke-linejoin="round">'
        f'<circle r="50" fill="{GOLD}" stroke-width="4"/>{sign}</g></g>'
    )


def streaks(x: float, y: float, turn: float, colour: str) -> str:
    """The lines behind a card in flight, which trail to the left before they are turned."""
    lines = "M0-62H-120M0 0H-210M0 62H-150"
    return (
        f'<path d="{lines}" transform="translate({x} {y}) rotate({turn})" stroke="{colour}" '
        'stroke-width="12" stroke-linecap="round" opacity=".8"/>'
    )


def race() -> str:
    """Two piles, and a card flying to each."""
    piles = [("3D", -128, -9), ("JC", -122, 6), ("7S", -125, -2)]
    piles += [("5C", 128, 9), ("9H", 122, -6), ("QH", 125, 2)]
    return (
        "".join(card(name, x, -40, turn, 220) for name, x, turn in piles)
        + streaks(-470, 150, -20, GOLD)
        + card("8H", -365, 95, -20, 180)
        + streaks(470, -160, 160, BLUE)
        + card("KS", 365, -105, -20, 180)
    )


def slider() -> str:
    return (
        '<g stroke-width="16" stroke-linecap="round">'
        f'<path d="M-90 225H480" stroke="{DARK}"/><path d="M-90 225H230" stroke="{GOLD}"/></g>'
        '<circle cx="230" cy="225" r="22" fill="#FFFDF6"/>'
    )


SCENES = {
    "home": fan("JC QH KS AD 2C", 0, 220, 8, 1420),
    "invitation": streaks(-340, -20, 0, GOLD)
    + streaks(340, -20, 180, BLUE)
    + card("QH", -160, -25, -10, 280)
    + card("KS", 160, -25, 10, 280)
    + badge(BOLT, 0, 165, 190),
    "watch": race() + badge(EYE, 0, 175),
    "replay": race() + slider() + badge(PLAY, -130, 205, 150),
    "daily": fan("back back back back back", -50, 240, 11, 850) + badge(STOPWATCH, 0, 150, 230),
}


def page_of(scene: str) -> str:
    logo = (WEB / "pictures/icon.svg").read_text(encoding="utf-8")
    return f"""
        <!doctype html>
        <style>
          {(WEB / "styles/palette.css").read_text(encoding="utf-8")}
          body {{ margin: 0; background: radial-gradient(#1f7a64, var(--felt) 50%, var(--bar)) }}
          #scene {{ display: block; width: 100vw; height: 100vh }}
          #logo {{ position: fixed; top: 24px; left: 28px; width: 104px }}
          .raised {{ filter: drop-shadow(0 8px 12px #0007) }}
        </style>
        <div style="height: 0">{TEMPLATES.get_template("parts/card-art.svg").render()}</div>
        <svg id="scene" viewBox="{-WIDTH / 2} {-HEIGHT / 2} {WIDTH} {HEIGHT}">{scene}</svg>
        <div id="logo">{logo}</div>"""


if __name__ == "__main__":
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT})
        for name in PICTURES:
            page.set_content(page_of(SCENES[name]))
            page.screenshot(path=FOLDER / f"{name}.jpg", quality=88)
