import pytest

from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.lobby import site_words
from spit.lobby.site_words import SiteWords, WordsRefused, cleaned


@pytest.mark.parametrize(
    ("field", "typed", "clean"),
    [
        ("name", " \u200eGreen\u00a0 Park\nClub\u202e ", "Green Park Club"),
        ("name", "क्षि" * 30, "क्षि" * 30),
        ("name", "Spit", ""),
        ("name", "स्पिट", ""),
        ("name", "<b>&", "<b>&"),
        ("notice", "\r\n Cup at 8 \r\n\r\n \r\n\r\nकप है।\u2028🏆\0\r\n", "Cup at 8\n\nकप है।\n🏆"),
        ("notice", "\n".join(["कि" * 40] * 5), "\n".join(["कि" * 40] * 5)),
        ("notice", " \u200b\n", ""),
        ("community", " https://chat.example/Spit?a=B#c\n", "https://chat.example/Spit?a=B#c"),
        ("community", "HTTPS://Chat.Example/Spit", "https://chat.example/Spit"),
        ("community", "chat.example/Spit", "https://chat.example/Spit"),
        ("community", "chat.example:8443/a:b", "https://chat.example:8443/a:b"),
        ("community", "\u202a<https://chat.example>\u202c", "https://chat.example"),
        ("community", "https://उदाहरण.भारत/खेल", "https://उदाहरण.भारत/खेल"),
        ("source", " ", ""),
    ],
)
def test_what_is_typed_or_pasted_reads_as_its_clean_form(field, typed, clean):
    words = cleaned(SiteWords(**{field: typed}))
    assert words == SiteWords(**{field: clean}) == cleaned(words)


@pytest.mark.parametrize(
    ("field", "typed", "code"),
    [
        ("name", "x" * 31, "site_name_too_long"),
        ("notice", "x" * 201, "notice_too_long"),
        ("notice", "x" * 101 + "\n" + "x" * 100, "notice_too_long"),
        ("notice", "x\n" * 6, "notice_too_tall"),
        ("community", "http://chat.example", "link_not_https"),
        ("community", "javascript:alert(1)//https://chat.example", "link_not_https"),
        ("community", "java\u200bscript://chat.example/%0aalert(1)", "link_not_https"),
        ("source", "mailto:host@example.org", "link_not_https"),
        ("community", "host@example.org", "not_a_link"),
        ("community", "https://bank.example@chat.example", "not_a_link"),
        ("community", "https://", "not_a_link"),
        ("community", "our club", "not_a_link"),
        ("community", "/rules", "not_a_link"),
        ("community", "https://chat.example/a https://chat.example/b", "not_a_link"),
        ("community", "https://chat.example:99999", "not_a_link"),
        ("community", "https://[chat.example", "not_a_link"),
        ("source", "https://code.example/" + "x" * 280, "link_too_long"),
    ],
)
def test_a_refusal_names_the_field_and_the_cause(field, typed, code):
    with pytest.raises(WordsRefused) as refused:
        cleaned(SiteWords(**{field: typed}))
    assert (refused.value.field, refused.value.code) == (field, code)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_refusals_state_the_limits(language):
    for code, limit in {
        "site_name_too_long": site_words.LONGEST_NAME,
        "notice_too_long": site_words.LONGEST_NOTICE,
        "notice_too_tall": site_words.MOST_NOTICE_LINES,
        "link_too_long": site_words.LONGEST_LINK,
    }.items():
        assert f" {limit} " in say(language, f"refusal.{code}")
