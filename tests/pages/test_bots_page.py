"""The page about bots, as a reader would follow it."""

import re

import pytest
from bs4 import BeautifulSoup

from spit import api
from spit.pages.export import static_files
from tests.support.process import spit


@pytest.fixture(scope="module")
def page():
    return BeautifulSoup(static_files()["bots/index.html"], "html.parser")


@pytest.mark.soak
def test_its_example_plays_the_computer_without_a_fault(page, tmp_path):
    (tmp_path / "my_bot.py").write_text(page.find(id="bot-example").text, encoding="utf-8")
    program, *arguments = page.find(id="bot-arena").text.split()
    done = spit(*arguments, cwd=tmp_path)
    assert (program, done.returncode, done.stderr) == ("spit", 0, "")
    assert re.search(r"won [1-9]\d* of 20", done.stdout)
    assert "forfeit" not in done.stdout


def test_it_names_only_what_a_view_has(page):
    named = {code.text.removeprefix("view.") for code in page.select("#bot-view code")}
    assert named
    assert named <= api.View.__annotations__.keys()
