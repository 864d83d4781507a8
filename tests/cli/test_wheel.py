import re
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from urllib.request import urlopen

from tests.support.process import serving


def test_the_wheel_serves_the_game_outside_the_checkout_with_no_node(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path]
    subprocess.run(build, check=True, capture_output=True)
    home = tmp_path / "venv"
    venv.create(home)
    install = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "--no-deps"]
    subprocess.run([*install, *tmp_path.glob("*.whl")], check=True, capture_output=True)
    # The libraries are borrowed, so that the test needs no network. The checkout is not among them.
    packages = next(home.glob("lib/*/site-packages"))
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    where = [home / "bin/python", "-c", "import spit; print(spit.__file__)"]
    assert Path(subprocess.check_output(where, cwd=tmp_path, text=True)).is_relative_to(packages)

    arguments = ("serve", "--port", 0, "--data", tmp_path / "data")
    outside = {"command": [home / "bin/spit"], "env": {"PATH": ""}, "cwd": tmp_path}
    with serving(*arguments, **outside) as (_, url):
        page = urlopen(url + "?lang=hi").read().decode()
        files = re.findall(r'"/(static/[^"#]+)["#]', page)
        assert "दोस्त से खेलें" in page
        assert {Path(path).suffix for path in files} == {".js", ".json", ".css", ".svg", ".png"}
        paths = [*files, "rules", "service-worker.js"]
        assert {urlopen(url + path).status for path in paths} == {200}
        assert urlopen(url + "api/games", data=b"{}").status == 201
