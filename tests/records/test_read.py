import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spit.records.read import read_bytes, read_file, read_value
from spit.records.record import MAX_ACTIONS, MAX_BYTES, Note, Record, RecordError, Timed
from spit.records.replay import replay
from spit.records.write import position_value, record_text
from spit.rules.actions import End, ForcedSpit, Play
from spit.rules.cards import PACK
from spit.rules.deal import Deal, deal
from spit.sim.game import play_game

VALUE = {
    "format": 1,
    "rules": "spit",
    "deal": list(PACK),
    "actions": [[0, "forced-spit"], [812, "play", 0, 2, 1], [900, "end", 1, "resigned"]],
}
CLEAN = json.dumps(VALUE, indent=1)
RECORD = Record(
    Deal(PACK),
    [Timed(0, ForcedSpit()), Timed(812, Play(0, 2, 1)), Timed(900, End(1, "resigned"))],
    [],
)
HINDI_DIGITS = str.maketrans("0123456789", "०१२३४५६७८९")

AS_PEOPLE_SAVE_THEM = {
    "clean": CLEAN.encode(),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")},
    "cp1252": CLEAN.replace("{", '{"players": ["Zoë"],', 1).encode("cp1252"),
    **{
        name: text.encode()
        for name, text in {
            "two byte-order marks": "\ufeff\ufeff" + CLEAN,
            "crlf": CLEAN.replace("\n", "\r\n"),
            "old mac": CLEAN.replace("\n", "\r"),
            "end-of-file mark": CLEAN + "\n\x1a",
            "lower case": CLEAN.lower(),
            "upper case": CLEAN.upper(),
            "tens": CLEAN.replace('"T', '"10'),
            "suit signs": CLEAN.replace('H"', '♥"').replace('S"', '♠\ufe0f"').replace('D"', '♢"'),
            "suit first": CLEAN.replace('"7H"', '"♥7"'),
            "stray spaces": CLEAN.replace('"7H"', '" 7 H\t"').replace('"play"', '"play "'),
            "wrapped line": CLEAN.replace("forced-", "forced-\n"),
            "padded key": CLEAN.replace('"deal"', '" deal "'),
            "no-break spaces": CLEAN.replace(" ", "\u00a0"),
            "zero-width": CLEAN.replace("7H", "7\u200bH"),
            "hindi digits": CLEAN.translate(HINDI_DIGITS),
            "curly quotes": CLEAN.replace('"play"', "“play”"),
            "single quotes": CLEAN.replace('"', "'"),
            "trailing comma": CLEAN.replace('"KS"', '"KS",'),
            "comments": "// from Tuesday\n" + CLEAN.replace("812,", "812, /* quick! */"),
            "pasted from a chat": f"```json\n{CLEAN}\n```",
            "numbers as text": CLEAN.replace("812", '"812"').replace("900", "900.0"),
            "other spelling": CLEAN.replace("forced-spit", "Forced spit"),
            "apostrophes": CLEAN.replace(
                "{", "{/* it's */ 'by': \"Ravi's “best”\", “a”: “b’s”,", 1
            ),
            "unknown keys": CLEAN.replace("{", '{"date": "a, ] // b", "date": 1, "notes": 7,', 1),
        }.items()
    },
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE_THEM)
def test_reads_the_same_as_a_clean_record(form):
    assert read_bytes(AS_PEOPLE_SAVE_THEM[form]) == RECORD


TYPED = f"```json\n// Zoë\n{CLEAN}\n```".replace('"play"', "“play”").replace(": ", ":\u00a0")
WIDE = [f"utf-{bits}{order}" for bits in (16, 32) for order in ("-le", "-be")]


@pytest.mark.parametrize("encoding", ["utf-8", *WIDE])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_a_typed_record_reads_in_every_unicode_encoding(encoding, mark):
    """A statistical guess at the encoding goes wrong on short files with invisible characters."""
    text = mark + TYPED.replace("7H", "7\u200b♥").translate(HINDI_DIGITS)
    assert read_bytes(text.encode(encoding)) == RECORD


def test_a_typed_record_reads_in_windows_1252():
    assert read_bytes(TYPED.encode("cp1252")) == RECORD


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_that_is_cut_short_anywhere_is_refused(encoding):
    data = TYPED.removesuffix("\n```").encode(encoding)
    for length in range(len(data)):
        with pytest.raises(RecordError):
            read_bytes(data[:length])


def test_an_action_that_a_crash_has_zeroed_is_not_passed_over():
    lost = '[812, "play", 0, 2, 1],'
    with pytest.raises(RecordError, match="the file is damaged"):
        read_bytes(json.dumps(VALUE).replace(lost, "\0" * len(lost)).encode())


def changed(**fields):
    return json.dumps(VALUE | fields)


def start_with(change):
    start = position_value(deal(Deal(PACK)))
    change(start)
    return changed(deal=None, start=start)


def mix_ranks(start):
    stack = start["players"][1]["stacks"][2]
    stack["up"].append(stack["down"].pop())


BROKEN = [
    ("", "the file is empty"),
    ("[]", "the record must be an object, not a list"),
    ('{"format": 1,\n "rules" "spit"}', "line 2, column 10: not valid JSON"),
    ("// é\n{“é”: १ “format”: 1}", "line 2, column 9: not valid JSON (missing a comma"),
    (CLEAN[:-30], "not valid JSON (the file ends too soon)"),
    (CLEAN.replace("812", "81\0"), "line 64, column 6: not valid JSON (the file is damaged"),
    (CLEAN.replace('"spit"', '"spit'), "line 3, column 17: not valid JSON (a closing quote is"),
    ("// typed\n" + "[" * 100_000, "are nested too deeply"),
    (CLEAN.replace("{", "{'actions': [],", 1), 'record gives "actions" twice'),
    ("[" * 100_000, "nested too deeply"),
    ("9" * 5000, "line 1, column 1: not valid JSON (invalid integer value)"),
    (" " * (MAX_BYTES + 1), "limit of 5 MB"),
    (changed(format=2), "format 2 is unknown"),
    (changed(format=True), "format must be a whole number, not true"),
    (changed(rules="poker"), "rules: 'poker' is unknown"),
    (changed(rules=None), 'has no "rules"'),
    (changed(deal=None), 'neither "deal" nor "start"'),
    (changed(start={}), 'both "deal" and "start"'),
    (changed(deal=[*PACK[:-1], "7h"]), "deal holds 7H twice"),
    (changed(deal=PACK[1:]), "51 of the 52 cards; missing: AC"),
    (changed(deal=["1H", *PACK[1:]]), 'deal[0] is "1H", which is not a card'),
    (changed(deal=["\x1b[2J\x9b"]), r'deal[0] is "\u001b[2J?"'),
    (CLEAN.replace("{", '{"actions": [],', 1), 'gives "actions" twice'),
    (changed(actions=[[0, "slap"]]), 'actions[0]: the action is "slap", which is unknown'),
    (changed(actions=[[0, "play", 2, 0, 0]]), "actions[0]: seat must be from 0 to 1, not 2"),
    (changed(actions=[[0, "play", 0, -1, 0]]), "stack must be from 0 to 4, not -1"),
    (changed(actions=[[0, "move", 0, 0, 5]]), "to-stack must be from 0 to 4, not 5"),
    (changed(actions=[[0, "choose", 0, 2]]), "pile must be from 0 to 1, not 2"),
    (changed(actions=[[0, "turn", 0]]), 'must be [ms, "turn", seat, stack]'),
    (changed(actions=[[0, "end", 0, "bored"]]), 'the reason is "bored"'),
    (changed(actions=[[0.5, "spit"]]), "the time must be a whole number, not 0.5"),
    (changed(actions=[[float("inf"), "spit"]]), "the time must be a whole number"),
    (changed(actions=[[-1, "spit"]]), "the time must be 0 or more"),
    (changed(actions=[[5, "spit"], [4, "spit"]]), "actions[1]: time 4 is earlier than the 5"),
    (changed(actions=[[0, "spit"]] * (MAX_ACTIONS + 1)), "the limit is 100,000"),
    (start_with(mix_ranks), "start.players[1].stacks[2].up mixes ranks"),
    (start_with(lambda s: s["players"][0]["stacks"].pop()), "stacks must hold 5 items, not 4"),
    (start_with(lambda s: s["piles"][0].append("AC")), "start holds AC twice"),
    (start_with(lambda s: s.update(chooser=2)), "start.chooser must be from 0 to 1"),
]


@pytest.mark.parametrize(("text", "message"), BROKEN, ids=[message for _, message in BROKEN])
def test_a_broken_record_names_the_place_and_the_cause(text, message):
    with pytest.raises(RecordError) as caught:
        read_bytes(text.encode())
    assert message in str(caught.value)


def test_an_empty_file_gets_its_error_and_no_warning(caplog):
    with pytest.raises(RecordError, match="the file is empty"):
        read_bytes("\ufeff".encode())
    assert caplog.records == []


def test_a_missing_file_or_a_folder_is_an_error(tmp_path):
    for path in (tmp_path / "gone.json", tmp_path):
        with pytest.raises(RecordError, match="cannot be opened"):
            read_file(path)


def test_a_written_game_reads_back_whole():
    record = play_game("round trip", (18, 18)).record
    again = read_bytes(record_text(record).encode())
    assert (again.opening, again.actions) == (record.opening, list(record.actions))


def test_notes_are_kept_and_strange_ones_passed_over():
    notes = [Note(5, "lost-race", 0, 2, 40), Note(9, "pause", 1)]
    assert read_bytes(record_text(Record(Deal(PACK), [], notes)).encode()).notes == notes
    strange = {"events": [[1], 7, [2, "sneeze", 0], [9, "pause", 1]]}
    assert read_value(VALUE | {"notes": strange}).notes == notes[1:]


@given(
    st.integers(0, len(CLEAN)),
    st.integers(0, 12),
    st.binary(max_size=8) | st.text().map(str.encode),
)
def test_any_damage_gives_a_record_or_a_record_error(at, cut, junk):
    data = CLEAN.encode()
    try:
        record = read_bytes(data[:at] + junk + data[at + cut :])
    except RecordError as error:
        assert str(error).isprintable()
    else:
        assert sorted(replay(record).position.cards) == sorted(PACK)
