from pathlib import Path
from typing import get_args

from scripts.protocol_types import TARGET, declarations
from spit.rules.actions import Refusal
from spit.table import messages


def test_the_pages_message_types_are_up_to_date():
    assert TARGET.read_text(encoding="utf-8") == declarations(), "run scripts/protocol_types.py"


def test_every_refusal_of_the_rules_has_a_code():
    assert set(Refusal) <= set(messages.Code)


def test_the_protocol_page_names_every_message_and_code():
    page = Path("docs/programmers/protocol.md").read_text(encoding="utf-8")
    unions = (messages.ClientMessage, messages.ServerMessage, messages.Event)
    names = [kind.__struct_config__.tag for union in unions for kind in get_args(union)]
    own_codes = set(messages.Code) - set(Refusal)
    assert [name for name in (*names, *own_codes) if f"`{name}`" not in page] == []
