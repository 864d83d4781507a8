"""Draws the app's icons from web/pictures/icon.svg, with Chromium. Run it after changing that."""

import shutil

from playwright.sync_api import sync_playwright

from spit.pages.app import FELT
from spit.pages.assets import WEB

PICTURES = WEB / "pictures"

# Each icon's size, the share of it that the logo takes, and its corners' radius. A system rounds
# or crops the last two itself, and only the middle of a maskable icon is sure to be left.
ICONS = {
    "icon-192": (192, 0.78, "22%"),
    "icon-512": (512, 0.78, "22%"),
    "icon-maskable": (512, 0.6, "0"),
    "icon-apple": (180, 0.74, "0"),
}

if __name__ == "__main__":
    logo = (PICTURES / "icon.svg").read_text(encoding="utf-8")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        for name, (size, share, radius) in ICONS.items():
            felt = f"background: {FELT}; border-radius: {radius}; place-items: center"
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f"<style>div {{ position: fixed; inset: 0; display: grid; {felt} }}"
                f"svg {{ width: {share * size}px }}</style><div>{logo}</div>"
            )
            page.screenshot(path=PICTURES / f"{name}.png", omit_background=True)
