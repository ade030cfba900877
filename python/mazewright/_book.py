"""PDF books of puzzles."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from mazewright import _core, _files
from mazewright._making import outline, seed_or_any
from mazewright._maze import Maze
from mazewright._origin import Origin

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import BookOptions, Path, Section

# These say how puzzles are made, so they make no sense beside a section's own mazes.
MAKING_OPTIONS = ("count", "difficulty", "shape", "mask", "designed", "weave")
SECTION_OPTIONS = (*MAKING_OPTIONS, "style", "per_page", "mazes")


@dataclass(frozen=True)
class Book:
    """The answer of `book`."""

    pdf: bytes = field(repr=False)
    pages: int
    puzzles: list[Maze] = field(repr=False)
    seed: int
    _origin: Origin = field(default=Origin(), repr=False, compare=False)

    def save(self, path: Path, *, force: bool = False) -> None:
        """Writes the PDF. A file that the book was made from is replaced only with `force`."""
        if not force:
            self._origin.spare(path)
        _files.write(path, self.pdf)


def book(*, seed: int | None = None, sections: Sequence[Section] | None = None, **options: Unpack[BookOptions]) -> Book:
    """Makes puzzles and lays them out with their answers. The options are the keys of a book's TOML file.

    For the puzzles: count, difficulty (a level, or a first and a last), shape, mask, designed, weave, style, per_page,
    or your own mazes. Each of `sections` is a dict of these, with a title and an introduction.

    For the pages: title, subtitle, author, copyright, words, paper (such as "a4" or "6x9"), margin and gutter (such as
    "15mm"), bleed, printer ("kdp" or "lulu"), ink, cover, title_page, answers_per_page and font.

    >>> book = mazewright.book(count=4, difficulty=(1, 3), designed=True, title="For Mia", seed=1)
    >>> book.save("mia.pdf")
    >>> len(book.puzzles)
    4
    """
    settings: dict[str, Any] = {name: value for name, value in options.items() if value is not None}
    usual = {name: settings.pop(name) for name in SECTION_OPTIONS if name in settings}
    sources: list[object] = [settings.get("font")]
    if sections is None:
        settings["sections"] = [_section(usual, {}, sources)]
    else:
        settings["sections"] = [_section(section, usual, sources) for section in sections]
    settings["seed"] = seed_or_any(seed)
    if "words" in settings:
        settings["words"] = list(dict(settings["words"]).items())
    if "font" in settings:
        settings["font"] = _files.bytes_of(settings["font"])
    pdf, pages, puzzles = _core.book(settings)
    origin = Origin.of(sources)
    return Book(pdf, pages, [Maze._of(puzzle, origin) for puzzle in puzzles], int(settings["seed"]), origin)


def _section(own: Mapping[str, Any], usual: Mapping[str, Any], sources: list[object]) -> dict[str, Any]:
    """The masks, and the files of the mazes, are added to `sources`."""
    if not isinstance(own, Mapping):
        raise TypeError(f"each of sections must be a dict, not {type(own).__name__}")
    section = {**usual, **own}
    if isinstance(section.get("difficulty"), tuple | list):
        section["difficulty"] = "..".join(map(str, section["difficulty"]))
    if (mask := section.get("mask")) is not None:
        # A table of numbers is one mask, and any other list is several.
        is_several = isinstance(mask, list | tuple) and not any(np.ndim(item) == 1 for item in mask)
        masks = mask if is_several else [mask]
        section["mask"] = [outline(each) for each in masks]
        sources.extend(masks)
    if (mazes := section.get("mazes")) is not None:
        if clash := next((name for name in MAKING_OPTIONS if name in own), None):
            raise ValueError(f"a section of your own mazes takes no {clash}; leave it out, or begin another section")
        section["mazes"] = [_own_maze(maze, sources) for maze in mazes]
        if not section["mazes"]:
            raise ValueError("mazes is empty; fill it, or leave it out")
    return section


def _own_maze(maze: object, sources: list[object]) -> _core.Map:
    if not isinstance(maze, Maze):
        raise TypeError(f"mazes must hold Maze objects, not {type(maze).__name__}; use mazewright.read() or Maze()")
    if origin := maze._map.origin():
        sources.extend(origin.files)
    cells = maze._read_picture({}).cells() if maze.format == "picture" else None
    return cells or maze._map
