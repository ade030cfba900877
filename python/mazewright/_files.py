"""Reading and writing the user's files."""

from __future__ import annotations

import errno
import os
from pathlib import Path
from typing import TYPE_CHECKING

from mazewright import _core

if TYPE_CHECKING:
    from mazewright import _types

MOST_BYTES = 4 << 30


def bytes_of(source: _types.Source) -> bytes:
    """The contents of a path, an open file, or bytes."""
    if isinstance(source, bytes | bytearray | memoryview):
        return bytes(source)
    if isinstance(source, str) and "\n" in source:
        raise ValueError("a str is the name of a file, and this has several lines; to read it, pass text.encode()")
    if isinstance(source, str | os.PathLike):
        with open(source, "rb") as file:
            # A device has no size, and could give bytes for ever.
            size = os.fstat(file.fileno()).st_size
            contents = b"" if size > MOST_BYTES else file.read(size or MOST_BYTES // 16)
            if file.read(1):
                raise ValueError(f"{os.fspath(source)!r} is too large; use a map of at most 2^30 tiles")
            return contents
    if not hasattr(source, "read"):
        raise TypeError(f"a path, bytes or an open file is needed, not {type(source).__name__}")
    read: str | bytes = source.read()
    return read.encode() if isinstance(read, str) else bytes(read)


def write(path: _types.Path, contents: bytes) -> None:
    """Replaces a file at once, so that a failure or a power cut leaves the old one or the new, whole."""
    if os.path.exists(path) and not os.path.isfile(path):
        # A device or a pipe must not be replaced.
        Path(path).write_bytes(contents)
        return
    target = Path(os.path.realpath(path))
    # A rename needs no leave from the file that it replaces.
    if target.exists() and not target.stat().st_mode & 0o222:
        raise PermissionError(errno.EACCES, "it is read-only; make it writable, or use another name", os.fspath(path))
    try:
        if os.name == "nt" and target.exists():
            # Windows does not replace a file that a viewer has open, and the failed rename would leave the draft behind.
            target.open("r+b").close()
        _core.replace_file(target, contents)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
