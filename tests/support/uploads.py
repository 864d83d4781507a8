"""Games as a device sends them."""

import secrets

import msgspec

from spit.records.write import record_value
from spit.table.messages import Setup
from tests.support.history import played


def new_id():
    return secrets.token_urlsafe(12)


def upload_of(number=0, actions=None, setup=None, **fields):
    """A finished game against the computer, or its first so many actions."""
    record = record_value(played(number).record)
    record["actions"] = record["actions"][:actions]
    setup = msgspec.to_builtins(Setup(level=8)) | (setup or {})
    return {"setup": setup, "record": record, **fields}
