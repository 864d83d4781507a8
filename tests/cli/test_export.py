import json
import re
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup

from tests.support.process import spit

SITE = "https://example.org/some/path/"


def links_in(file):
    if file.suffix == ".webmanifest":
        manifest = json.loads(file.read_bytes())
        return [manifest["start_url"], *(icon["src"] for icon in manifest["icons"])]
    if file.suffix == ".css":
        return re.findall(r"url\(\"?([^\")#]+)", file.read_text(encoding="utf-8"))
    page = BeautifulSoup(file.read_bytes(), "html.parser")
    names = ["href", "src", "action"]
    names += [f"data-{name}" for name in ("looks", "worker", "words", "styles", "script")]
    return [tag[name] for name in names for tag in page.select(f"[{name}]")]


def test_every_link_leads_to_a_file_of_the_export(tmp_path):
    assert spit("export", tmp_path).returncode == 0
    pages = [
        file for kind in ("html", "webmanifest", "css") for file in tmp_path.rglob(f"*.{kind}")
    ]
    targets = set()
    for page in pages:
        for link in links_in(page):
            target = urlsplit(urljoin(SITE + page.relative_to(tmp_path).as_posix(), link))
            assert target.geturl().startswith(SITE), (page, link)
            file = tmp_path / target.path.removeprefix("/some/path/")
            targets.add(file / "index.html" if file.is_dir() else file)
    written = {file for file in tmp_path.rglob("*") if file.is_file()}
    assert {file.name for file in written - targets} == {"service-worker.js", "faces.svg"}
    assert targets <= written


def test_it_writes_over_its_own_export_but_over_nothing_else(tmp_path):
    (tmp_path / "CNAME").write_text("mine")
    assert [spit("export", tmp_path).returncode for _ in range(2)] == [0, 0]
    assert (tmp_path / "CNAME").read_text() == "mine"

    (blog := tmp_path / "blog").mkdir()
    (blog / "index.html").write_text("mine")
    assert "index.html is not from Spit" in spit("export", blog).stderr
    assert [file.read_text() for file in blog.iterdir()] == ["mine"]
    assert "cannot be written: not a directory" in spit("export", blog / "index.html/x").stderr
