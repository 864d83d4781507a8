"""Codes, which are six digits that can be said in any language, and the long ids in links."""

import re
import secrets

from spit.records.text import plain

LENGTH = 6
LINK = "[0-9a-f]{20}"
LASTS_S = 24 * 3600
"""How long an invitation lasts."""
CALL_LASTS_S = 300
"""How long one lasts that is a call to a friend, unless they take its seat."""

_LOOKALIKES = str.maketrans("oil|।", "01111")


def new_code() -> str:
    return f"{secrets.randbelow(10**LENGTH):0{LENGTH}}"


def new_link() -> str:
    """The id in an invitation's link. It cannot be guessed, and is never used again."""
    return secrets.token_hex(10)


def is_link(code: str) -> bool:
    return re.fullmatch(LINK, code) is not None


def read_code(typed: str) -> str | None:
    """The code in what was typed: digits of any script, with dashes or O for 0, or a whole link.

    From a link that has a long id, it gives that id.
    """
    last_part = plain(typed[:300]).split("?")[0].rstrip("/.").rpartition("/")[2]
    if is_link(last_part.strip()):
        return last_part.strip()
    digits = re.sub(r"[\W_]", "", last_part.translate(_LOOKALIKES))
    return digits if re.fullmatch(rf"[0-9]{{{LENGTH}}}", digits) else None
