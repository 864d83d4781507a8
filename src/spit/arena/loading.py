"""Running a bot's file. Only the bot's own process does this."""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from spit import api
from spit.arena.faults import Fault, described
from spit.records.text import decoded

LARGEST_FILE_BYTES = 5_000_000

_MODULE = "__bot__"


class Functions(NamedTuple):
    act: Callable[[api.View], object]
    see: Callable[[api.View], object] | None


def compiled(file: Path) -> CodeType:
    try:
        with file.open("rb") as stream:
            data = stream.read(LARGEST_FILE_BYTES + 1)
    except OSError as error:
        raise Fault("unloadable", f"cannot be read: {error.strerror}") from None
    if len(data) > LARGEST_FILE_BYTES:
        raise Fault("unloadable", "is larger than the limit of 5 MB")
    try:
        return compile(decoded(data), str(file), "exec", dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise Fault("unloadable", f"is not valid Python: {described(error, file)}") from None


def started(code: CodeType, file: Path) -> Functions:
    """Runs the bot's code in a new module, so that its variables last for one game."""
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = str(file)
    try:
        exec(code, vars(module))
    except BaseException as error:
        raise Fault("unloadable", f"failed to load: {described(error, file)}") from None
    act, see = getattr(module, "act", None), getattr(module, "see", None)
    if not callable(act):
        raise Fault("unloadable", "has no function act(view)")
    if inspect.iscoroutinefunction(act) or inspect.iscoroutinefunction(see):
        raise Fault("unloadable", "must define act and see with def, not async def")
    return Functions(act, see if callable(see) else None)
