import re
import subprocess
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from spit.pages.assets import WEB


def test_the_bundles_are_those_of_the_sources():
    done = subprocess.run(["node", "scripts/bundle.js", "--check"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("name", "least"), [("route", 200), ("family", 10), ("projector", 5)])
def test_a_pure_script_passes_its_own_tests(name, least):
    script = Path(__file__).with_name(f"{name}.test.js")
    done = subprocess.run(
        ["node", "--test", "--test-reporter=tap", script], capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout
    assert int(re.search(r"# pass (\d+)", done.stdout)[1]) > least


def test_only_one_script_may_touch_the_address_and_the_history():
    def faults(name, text="history.back(); location.reload(); window.location.reload();"):
        command = [
            "node_modules/.bin/eslint",
            "--stdin",
            "--stdin-filename",
            WEB / "scripts" / name,
        ]
        said = subprocess.run(command, input=text, capture_output=True, text=True).stdout
        return said.count("Only navigation/browser.js")

    assert (faults("hud/status.js"), faults("navigation/browser.js")) == (3, 0)
    assert faults("hud/status.js", "document.location.reload();") == 1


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
