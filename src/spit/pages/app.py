"""What makes the site an app: its manifest, and the service worker that keeps it for offline."""

import json
from collections.abc import Mapping

from spit.bots.levels import RIVALS
from spit.language.catalogue import say
from spit.language.languages import LANGUAGES
from spit.pages.addresses import prefix_of
from spit.pages.assets import assets, fingerprint, web_hash

PAGES = {
    "": "table",
    "rules": "rules",
    "rules/speed": "speed",
    "faq": "faq",
    "about": "about",
    "privacy": "privacy",
    "bots": "bots",
    "ladder": "practice",
    "sprint": "practice",
    "puzzles": "practice",
}
"""The pages that work with no network: each one's address under the root, and its template."""

LOOKS = (
    ("back", "marigold", 3),
    ("felt", "indigo", 8),
    ("back", "peacock", 15),
    ("felt", "maroon", 24),
    ("back", "night", 35),
    ("felt", "monsoon", 48),
)
"""The card backs and tables that the ladder gives, each with the stars that earn it."""

FILES = (
    "bundles/table.js",
    "bundles/table.css",
    "bundles/table-late.js",
    "bundles/table-late.css",
    "bundles/practice.js",
    "bundles/practice.css",
    "bundles/puzzle-worker.js",
    "bundles/picture.js",
    "bundles/picture.css",
    "bundles/looks.css",
    "bundles/article.js",
    "bundles/article.css",
    "bundles/privacy.js",
    "pictures/icon.svg",
    "pictures/scenery.svg",
    "pictures/faces.svg",
    *(f"pictures/{kind}-{name}.svg" for kind, name, _ in LOOKS),
    "pictures/smiles.svg",
    *(f"pictures/win-{name}.svg" for name in ("confetti", "crown", "garland", "stars")),
    *(f"pictures/rival-{name}.svg" for name in RIVALS),
)
"""The assets that those pages need."""

ICONS = (("icon-192", 192, "any"), ("icon-512", 512, "any"), ("icon-maskable", 512, "maskable"))
FELT = "#0A332B"


def manifest(language: str, root: str, site_name: str = "") -> str:
    """The web app manifest. `root` is the site's, as seen from the manifest's own address."""
    icons = [
        {
            "src": root + assets().path(f"pictures/{name}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for name, size, purpose in ICONS
    ]
    described = {
        "name": site_name or say(language, "site.name"),
        "short_name": site_name or say(language, "site.name"),
        "description": say(language, "site.description"),
        "lang": language,
        "start_url": root,
        "scope": root,
        "display": "standalone",
        "background_color": FELT,
        "theme_color": FELT,
        "categories": ["games"],
        "icons": icons,
    }
    return json.dumps(described, ensure_ascii=False, indent=1)


def service_worker(
    pages: Mapping[str, Mapping[str, str]],
    late_words: Mapping[str, bytes],
    *,
    offline: Mapping[str, str] | None = None,
    settings: object = None,
) -> str:
    """The worker's script, after the `APP` that web/scripts/worker/service-worker.js describes.

    `settings` is whatever else the pages depend on. When it changes, browsers fetch them anew.
    """
    files = {assets().path(name): assets().files[name] for name in FILES} | dict(late_words)
    app = {
        "version": fingerprint(assets().version, settings),
        "mark": f"static/{assets().version}/",
        "files": {path: web_hash(content) for path, content in files.items()},
        "pages": pages,
        "prefixed": [language for language in LANGUAGES if prefix_of(language)],
        "offline": offline,
    }
    script = assets().files["bundles/service-worker.js"].decode()
    return f"const APP = {json.dumps(app)};\n{script}"
