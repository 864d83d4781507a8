"""The codes of invitations and tournaments: six digits, which can be said in any language."""

import re
import secrets

from spit.records.text import plain

LENGTH = 6
LASTS_S = 24 * 3600
"""How long an invitation lasts."""

_LOOKALIKES = str.maketrans("oil|।", "01111")


def new_code() -> str:
    return f"{secrets.randbelow(10**LENGTH):0{LENGTH}}"


def read_code(typed: str) -> str | None:
    """The code in what was typed: digits of any script, with dashes or O for 0, or a whole link."""
    last_part = plain(typed[:300]).split("?")[0].rstrip("/.").rpartition("/")[2]
    digits = re.sub(r"[\W_]", "", last_part.translate(_LOOKALIKES))
    return digits if re.fullmatch(rf"[0-9]{{{LENGTH}}}", digits) else None
