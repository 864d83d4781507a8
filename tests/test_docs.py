"""The manual's links and paths lead somewhere, and so do the code's pointers to the manual."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
MANUAL = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PAGES = [*MANUAL, ROOT / "CHANGELOG.md", ROOT / "tests/release/README.md"]
MOST_WORDS = 20_000

PACKAGE = ROOT / "src/spit"
SCRIPTS = PACKAGE / "web/scripts"
PATH = re.compile(r"(?:[\w@-][\w@.-]*/)+[\w@.-]*|[\w-]+\.(?:py|js|ts|html|toml)")
NOT_OURS = {"my_bot.py", "Asia/Kolkata", "SEED/ALL/CARD"}
"""These only look like paths in the project."""

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link, as the file that it leads to and its anchor."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def exists(path):
    """A path starts at the repository, the package or the scripts. A bare name may be anywhere."""
    if "/" not in path:
        return (ROOT / path).exists() or any(PACKAGE.rglob(path))
    return any((start / path).exists() for start in (ROOT, PACKAGE, SCRIPTS))


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    broken = [
        f"{target}#{anchor}"
        for target, anchor in links_of(page)
        if not target.exists() or (anchor and anchor not in anchors_of(target))
    ]
    assert broken == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL[1:]) <= {target for target, _ in links_of(ROOT / "README.md")}


def test_every_path_in_backticks_exists():
    missing = [
        (page.name, word)
        for page in MANUAL
        for code in re.findall(r"`([^`]+)`", prose_of(page))
        for word in code.split()
        if PATH.fullmatch(word) and word not in NOT_OURS and not exists(word)
    ]
    assert missing == []


def test_every_benchmark_that_is_named_exists():
    names = re.findall(r"`benchmarks\.(\w+)", prose_of(ROOT / "docs/measurements.md"))
    assert names
    assert set(names) <= {path.stem for path in (ROOT / "benchmarks").iterdir()}


def test_every_page_that_the_code_points_to_exists():
    # The releases' tests name the pages as they were released.
    files = [
        file
        for folder in ("src", "scripts", "deploy", "benchmarks", "tests")
        for file in (ROOT / folder).rglob("*")
        if file.is_file()
        and not {"release", "node_modules", "__pycache__"} & set(file.relative_to(ROOT).parts)
    ]
    missing = [
        (file.name, pointer)
        for file in files
        for pointer in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8", errors="ignore"))
        if not (ROOT / pointer).exists()
    ]
    assert missing == []


def test_the_manual_can_be_read_in_an_evening():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in MANUAL) <= MOST_WORDS
