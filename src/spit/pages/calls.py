"""The script that hears calls, which any page fetches once one can come."""

import json
from functools import cache

from spit.pages.assets import assets
from spit.pages.templates import messages_for


@cache
def calls_script(language: str) -> str:
    """The bundle, after the `CALLS` that web/scripts/calls/served.d.ts describes."""
    given = {
        "messages": messages_for(language, "calls"),
        "styles": f"/{assets().path('bundles/calls.css')}",
        "faces": f"/{assets().path('pictures/faces.svg')}",
    }
    script = assets().files["bundles/calls.js"].decode()
    return f"const CALLS = {json.dumps(given, ensure_ascii=False)};{script}"
