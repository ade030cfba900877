"""The version of a pickle.

A pickle holds the names of a class, its module and its attributes. To change one, raise the version and migrate here.
"""

from typing import Any

VERSION = 1


class Stored:
    """Pickles its attributes after a version."""

    def __getstate__(self) -> tuple[int, dict[str, Any]]:
        return VERSION, dict(vars(self))

    def __setstate__(self, state: tuple[int, dict[str, Any]]) -> None:
        check_version(state[0])
        vars(self).update(state[1])


def check_version(version: int) -> None:
    if version > VERSION:
        raise ValueError(f"this pickle has version {version}, which is newer than this release; upgrade mazewright-rs")
