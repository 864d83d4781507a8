import html
import json
import re

import pytest

from spit.records.record import MAX_BYTES
from spit.records.write import record_text, record_value
from spit.server.process.housekeeping import EVERY_MS
from spit.store import held
from tests.support.history import played
from tests.support.uploads import open_file
from tests.support.visits import rows, text_of

TEXT = record_text(played(0).record)


def changed(**fields):
    return json.dumps(record_value(played(0).record) | fields).encode()


def alert_in(page):
    return html.unescape(re.sub("<.*?>", "", re.search('role="alert">(.*)', page)[1]))


async def test_an_opened_record_has_an_address_until_it_lapses(http, site, clock):
    opened = await open_file(http, TEXT.lower().encode("utf-16"))
    assert [earlier.status for earlier in opened.history] == [303]
    assert 'id="record"' in await opened.text()
    assert 'data-seat="1"' in await text_of(http, f"{opened.url.path}?seat=1")

    clock._now += held.HOURS * 3600_000
    gone = await http.get(opened.url.path)
    assert (gone.status, "Open its file again" in await gone.text()) == (404, True)
    clock.advance(EVERY_MS)
    await site.tasks.finish()
    assert rows(site) == {}


@pytest.mark.parametrize(
    ("data", "english", "hindi"),
    [
        (TEXT.replace('"AC"', '"7H"', 1).encode(), "deal holds 7H twice", "deal में 7H दो बार है"),
        (b"[]", "the record must be an object, not a list", "रिकॉर्ड: यहाँ ऑब्जेक्ट चाहिए, पर एक लिस्ट"),
        (b'{"format" 1}', "column 11: not valid JSON (missing a colon", "कॉलम 11: JSON सही नहीं है"),
        (TEXT[:60].encode(), "the file ends too soon", "बीच में ही ख़त्म"),
        (changed(actions=[[0, "turn", 0, 7]]), "stack must be from 0 to 4", "actions[0] का ढेर:"),
        (changed(rules="speed+slap"), "slap cannot work in Speed", "slap स्पीड में नहीं चलता"),
        (bytes(MAX_BYTES + 1), "limit of 5 MB", "5 MB से बड़ी"),
        (bytes(MAX_BYTES + 100_000), "limit of 5 MB", "5 MB से बड़ी"),
        (changed(actions=[[0, "choose", 0, 0]]), "at this point", "इस समय यह नहीं हो सकता"),
    ],
    ids=["card", "list", "colon", "cut", "stack", "rules", "large", "larger", "refused"],
)
async def test_what_is_wrong_with_a_file_is_told_in_either_language(http, data, english, hindi):
    answer = await open_file(http, data)
    assert "<mine>" not in (page := await answer.text())
    assert english in alert_in(page)
    assert hindi in alert_in(await text_of(http, answer.url.update_query(lang="hi").path_qs))


@pytest.mark.parametrize(
    "rules", ["speed+spit", "x" * 300, "snap", "least-gap=0:300+least-gap=0:400", "least-gap=2"]
)
async def test_every_fault_in_the_rules_name_is_told(http, rules):
    answer = await open_file(http, changed(rules=rules), headers={"Accept-Language": "hi"})
    assert (answer.status, "rules में गड़बड़ है" in await answer.text()) == (400, True)
