"""Checks of the board's layout, on every size of screen and of text."""

from pathlib import Path

from spit.language.catalogue import catalogue

CHECKS = Path(__file__).with_suffix(".js")
SIZES = [
    (320, 568),
    (360, 640),
    (412, 915),
    (568, 320),
    (844, 390),
    (683, 560),
    (768, 1024),
    (1280, 580),
    (1366, 641),
    (2560, 1440),
]


def board_faults(page):
    return page.evaluate(f"() => {{ {CHECKS.read_text(encoding='utf-8')}; return boardFaults(); }}")


def faults_at_every_size(page, check=board_faults):
    """With the browser's text at 100% and at 200%."""
    found, size, session = {}, page.viewport_size, page.context.new_cdp_session(page)
    for text_px in (32, 16):
        session.send("Page.setFontSizes", {"fontSizes": {"standard": text_px}})
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if faults := check(page):
                found[f"{width}x{height} at {text_px} px"] = faults
    page.set_viewport_size(size)
    return found


def stretch_english(monkeypatch):
    """Makes each message 40% longer, by saying its first words again."""

    def longer(text):
        plain = " ".join(word for word in text.split() if "{" not in word)
        return f"{text} {plain[: round(len(plain) * 0.4) - 1]}" if len(plain) > 4 else text

    for key, message in catalogue("en").items():
        if isinstance(message, str):
            monkeypatch.setitem(catalogue("en"), key, longer(message))
