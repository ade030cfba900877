"""The files that something was made from, which saving it must not lose."""

from __future__ import annotations

import errno
import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mazewright._types import Path


@dataclass(frozen=True)
class Origin:
    """A map carries its origin, and so does whatever is made from it."""

    files: tuple[str, ...] = ()
    """Every file that was read."""
    map_file: str | None = None
    """The one of them, if any, that holds nothing but the map. The map can be saved over it."""
    has_ends: bool = False
    """Whether that file gave a start or a goal."""

    @classmethod
    def of(cls, sources: Iterable[object]) -> Origin:
        """From paths and open files. Anything else comes from no file."""
        paths = (
            source if isinstance(source, str | os.PathLike) else getattr(source, "name", None) for source in sources
        )
        files = (path for path in paths if isinstance(path, str | os.PathLike) and os.path.isfile(path))
        # The program may move to another folder before it saves.
        return cls(tuple(os.path.realpath(file) for file in files))

    def is_map_file(self, path: Path) -> bool:
        return self.map_file is not None and _is_same(self.map_file, path)

    def spare(self, path: Path) -> None:
        """Refuses a path that leads to any of the files."""
        if any(_is_same(file, path) for file in self.files):
            cause = "this was made from that file, and saving over it would lose some of what it holds"
            fix = "save to another file, or allow the loss (force=True)"
            raise FileExistsError(errno.EEXIST, f"{cause}; {fix}", os.fspath(path))

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle may go to someone else, who has no business with these paths.
        return Origin, ()

    def __deepcopy__(self, memo: dict[int, Any]) -> Origin:
        return self


def _is_same(file: str, path: Path) -> bool:
    try:
        return os.path.samefile(file, os.path.realpath(path))
    except OSError:
        return False
