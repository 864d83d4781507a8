import pytest

from spit import __version__
from spit.server import limits
from spit.store import reports
from tests.support.client import new_game
from tests.support.process import spit
from tests.support.reports import read_reports
from tests.support.visits import text_of


async def test_a_report_is_filed_with_the_version_and_the_game(http, tmp_path):
    ticket = await new_game(http)
    assert f'name="game" value="{ticket["game"]}"' in await text_of(http, "/report")
    words = "पत्ता <b>अटक</b> गया\r\nफिर से"
    response = await http.post("/report", data={"words": words, "game": ticket["game"]})
    assert "has been filed" in await response.text()
    (report,) = read_reports(tmp_path)
    assert report.words == words.replace("\r", "")
    assert (report.version, report.game, report.automatic) == (__version__, ticket["game"], False)


@pytest.mark.parametrize(
    ("words", "status"),
    [(" ", 400), ("<x>" * 700, 413), ("x" * 70_000, 413)],
    ids=["empty", "long", "huge"],
)
async def test_a_report_out_of_bounds_is_refused(http, tmp_path, words, status):
    response = await http.post("/report", data={"words": words})
    assert response.status == status
    assert "<x>" not in await response.text()
    assert list(read_reports(tmp_path)) == []


async def test_reports_are_limited_in_rate_and_the_words_are_given_back(http, clock):
    for _ in range(limits.REPORTS.burst):
        assert (await http.post("/report", data={"words": "again"})).status == 200
    response = await http.post("/report", data={"words": "one too many"})
    assert response.status == 429
    assert ">one too many</textarea>" in await response.text()
    clock.advance(limits.REPORTS.every_ms)
    assert (await http.post("/report", data={"words": "later"})).status == 200


async def test_automatic_reports_cannot_crowd_out_peoples(http, monkeypatch):
    monkeypatch.setattr(reports, "MAX_STORED_LENGTH", 1000)
    statuses = [(await http.post("/report/failure", data=each * 200)).status for each in "xyz"]
    assert statuses == [204, 503, 503]
    assert (await http.post("/report", data={"words": "mine"})).status == 200


async def test_a_report_that_is_sent_again_within_the_hour_is_stored_once(http, tmp_path, clock):
    for words, minutes in (("stuck", 0), ("other", 0), ("stuck", 59), ("stuck", 2)):
        clock.advance(minutes * 60_000)
        assert "has been filed" in await (await http.post("/report", data={"words": words})).text()
    assert [report.words for report in read_reports(tmp_path)] == ["stuck", "other", "stuck"]


async def test_the_log_says_how_to_make_room_and_that_works(http, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(reports, "MAX_STORED_LENGTH", 1000)
    statuses = [(await http.post("/report", data={"words": each * 600})).status for each in "xy"]
    assert (statuses, "spit reports --clear" in caplog.text) == ([200, 503], True)
    assert "x" * 600 in spit("reports", "--clear", "--data", tmp_path).stdout
    assert (await http.post("/report", data={"words": "y" * 600})).status == 200


async def test_a_backup_of_a_running_site_has_its_reports(http, tmp_path):
    await http.post("/report", data={"words": "पत्ता अटक गया"})
    (restored := tmp_path / "restored").mkdir()
    assert spit("backup", restored / "spit.sqlite3", "--data", tmp_path).returncode == 0
    assert [report.words for report in read_reports(restored)] == ["पत्ता अटक गया"]


async def test_a_refused_report_keeps_its_words_and_game_through_a_change_of_language(http):
    words = "पत्ता " * 400
    refused = await http.post("/report", data={"words": words, "game": "abc"})
    page = await text_of(http, refused.url.update_query(lang="hi").path_qs)
    assert f">{words}</textarea>" in page
    assert ('value="abc"' in page, "2,000 अक्षरों से लंबा" in page) == (True, True)
