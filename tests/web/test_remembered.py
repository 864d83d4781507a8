"""Clearing one's data goes by one list of the browser's keys, so nothing may be kept beside it."""

import re
from pathlib import Path

import spit

SCRIPTS = Path(spit.__file__).with_name("web") / "scripts"
INLINED = {"first.js", "choose-language.js"}


def test_only_listed_keys_are_kept_in_the_browsers_storage():
    texts = {path.name: path.read_text(encoding="utf-8") for path in SCRIPTS.rglob("*.js")}
    users = {name for name, text in texts.items() if re.search("(local|session)Storage", text)}
    assert users == INLINED | {"remembered.js"}
    for name in INLINED:
        (key,) = set(re.findall(r'"spit\.\w+"', texts[name]))
        assert f"{key}:" in texts["remembered.js"]
