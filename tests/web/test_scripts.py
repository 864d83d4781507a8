import re
from graphlib import TopologicalSorter

from spit.server.http.assets import assets

SCRIPTS = [name for name in assets().files if name.endswith(".js")]


def test_every_import_is_found_so_that_it_can_be_preloaded():
    for name in SCRIPTS:
        statements = re.findall(r"^import\b", assets().files[name], re.MULTILINE)
        assert len(assets().imports_of(name)) == len(statements), name


def test_no_scripts_import_each_other_in_a_cycle():
    TopologicalSorter({name: assets().imports_of(name) for name in SCRIPTS}).prepare()
