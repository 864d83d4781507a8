"""The benchmark of the whole site still runs, and notices what it has left out."""

import subprocess
import sys

import pytest

if sys.platform == "linux":
    from benchmarks.site.coverage import not_timed

    @pytest.mark.soak
    def test_every_route_and_command_is_timed_and_answers_as_it_should():
        command = [sys.executable, "-m", "benchmarks.site", "--quick"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stderr
        assert "spit backup" in done.stdout and "3 pupils" in done.stdout

    async def test_a_route_or_command_that_is_not_timed_is_named():
        left = await not_timed({("GET", "/hi/games/abc"), ("spit", "players bar")})
        assert {"GET /games/{id}/record.json", "GET /metrics", "spit players list"} <= set(left)
        assert not {"GET /games/{id}", "spit players bar", "POST /peer/reseat"} & set(left)
