"""Running a bot's file. Only the bot's own process does this."""

import codecs
import inspect
import sys
from collections.abc import Callable
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from spit import api
from spit.arena.faults import Fault, described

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
        return compile(_text(data), str(file), "exec", dont_inherit=True)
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


def _text(data: bytes) -> str:
    """The file's text, decoded as Python would, or else as Windows editors save it."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    try:
        return decode_source(data)
    except (SyntaxError, UnicodeDecodeError):
        return data.decode("cp1252")
