"""Reading a PostgreSQL URL. libpq does that, so its forms all work, several hosts included."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote_to_bytes

from spit.store.errors import StoreError

_FORM = "the database URL must look like postgresql://USER:PASSWORD@HOST/NAME"
_START = re.compile(
    r"""postgres(?:ql)?(?:\+\w+)?://
    (?:(?P<user>[^:/]*)
       (?::(?P<password>(?:(?!/[^@]*\?\w+=).)*))?  # up to the last @ before /NAME?SETTING=
    @)?""",
    re.VERBOSE,
)


def settings_in(url: str) -> Mapping[str, object]:
    """The URL as libpq's connection parameters. No error quotes any of it."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict

    start = _START.match(url)
    if start is None:
        raise StoreError(_FORM)
    # A bare @ or / would end the password, and its rest would be printed as the host's name.
    user, password = (quote(unquote_to_bytes(part), safe="") for part in start.groups(""))
    try:
        return conninfo_to_dict(f"postgresql://{user}:{password}@{url[start.end() :]}")
    except (ProgrammingError, UnicodeError) as error:
        cause = str(error).partition(': "')[0].strip()
        raise StoreError(f"{_FORM} ({cause})") from None
