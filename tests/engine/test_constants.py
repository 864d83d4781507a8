from scripts.engine_constants import TARGET, constants


def test_the_engines_constants_are_up_to_date():
    assert TARGET.read_text(encoding="utf-8") == constants(), "run scripts/engine_constants.py"
