import re
import subprocess
from graphlib import TopologicalSorter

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
