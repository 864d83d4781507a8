"""The Nu HTML checker. It takes seconds to start, so give it many pages at once."""

import json
import subprocess
import tempfile
from pathlib import Path

CHECKER = Path(__file__).parents[2] / "node_modules/vnu-jar/build/dist/vnu.jar"

_CANNOT_JUDGE = "Content Security Policy (meta tag)"
"""It knows neither a file's origin nor a script's hash. The browser tests check the policy."""


def markup_faults(pages):
    """The errors and warnings in {name: html}, by name. A faultless page is left out."""
    with tempfile.TemporaryDirectory() as folder:
        names = {f"{number}.html": name for number, name in enumerate(pages)}
        for file, name in names.items():
            Path(folder, file).write_text(pages[name], encoding="utf-8")
        options = ["--format", "json", "--stdout", "--exit-zero-always"]
        command = ["java", "-Xss4m", "-jar", CHECKER, *options, *names]
        run = subprocess.run(command, cwd=folder, capture_output=True, timeout=280)
    assert run.returncode == 0, run.stderr.decode()[:2000]
    faults = {}
    for found in json.loads(run.stdout)["messages"]:
        is_fault = found["type"] != "info" or found.get("subType") == "warning"
        if is_fault and _CANNOT_JUDGE not in found["message"]:
            fault = f"{found['message']} At: {found.get('extract', '')}"
            faults.setdefault(names[found["url"].rpartition("/")[2]], []).append(fault)
    return faults
