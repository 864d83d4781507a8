import re
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

from spit.pages.assets import WEB


def test_the_bundles_are_those_of_the_sources():
    done = subprocess.run(["node", "scripts/bundle.js", "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def imports_of(script):
    text = script.read_text(encoding="utf-8")
    found = re.findall(r'^import [^";]*"([^"]+)";$', text, re.MULTILINE)
    assert len(found) == len(re.findall(r"^import\b", text, re.MULTILINE)), script
    return [(script.parent / name).resolve() for name in found if name.startswith(".")]


def test_the_scripts_import_each_other_in_no_cycle():
    imports = {path.resolve(): imports_of(path) for path in WEB.glob("scripts/**/*.js")}
    assert any(imports.values())
    TopologicalSorter(imports).prepare()


def test_a_reports_place_in_a_bundle_is_traced_to_its_source():
    lines = (WEB / "bundles/table.js").read_text(encoding="utf-8").splitlines()
    row, line = next((row, line) for row, line in enumerate(lines, 1) if "the page has no" in line)
    column = len(line[: line.index("the page has no")].encode("utf-16-le")) // 2
    command = ["node", "scripts/bundle.js", "--trace", f"/static/a/bundles/table.js:{row}:{column}"]
    source, row, _ = subprocess.check_output(command, text=True).split(":")
    assert "the page has no" in Path(source).read_text(encoding="utf-8").splitlines()[int(row) - 1]
