"""Checks of whatever a page shows right now."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
CHECKS = Path(__file__).with_suffix(".js")

USUAL_TEXT_PX = 16
# Each is a width, a height, and the size of text in per cent.
HANDHELD_SIZES = [
    (320, 568, 100),
    (360, 640, 100),
    (390, 740, 100),
    (568, 320, 100),
    (740, 360, 100),
    (768, 1024, 100),
    (360, 640, 150),
    (360, 640, 200),
]
DESKTOP_SIZES = [
    (640, 360, 100),  # 1280 by 720, zoomed to 200%
    (900, 700, 100),
    (1280, 580, 100),
    (1366, 641, 100),
    (1366, 768, 100),
    (2560, 1440, 100),
    (1280, 580, 200),
]
TIGHTEST_SIZES = [(320, 568, 100), (568, 320, 100), (1280, 580, 100)]

_NEXT_FRAME = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


def accessibility_faults(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
    return _run(page, "accessibilityFaults()")


def layout_faults(page):
    return _run(page, "layoutFaults()")


def layout_faults_at(page, sizes, each=lambda size: None, may_scroll=False):
    """The faults at each size that has any. With usual text, no main button needs a scroll."""
    found, before = {}, page.viewport_size
    browser = page.context.new_cdp_session(page)
    for width, height, text in sizes:
        browser.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT_PX * text // 100}})
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(_NEXT_FRAME)
        more = "buttonsOutOfView()" if text == 100 and not may_scroll else "[]"
        if faults := _run(page, f"[...layoutFaults(), ...{more}]"):
            found[size := f"{width}x{height}-{text}"] = faults
            each(size)
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT_PX}})
    page.set_viewport_size(before)
    page.evaluate(_NEXT_FRAME)
    return found


def _run(page, check):
    return page.evaluate(f"() => {{ {CHECKS.read_text(encoding='utf-8')}; return {check}; }}")
