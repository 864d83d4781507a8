import json
import re
from collections import Counter
from pathlib import Path

import pytest

from spit.language.catalogue import catalogue, messages_in, say
from spit.language.languages import LANGUAGES
from spit.pages.assets import WEB
from spit.records import causes
from spit.rules.actions import Refusal
from tests.support.languages import stretched_english

ENGLISH = catalogue("en")
COMPLETE = ["hi"]
"""The languages in which no message may be left to English."""
SOURCES = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("scripts/**/*.js", "**/*.html", "../server/**/*.py", "../language/*.py")
    for path in WEB.glob(pattern)
)


def forms(message):
    return list(message.values()) if isinstance(message, dict) else [message]


@pytest.mark.parametrize("language", COMPLETE)
def test_a_complete_language_has_every_message_of_its_own(language):
    assert messages_in(LANGUAGES[language].folder).keys() == ENGLISH.keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_has_the_blanks_of_the_english(language):
    assert_same_blanks(catalogue(language))


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_key_is_given_twice(language):
    parts = [part.read_bytes() for part in LANGUAGES[language].folder.glob("*.json")]
    keys = Counter(key for part in parts for key, _ in json.loads(part, object_pairs_hook=list))
    assert [key for key, times in keys.items() if times > 1] == []


def test_stretched_english_is_accented_and_longer_and_keeps_its_blanks():
    with stretched_english():
        longer = catalogue("en")
        assert say("en", "table.left", count=2) == "2 léftft"
    assert_same_blanks(longer)
    before, after = (sum(len(forms(m)[-1]) for m in each.values()) for each in (ENGLISH, longer))
    assert 1.33 < after / before < 1.45
    assert say("en", "table.left", count=2) == "2 left"


@pytest.mark.parametrize("language", [code for code in LANGUAGES if code != "en"])
def test_only_a_languages_own_folder_names_it(language):
    code = re.compile(rf"""["'`/]{language}(["'`/]|[-_][A-Z]{{2}})|lang={language}\b""")
    naming = [
        file
        for file in WEB.parent.rglob("*.*")
        if file.suffix in (".py", ".js", ".ts", ".html", ".xml", ".css", ".json", ".toml")
        and code.search(file.read_text(encoding="utf-8"))
    ]
    assert naming == [LANGUAGES[language].folder / "language.toml"]


def assert_same_blanks(messages):
    for key, message in messages.items():
        assert type(message) is type(ENGLISH[key]), key
        for form in forms(message):
            assert form.strip(), key
            assert set(re.findall(r"{\w+}", form)) == set(
                re.findall(r"{\w+}", forms(ENGLISH[key])[-1])
            ), key


def test_the_hindi_is_in_hindi():
    for key, message in catalogue("hi").items():
        for form in forms(message):
            has_words = re.search(r"\w", re.sub(r"{\w+}", "", form))
            assert not has_words or re.search("[\u0900-\u097f]", form), key


def test_every_message_that_the_code_names_exists():
    groups = "|".join({key.split(".")[0] for key in ENGLISH})
    # The formatter may start the arguments on a new line, and put each arm of a ?: on its own.
    calls = re.findall(r"\bsay\(\s*(.*(?:\n\s*[?:] .*)*)", SOURCES)
    named = {
        key for call in calls for key in re.findall(rf"""["']((?:{groups})\.[\w.]*\w)["']""", call)
    }
    assert len(named) > 100
    assert named - ENGLISH.keys() == set()


def test_hindi_counts_zero_as_plural_and_groups_in_lakhs():
    assert [say("hi", "table.left", count=n) for n in (0, 1, 1234567)] == [
        "0 बचे",
        "1 बचा",
        "12,34,567 बचे",
    ]
    assert say("en", "table.left", count=0) == "0 left"


def test_every_cause_of_a_broken_record_or_a_refused_action_has_its_message():
    code = "".join(
        file.read_text(encoding="utf-8") for file in Path(causes.__file__).parent.glob("*.py")
    )
    keys = set(re.findall(r'(?:Unreadable|Phrase)\(\s*"([\w.]+)"', code))
    assert len(keys) > 30
    assert {f"record.{key}" for key in keys} <= ENGLISH.keys()
    assert {f"replay.refused.{code}" for code in Refusal} <= ENGLISH.keys()
