"""What commit f327fca left in `fixtures/`."""

from pathlib import Path

from tests.release.pinned import load

FIXTURES = Path(__file__).with_name("fixtures")
SITE, EXPORTS, DEVICE = (load(FIXTURES / f"{name}.json") for name in ("site", "exports", "device"))
RECORDS = load(FIXTURES / "records.json")["records"]
COOKIES = SITE["cookies"]
RENEWAL = "UPDATE tournaments SET changed_at = strftime('%s', 'now') WHERE stage != 'over'"
