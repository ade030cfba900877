"""A maze with its ends, and reading one from a file."""

from __future__ import annotations

import os
import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazewright import _core, _files
from mazewright._costs import PLAIN, Legend
from mazewright._doubt import DoubtError
from mazewright._drawing import Drawable
from mazewright._grid import Grid
from mazewright._origin import Origin
from mazewright._positions import ANY_SHAPE, is_rectangle, place, position, positions
from mazewright._results import Room
from mazewright._route import Route, destination, rules
from mazewright._stored import Stored

if TYPE_CHECKING:
    from collections.abc import Iterable

    from typing_extensions import Unpack

    from mazewright._types import Pair, Path, Place, Position, Positions, ReadOptions, RouteOptions, Source, Stroke


class Maze(Drawable, Stored):
    """A maze with its start and its goals, which never changes. It comes from `generate` or `read`, or from an array.

    Its positions count cells if its walls lie between them, as those of a generated maze do. They count tiles if its
    walls are tiles, and pixels in a picture. `to_tiles` and `Route.to_tiles` give those of `to_array`.

    If its file can be read in two ways it has `doubts`, and whatever depends on them raises a `DoubtError`.

    >>> maze = mazewright.Maze([[1, 0, 1], [1, 1, 1]], start=(0, 0), goal=(0, 2))
    >>> maze.solve().steps
    4
    """

    _legend = PLAIN
    # Only a picture keeps its file and the options that it was read with.
    _picture: bytes | None = None
    _picture_options: dict[str, Any]

    seed: int | None = None
    """The seed that it was generated from."""
    rooms: tuple[Room, ...] = ()
    """The rooms of a generated dungeon."""
    format: str | None = None
    """The format that it was read as."""
    warnings: tuple[str, ...] = ()
    """What the reader had to assume."""
    skipped: tuple[str, ...] = ()
    """What its file holds and it does not."""

    def __init__(
        self,
        tiles: Grid | ArrayLike,
        start: Position | None = None,
        goal: Positions | None = None,
        *,
        wall: float | None = 0,
    ) -> None:
        grid = tiles if isinstance(tiles, Grid) else Grid(tiles, wall)
        goals = [] if goal is None else [tuple(at) for at in positions("the goal", goal, grid.shape).tolist()]
        self._map = grid._map.with_ends(None if start is None else position("the start", start, grid.shape), goals)
        self._legend = Legend(0, grid.scale, names_one_floor=grid._legend.names_one_floor)

    @classmethod
    def _of(cls, map: _core.Map, origin: Origin | None = None) -> Maze:
        maze = cls.__new__(cls)
        map.set_origin(origin)
        maze._map = map
        if map.scale() != 1:
            maze._legend = Legend(0, map.scale())
        return maze

    @property
    def doubts(self) -> tuple[DoubtError, ...]:
        """The questions that its file leaves open. One of the `assumptions` of each settles it, as `assume=` of `read`."""
        return tuple(self._map.doubts())

    @property
    def shape(self) -> Place:
        """Any floors, the rows and the columns, in its own units. A circle's are its rings and the cells of the outer one."""
        return self._legend.shape(self._map, self._map.agreed_shape())

    @property
    def cell_shape(self) -> str | None:
        """One of "square", "hex", "triangle" and "circle", or None if it is made of tiles."""
        return self._map.cell_shape()

    @property
    def start(self) -> Place | None:
        """The start, if it has one."""
        start = self._map.agreed_start()
        return start and self._place(start)

    @property
    def goal(self) -> Place | None:
        """The first of its goals, if it has any."""
        return next(iter(self.goals), None)

    @property
    def goals(self) -> list[Place]:
        """The goals. Reaching any one of them will do."""
        return [self._place(goal) for goal in self._map.agreed_goals()]

    def _place(self, at: Pair) -> Place:
        return place(at, self._legend.shape(self._map))

    def solve(
        self, start: Position | None = None, goal: Positions | None = None, **options: Unpack[RouteOptions]
    ) -> Route | None:
        """A cheapest route between its ends or the given ones, or None. The options are those of `Grid.find_path`.

        In a picture, an end that is on a line or in the margin moves to the floor that it stands for.

        >>> mazewright.read(b"S.#\\n..G").solve(moves=8)
        <Route from (0, 0) to (1, 2): 2 steps, cost 2.414213562>
        """
        map = self._map
        # A position means something only if every reading has the same shape.
        shape = self._legend.shape(map) if start is None and goal is None else self.shape
        origin = None if start is None else position("the start", start, shape)
        if self._picture is not None and (start is not None or goal is not None) and not is_rectangle(goal):
            reading = self._read_picture(_given_ends(origin, goal, shape))
            _warn([warning for warning in reading.warnings() if warning not in self.warnings])
            map = reading.map()
            map.set_origin(self._map.origin())
            origin = goal = None
        elif origin is None and is_rectangle(goal):
            origin = map.agreed_start()
        goals, area = destination(goal, shape)
        if goal is not None and not goals and area is None:
            return None
        walk = _core.find_path(map, origin, goals, area, rules(options, shape, self._legend))
        return None if walk is None else Route(walk, map, self._legend, self._picture)

    def to_tiles(self) -> Maze:
        """The same maze with its walls as tiles: the cell (r, c) becomes the tile (2r + 1, 2c + 1)."""
        return self if self.cell_shape is None else Maze._of(self._map.to_tiles())

    def to_array(self) -> NDArray[Any]:
        """Its tiles: 0 for a wall, and 1 or the terrain's cost for floor.

        >>> mazewright.generate(3, 5).to_array().shape
        (7, 11)
        """
        return self.to_grid().to_array()

    def to_grid(self) -> Grid:
        """Its tiles as a `Grid`, to edit and to ask more of."""
        grid = Grid._of(self.to_tiles()._map, self._legend)
        # A grid has no ends, so a doubt about those is gone. Its questions count on there being no other.
        grid._map.check_settled()
        return grid

    def to_text(self, format: str = "text") -> str:
        """The maze as "text" (rows of #), "plus" (+--+), "box" (lines), "json", or another format that is text."""
        if format in ("png", "pdf"):
            raise ValueError(f"{format} is not text; use to_bytes() or save()")
        return self.to_bytes(format).decode()

    def to_cells(self) -> Maze:
        """The maze of square cells that a picture shows, in perspective too."""
        cells = self._read_picture({}).cells()
        if cells is None:
            raise ValueError('no maze of square cells is clear in this picture; save_reading("seen.png") shows it')
        return Maze._of(cells, self._map.origin())

    def save_reading(self, path: Path, *, force: bool = False) -> None:
        """Writes a PNG of what was read from a picture: its walls, the ink that was ignored, and the possible ends."""
        if (origin := self._map.origin()) and not force:
            origin.spare(path)
        _files.write(path, self._read_picture({}).draw())

    def _read_picture(self, ends: dict[str, Any]) -> _core.Reading:
        if self._picture is None:
            raise ValueError("this maze was not read from a picture")
        return _core.read(self._picture, None, {**self._picture_options, **ends})

    def neighbours(self, at: Position) -> list[Place]:
        """The positions that one step can reach, in cells of any shape too."""
        return [self._place(next) for next in self._map.neighbours(position("the position", at, self.shape))]

    def stats(self) -> dict[str, Any]:
        """Its structure and its difficulty, under the names that `mazewright inspect --json` gives them.

        >>> mazewright.generate(8, 8).stats()["perfect"]
        True
        """
        return self._map.stats()

    def __array__(self, dtype: np.typing.DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.to_grid().__array__(dtype, copy)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._legend == other._legend and self._map.equals(other._map)

    def _repr_png_(self) -> bytes | None:
        return Maze._of(self._map.likeliest())._repr_png_() if self.doubts else super()._repr_png_()

    def __repr__(self) -> str:
        units = f"{self.cell_shape} cells" if self.cell_shape else "tiles" if self._picture is None else "pixels"
        size = "x".join(map(str, self._legend.shape(self._map)))
        start, goals = self._map.ends()
        ends = f" from {self._place(start)} to {self._place(goals[0])}" if start and goals else ""
        doubts = "".join(f", in doubt: {' or '.join(map(repr, doubt.assumptions))}" for doubt in self.doubts)
        return f"<Maze of {size} {units}{ends}{doubts}>"

    def __str__(self) -> str:
        try:
            return repr(self) if self._picture is not None else self.to_text().rstrip("\n")
        except ValueError:
            return repr(self)


def read(
    source: Source,
    *,
    start: Position | None = None,
    goal: Positions | None = None,
    crop: tuple[Position, Position] | None = None,
    strokes: Iterable[Stroke] = (),
    **options: Unpack[ReadOptions],
) -> Maze:
    """Reads a maze from a path, bytes or an open file: text, JSON, an editor's or a ROS map, a drawing or a photo.

    It works out the format and the symbols. Where a file can be read in two ways, the maze has `doubts`, and an answer
    that depends on one raises a `DoubtError`. The options say how to read it:

    assume: the answer to a doubt, such as "Rocks=wall", or a list of them.
    start, goal: ends in place of the file's own.
    crop: two opposite corners of the part of a picture to read. Positions still count in the whole picture.
    strokes: lines on a picture, each ("wall", points) or ("floor", points), with any width in pixels as a third item.
    wall, floor: their symbols, such as "#". For a picture, "dark", "light" or "faint".
    costs: symbols with their costs, such as {"~": 5}, or "digits".
    scale: a factor, or "auto", for costs that are fractions. Answers are in the file's units.
    floors: how many equal floors its rows are. Its positions are then (floor, row, column).
    arrows: whether ^, >, v and < are one-way tiles.
    format: "text", "json", "tiled", "ldtk", "ros", "picture" and so on, whatever the file looks like.
    strict, level, layers, properties, tile_ids: as the program's flags of those names.

    >>> mazewright.read(b"S~G", costs={"~": 5}).solve().cost
    6.0
    """
    contents = _files.bytes_of(source)
    settings = {**options, **_given_ends(start, goal, ANY_SHAPE), **_corrections(crop, strokes)}
    reading = _core.read(contents, source if isinstance(source, str | os.PathLike) else None, settings)
    map = reading.map()
    own = Origin.of([source]).files
    # A picture holds more than its walls, and a file in doubt more than one reading.
    is_all_read = reading.format() not in ("picture", "ros") and not reading.skipped() and not map.doubts()
    map_file = own[0] if own and is_all_read else None
    maze = Maze._of(map, Origin(own + Origin.of(reading.files()).files, map_file, map.ends() != (None, [])))
    maze.format = reading.format()
    maze.warnings = tuple(reading.warnings())
    maze.skipped = tuple(reading.skipped())
    if maze.format == "picture":
        maze._picture = contents
        maze._picture_options = settings
    _warn(reading.warnings())
    return maze


def _given_ends(start: Position | None, goal: Positions | None, shape: Place) -> dict[str, Any]:
    ends: dict[str, Any] = {}
    if start is not None:
        ends["start"] = position("the start", start, shape)
    if goal is not None:
        if shape == ANY_SHAPE and is_rectangle(goal):
            raise TypeError("a file's goal must be positions; give the rectangle to solve()")
        ends["goal"] = positions("the goal", goal, shape)
        if len(ends["goal"]) == 0:
            raise ValueError("there is no goal; give at least one position")
    return ends


def _corrections(crop: tuple[Position, Position] | None, strokes: Iterable[Stroke]) -> dict[str, Any]:
    """In the form that the program's flags take."""

    def pixels(name: str, points: Positions) -> str:
        return ",".join(f"{column},{row}" for row, column in positions(name, points, ANY_SHAPE))

    def line(stroke: Stroke) -> str:
        if isinstance(stroke, str) or len(stroke) not in (2, 3) or stroke[0] not in ("wall", "floor"):
            raise TypeError(f'a stroke must be ("wall", points) or ("floor", points), not {stroke!r:.60}')
        return ":".join(map(str, (stroke[0], *stroke[2:]))) + "=" + pixels("a stroke", stroke[1])

    if crop is not None and np.asarray(crop).shape != (2, 2):
        raise TypeError(f"crop must be two (row, column) corners, not {crop!r:.60}")
    return {"crop": None if crop is None else pixels("the crop", crop), "strokes": [line(stroke) for stroke in strokes]}


def _warn(notes: list[str]) -> None:
    for note in notes:
        warnings.warn(note, stacklevel=3)
