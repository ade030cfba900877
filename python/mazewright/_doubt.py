"""The question about a file that can be read in two ways."""

from __future__ import annotations

from collections.abc import Iterable


class DoubtError(ValueError):
    """The answer depends on how a file is read. To settle that, give one of `assumptions` to `read` as `assume=`."""

    assumptions: tuple[str, ...]
    """The two answers to the question, such as "Rocks=floor" and "Rocks=wall". The likelier comes first."""

    def __init__(self, message: str, assumptions: Iterable[str] = ()) -> None:
        super().__init__(message)
        self.assumptions = tuple(assumptions)
