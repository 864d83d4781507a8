from spit.lobby.likeness import holds
from spit.store import players

FOUND_BY = {
    "Émile": ["ÉMILE", "e\u0301mile", "emile"],
    "Дмитрий": ["дМИТ"],
    "ΟΔΥΣΣΕΑΣ": ["οδυσσέας"],
    "Işık Straße": ["IŞIK", "strasse"],
    "Ｒａｖｉ ７": ["ravi7", "RAVI ७"],
    "Pr\u200diya": ["priya", "ＰＲＩ\u200cＹＡ"],
    "Ѕсоtt": ["scott"],
    "\u095bोया": ["ज\u093cोया", "जोया"],
    "फरहान": ["\u095eरहान"],
    "आनन्द": ["आनंद", "आनन्\u200dद"],
    "100%_🦉": ["%_", "🦉"],
}


def test_the_host_finds_a_name_however_either_is_typed(db):
    def found(words, limit=100):
        return [player.name for player in players.matching(db, words, limit, holds)]

    for rank, name in enumerate([*FOUND_BY, None]):
        players.change(db, players.ensure(db, f"{rank}", 0).id, name=name, rating=2000 - rank)
    for name, searches in FOUND_BY.items():
        for words in searches:
            assert found(words) == [name], words
    assert found("") == [*FOUND_BY, None]
    assert found("", limit=1) == ["Émile"]
    assert found("\u3164") == found("nobody\0\udcff") == found("#") == []
    id = players.by_cookie(db, "0").id
    assert found(id) == ["Émile"]
    assert "Émile" in found(f"You #{id[:4]}")
