"""The site's name, notice, links and backups, as its pages show them."""

from html import escape

import pytest

from spit.clock import seconds
from spit.lobby.site_words import SiteWords, WordsRefused
from spit.server.process.housekeeping import EVERY_MS
from spit.store.backup_notes import note_backup

NAME = "<i>Green</i> & Park"
WORDS = SiteWords(NAME, "</script><i>Cup", "https://chat.example/?a&b", "https://code.example/spit")


async def text_of(http, path):
    return await (await http.get(path)).text()


async def test_every_page_has_the_name_and_the_community_as_text(http, site):
    assert "Community" not in await text_of(http, "/about")
    await site.published.save(WORDS)
    for path in ("/", "/hi/about", "/rules/speed", "/me", "/nowhere", "/app/hi/table.html"):
        page = await text_of(http, path)
        title = page.split("<title>")[1].split("</title>")[0]
        assert escape(NAME) in title and title.count("·") == 1
        assert f"<bdi>{escape(NAME)}</bdi>" in page and "<i>Green" not in page
        assert f'href="{escape(WORDS.community)}"' in page and "<i>Cup" not in page
    assert f'"og:title" content="{escape(NAME)} · Spit' in await text_of(http, "/")
    assert (await (await http.get("/app/hi/manifest.webmanifest")).json())["name"] == NAME


async def test_the_page_on_bots_links_to_the_source_if_it_is_named(http, site):
    assert "ask whoever runs this site" in await text_of(http, "/bots")
    await site.published.save(WORDS)
    page = await text_of(http, "/bots")
    assert f'href="{WORDS.source}"' in page and "ask whoever" not in page


async def test_a_notice_comes_with_the_overview_and_a_name_renews_the_kept_app(http, site):
    worker = await text_of(http, "/service-worker.js")
    await site.published.save(SiteWords(notice="Cup at 8"))
    assert (await (await http.get("/api/device")).json())["notice"] == "Cup at 8"
    assert "Cup at 8" in await text_of(http, "/")
    assert "Cup at 8" not in await text_of(http, "/app/en/table.html")
    assert await text_of(http, "/service-worker.js") == worker
    await site.published.save(SiteWords(name="Green Park"))
    assert await text_of(http, "/service-worker.js") != worker


async def test_the_words_outlast_a_refusal_and_a_restart(serve, http, site):
    await site.published.save(WORDS)
    with pytest.raises(WordsRefused):
        await site.published.save(SiteWords("Another", community="http://chat.example"))
    assert site.published.words == WORDS
    await http.close()
    assert escape(NAME) in await text_of(await serve(), "/about")


async def test_the_privacy_page_tells_of_backups_only_while_they_are_taken(
    http, site, clock, tmp_path
):
    async def tells():
        clock.advance(EVERY_MS)
        await site.tasks.finish()
        pages = [await text_of(http, path) for path in ("/privacy", "/app/en/privacy.html")]
        return ["a backup each day, and keeps it for 7 days" in page for page in pages]

    note_backup(tmp_path, seconds(clock))
    assert await tells() == [False, False]
    note_backup(tmp_path, seconds(clock), days_kept=7)
    assert await tells() == [True, True]
    clock.leap(4 * 24 * 3600_000)
    assert await tells() == [False, False]
