"""Generated mazes, alone and in data sets."""

from __future__ import annotations

import os
import secrets
from typing import TYPE_CHECKING, Any

import numpy as np

from mazewright import _core, _files
from mazewright._costs import as_numbers
from mazewright._grid import Grid
from mazewright._maze import Maze
from mazewright._origin import Origin
from mazewright._results import DataSet, Room

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import MazeOptions


def generate(
    rows: int | None = None, columns: int | None = None, *, seed: int | None = None, **options: Unpack[MazeOptions]
) -> Maze:
    """Makes a maze of so many cells, or a cave or a dungeon of so many tiles. One number makes it square.

    A seed gives the same maze as in the program, for ever. Without one, the maze's `seed` tells which was drawn.

    algorithm: "backtracker", "wilson", "kruskal", "prim", "eller", "sidewinder", "caves", "dungeon" and so on.
    shape: "square", "hex", "triangle" or "circle".
    difficulty: from 1 to 10, for a designed puzzle. It picks the size if none is given.
    mask: an outline to fill: a boolean array, a picture or a text, "triangle", "hexagon" or "word:ABC".
    braid: the share of the dead ends to open into loops, from 0 to 1.
    weave: how often corridors pass over and under, from 0 to 1.
    ends: "corners", "border" or "farthest".
    room_size: the least and the greatest side of a dungeon's rooms.

    >>> mazewright.generate(4, 6, algorithm="wilson", seed=7)
    <Maze of 4x6 square cells from (0, 0) to (3, 5)>
    """
    settings = _settings(rows, columns, seed, dict(options))
    map, rooms = _core.generate(settings)
    maze = Maze._of(map, Origin.of([options.get("mask")]))
    maze.seed = int(settings["seed"])
    maze.rooms = tuple(
        Room((slice(top, bottom + 1), slice(left, right + 1)), doorways)
        for (top, left), (bottom, right), doorways in rooms
    )
    return maze


def data_set(
    count: int,
    rows: int,
    columns: int | None = None,
    *,
    seed: int | None = None,
    start_index: int = 0,
    threads: int | None = None,
    **options: Unpack[MazeOptions],
) -> DataSet:
    """Makes different mazes with their solutions, as stacked arrays of tiles. The options are those of `generate`.

    A seed stands for an endless list in which no maze comes twice, and this is `count` of them from `start_index` on.

    >>> train = mazewright.data_set(100, 5, 5, seed=1)
    >>> test = mazewright.data_set(20, 5, 5, seed=1, start_index=100)
    >>> train.mazes.shape, test.solutions.shape
    ((100, 11, 11), (20, 11, 11))
    """
    settings = _settings(rows, columns, seed, dict(options))
    fields = _core.data_set({"count": count, "start_index": start_index, "threads": threads, **settings})
    return DataSet(**fields, seed=int(settings["seed"]))


def _settings(rows: int | None, columns: int | None, seed: int | None, options: dict[str, Any]) -> dict[str, Any]:
    if options.get("mask") is not None:
        options["mask"] = outline(options["mask"])
    return {"rows": rows, "columns": columns, "seed": seed_or_any(seed), **options}


def seed_or_any(seed: int | None) -> int:
    return secrets.randbits(32) if seed is None else seed


def outline(mask: Any) -> str | bytes | _core.Map:
    """The name of a built-in shape, the contents of a file, or a map whose open tiles are the shape."""
    if isinstance(mask, str) and not os.path.isfile(mask):
        return mask
    if isinstance(mask, str | os.PathLike | bytes | bytearray | memoryview) or hasattr(mask, "read"):
        return _files.bytes_of(mask)
    return Grid(np.not_equal(as_numbers(mask), 0))._map
