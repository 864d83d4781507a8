"""Lighthouse's scores for the home page on a phone: python -m benchmarks.lighthouse [PATH]"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support import chromium
from tests.support.host import Host

HERE = Path(__file__).parent
CATEGORIES = ("performance", "accessibility", "best-practices", "seo")
PASS_MARK = 0.9
"""Lighthouse's own, for one audit."""


def audit(url):
    if not (HERE / "node_modules").exists():
        install = ["npm", "ci", "--ignore-scripts", "--loglevel=error"]
        subprocess.run(install, cwd=HERE, check=True, stdout=sys.stderr)
    # As under Playwright there is no sandbox, which root cannot have. No name resolves.
    flags = ["--headless", "--no-sandbox", *chromium.QUIET]
    flags.append('--host-resolver-rules="MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"')
    command = [
        *("node", HERE / "node_modules/lighthouse/cli/index.js", url),
        *("--quiet", "--output=json", "--no-enable-error-reporting"),
        f"--only-categories={','.join(CATEGORIES)}",
        f"--chrome-flags={' '.join(flags)}",
    ]
    browser = {"CHROME_PATH": found} if (found := chromium.program()) else {}
    return json.loads(subprocess.check_output(command, env=os.environ | browser))


def report(result):
    print(f"Lighthouse {result['lighthouseVersion']}, as a phone")
    for category in map(result["categories"].get, CATEGORIES):
        print(f"{category['title']}: {round(100 * category['score'])}")
        for part in category["auditRefs"]:
            found = result["audits"][part["id"]]
            if found["score"] is not None and found["score"] < PASS_MARK:
                weight = f"weight {part['weight']:g}" if part["weight"] else "not scored"
                print(
                    f"  {part['id']} ({weight}): {found['title']} {found.get('displayValue', '')}"
                )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", default="/", help="another page, such as /hi/rules")
    path = parser.parse_args().path
    with tempfile.TemporaryDirectory() as data:
        host = Host(Path(data))
        try:
            report(audit(host.url + path.lstrip("/")))
        finally:
            host.stop()


if __name__ == "__main__":
    main()
