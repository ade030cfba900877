"""Reading and writing the user's files."""

from __future__ import annotations

import os
import secrets
import shutil
from pathlib import Path
from typing import TYPE_CHECKING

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
                raise ValueError(f"{os.fspath(source)} is too large; use a map of at most 2^30 tiles")
            return contents
    if not hasattr(source, "read"):
        raise TypeError(f"a path, bytes or an open file is needed, not {type(source).__name__}")
    read: str | bytes = source.read()
    return read.encode() if isinstance(read, str) else bytes(read)


def write(path: _types.Path, contents: bytes) -> None:
    """Replaces a file at once, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_file():
        target.write_bytes(contents)
        return
    draft = target.with_name(f".mazewright-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(contents)
        if target.exists():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)
