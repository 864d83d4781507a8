import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.lobby.names import (
    FACES,
    NameRefused,
    chosen_name,
    clean_name,
    read_nickname,
    shown_name,
    worded,
)
from spit.store.nicknames import ADJECTIVES, Nickname, grown_from

LABELS = [
    *("You", "YOU", " y o u ", "Ｙｏｕ", "Y\u200do\u200cu", "You\ufe0f", "(You)", "You.", "Y0u"),
    *("Уоu", "ΥOυ", "𝐘𝐨𝐮", "ʏᴏᴜ", "🅨🅞🅤", "Ⓨⓞⓤ", "You\u0307", "Yo\u034fu", "You\u3164"),
    *("Computer", "COMPUTER", "Cornputer", "Соmрutеr", "Computer · 12", "guest", "Gueſt"),
    *("Player 1", "player2", "PIayer l", "PLAYER I", "Player १", "Bot", "ВОТ", "ʙᴏᴛ", "…", "..."),
    *("आप", "आ प", "आ\u200dप", "अाप", "आप।", "कंप्यूटर", "कम्प्यूटर", "मेहमान", "बॉट"),
    *("खिलाड़ी 1", "खिला\u095cी २", "खिलाडी 2"),
]
NAMES = [
    *("नवीन", "प्रिया" * 10, "आपा", "अप", "आपका दोस्त", "र्\u200dय", "अवन्\u200d", "Young", "Yu"),
    *("Abbot", "Player One", "Guest of honour", "<b>&", ":-)", "W" * 20, "Nguyễn", "محمَّد"),
    *("ကျွို့", "น้ำผึ้ง", "བསྒྲུབས", "李", "❤\ufe0f", "❤\ufe0f\u200d🔥", "1\ufe0f\u20e3", "🇮🇳"),
    "👩\u200d👩\u200d👧" * 20,
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    name = unicodedata.normalize("NFC", name)
    assert chosen_name(name) == shown_name(name, "3fa2c0") == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Zoe\u0308 \n B ", "Zoë B"),
        ("\u202eevil\u2066\x1b", "evil"),
        ("\u0301\u093fAsha \u0316", "Asha"),
        ("A\u034fsha\U000e0100\ue000\ud800", "Asha"),
        ("x\u0316\u0317\u0318\u0319\u031c", "x\u0316\u0317"),
        ("ก" + "\u0e49" * 9, "ก\u0e49"),
    ],
)
def test_what_cannot_be_seen_or_leaves_the_line_is_dropped(typed, name):
    assert chosen_name(typed) == shown_name(typed, "3fa2c0") == name


@pytest.mark.parametrize(
    "typed",
    ["", "\u3164\u200d ", "\u2800", "\ufe0f", "\u17b4", "\u0301" * 30, "\U0001d159", "\ufffc"],
)
def test_a_name_with_nothing_to_see_is_no_name(typed):
    assert chosen_name(typed) is shown_name(typed, "3fa2c0") is shown_name(None, "3fa2c0") is None


@pytest.mark.parametrize("typed", ["x" * 21, "प्रिया" * 11, "a" + "\u0316" * 50, " " * 1001])
def test_a_name_that_is_too_long_or_too_tall(typed):
    with pytest.raises(NameRefused) as refusal:
        chosen_name(typed)
    assert refusal.value.code == "too_long"


@pytest.mark.parametrize("typed", LABELS)
def test_a_label_is_refused_as_a_name_and_told_apart_if_it_is_stored(typed):
    with pytest.raises(NameRefused) as refusal:
        chosen_name(typed)
    assert refusal.value.code == "is_label"
    assert shown_name(typed, "3fa2c0") == f"{clean_name(typed)} #3fa2"


@settings(derandomize=True)
@given(st.text(st.characters(), max_size=10))
def test_any_stored_text_can_be_shown(stored):
    shown = shown_name(stored, "3fa2c0")
    assert shown is None or shown.encode() == shown.strip().encode() != b""


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_nickname_is_a_name_that_could_be_chosen(language):
    for adjective in say(language, "nickname.adjectives").split(", "):
        for animal in FACES[1:8]:
            name = say(language, f"nickname.{animal}", adjective=adjective, number=99)
            assert chosen_name(name) == name


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_words_every_nickname_differently(language):
    assert len(say(language, "nickname.adjectives").split(", ")) == ADJECTIVES
    given = [grown_from(str(seed)) for seed in range(500)]
    assert [read_nickname(worded(each, language)) for each in given] == given


@pytest.mark.parametrize("words", ["Brave Fox", "Brave Fox 1", "Brave Fox 270", "Rude Fox 27", ""])
def test_other_words_are_no_nickname(words):
    assert read_nickname(words) is None


def test_a_nickname_goes_with_its_face_and_is_the_same_in_every_release():
    assert {grown_from(str(seed), "person").animal for seed in range(100)} == set(FACES[1:8])
    assert grown_from("3fa2c0", "fox") == Nickname(10, "fox", 46)


def test_hindi_nicknames_have_no_gender_and_call_nobody_a_fool():
    assert not any(word[-1] in "ाीे" for word in say("hi", "nickname.adjectives").split(", "))
    assert "उल्लू" not in worded(Nickname(0, "owl", 2), "hi")
