"""What the share buttons send."""

import pytest
from playwright.sync_api import expect

from tests.support.dailies import timed_daily
from tests.support.history import add_games

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
SHARE_SHEET = "navigator.share = async ({ text }) => { window.shared = text; };"


def test_the_daily_deal_gives_the_players_own_time_and_none_of_the_cards(arrive, host):
    player = arrive("phone", "hi", path=None, script=SHARE_SHEET)
    player.page.request.post(f"{host.url}me", form={"name": "Asha", "face": "owl"})
    game = timed_daily(host, player.secret, 53_200)
    timed_daily(host, "someone slow", 600_000)
    page = player.visit("daily").page
    expect(page.locator("main")).to_contain_text("0:53.2")
    page.locator("[data-copy]").tap()
    assert page.evaluate("shared").splitlines() == [
        "⚡ स्पिट: आज की बाज़ी, 15 जन॰",
        "⏱️ 0:53.2 · 🔥 लगातार 1 दिन",
        "पत्ते वही मिलेंगे। तुम कितने तेज़ हो?",
        f"{host.url}hi/daily/{game}",
    ]


@pytest.mark.parametrize(
    ("screen", "error", "is_copied"),
    [
        ("laptop", "AbortError", True),
        ("phone", "NotAllowedError", True),
        ("phone", "AbortError", False),
    ],
    ids=["with a mouse", "the sheet is forbidden", "the sheet is closed"],
)
def test_a_replay_is_sent_with_a_sentence(arrive, host, screen, error, is_copied):
    sheet = f"navigator.share = async () => {{ throw new DOMException('', '{error}'); }};"
    player = arrive(screen, path=None, script=sheet, options=CLIPBOARD)
    (game,) = add_games(host, "someone", 1)
    page = player.visit(f"games/{game}").page
    page.evaluate("navigator.clipboard.writeText('before')")
    page.locator("[data-copy]").click()
    expect(page.locator("[data-copy]")).to_have_text("Copied" if is_copied else "Share")
    sent = f"🃏 Watch this game of Spit, card by card:\n{host.url}games/{game}?seat=0"
    assert page.evaluate("navigator.clipboard.readText()") == (sent if is_copied else "before")
