"""Games as a device sends them, and as a person opens them from a file."""

import secrets

import msgspec
from aiohttp import FormData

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


async def open_file(http, data, **options):
    """Sends a file as the form at /replay does."""
    form = FormData()
    form.add_field("file", data, filename="<mine>.json")
    return await http.post("/replay", data=form, **options)
