"""One route, and how a question for one is put to the engine."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazewright import _core
from mazewright._costs import Legend
from mazewright._drawing import Drawable
from mazewright._positions import is_rectangle, place, places, position, positions
from mazewright._stored import Stored

if TYPE_CHECKING:
    from mazewright._types import Pair, Place


class Route(Drawable, Stored):
    """A walk, with both its ends. It keeps the map that it was found on, to draw itself there.

    >>> route = mazewright.find_path([[1, 1, 1], [0, 0, 5]], (0, 0), (1, 2))
    >>> route
    <Route from (0, 0) to (1, 2): 3 steps, cost 7>
    >>> route.waypoints().tolist()
    [[0, 0], [0, 2], [1, 2]]
    """

    _path: NDArray[np.int64] | None = None

    def __init__(self, walk: _core.Route, map: _core.Map, legend: Legend, picture: bytes | None = None) -> None:
        self._walk = walk
        self._map = map
        self._legend = legend
        self._picture = picture

    @property
    def path(self) -> NDArray[np.int64]:
        """Every position on it, as an (N, 2) array, or (N, 3) with floors. `array[tuple(route.path.T)]` picks its tiles."""
        if self._path is None:
            self._path = self._places(self._walk.path())
        return self._path

    def _places(self, tiles: NDArray[np.int64]) -> NDArray[np.int64]:
        return places(tiles, self._legend.shape(self._map))

    @property
    def cost(self) -> float:
        """The sum of the costs of the tiles that it enters. With `moves=8`, a diagonal step pays √2 times as much."""
        return self._legend.unscaled(self._walk.cost())

    @property
    def steps(self) -> int:
        """The number of moves, which is one less than the length of the path."""
        return self._walk.steps()

    @property
    def status(self) -> str:
        """Usually "found". It is "partial" if `nearest` reached no goal, and "gave_up" if the search did."""
        return self._walk.status()

    @property
    def goal(self) -> Place | None:
        """The goal that it reaches or comes nearest to. None if the search gave up."""
        goal = self._walk.goal()
        return goal and place(goal, self._legend.shape(self._map))

    @property
    def algorithm(self) -> str:
        """The solver that ran. It is "auto" if an index gave the answer."""
        return self._walk.algorithm()

    @property
    def expanded(self) -> int:
        """How many positions the solver looked around."""
        return self._walk.expanded

    def waypoints(self) -> NDArray[np.int64]:
        """The start, each position where it turns, and the end."""
        return self._places(self._walk.waypoints())

    def smoothed(self) -> NDArray[np.int64]:
        """Fewer waypoints, joined by straight lines at any angle that touch no wall."""
        return self._places(self._walk.smoothed(self._map))

    def holds(self, steps_taken: int = 0) -> bool:
        """Whether the rest can still be walked after the edits to its grid.

        >>> grid = mazewright.Grid([[1, 1, 1]])
        >>> route = grid.find_path((0, 0), (0, 2))
        >>> grid[0, 1] = 0
        >>> route.holds()
        False
        """
        return self._walk.holds(self._map, steps_taken)

    def to_tiles(self) -> Route:
        """A route through a maze of cells, on the tiles of `Maze.to_array`."""
        if self._map.cell_shape() is None:
            return self
        return Route(self._walk.to_tiles(self._map), self._map.to_tiles(), self._legend)

    def _draw(self, options: dict[str, object]) -> bytes:
        return _core.draw(self._map, self._walk, self._picture, options)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Route) and self._walk.equals(other._walk)

    def __repr__(self) -> str:
        start, end = (tuple(at) for at in self._places(self._walk.path()[[0, -1]]).tolist())
        status = "" if self.status == "found" else f", {self.status}"
        return (
            f"<Route from {start} to {end}: {self.steps} step{'s' * (self.steps != 1)}, cost {self.cost:.10g}{status}>"
        )


class Search:
    """A search that is spread over several calls, such as the frames of a game. `Grid.search` makes one."""

    def __init__(self, search: _core.Search, map: _core.Map, legend: Legend) -> None:
        self._search = search
        self._map = map
        self._legend = legend

    def run(self, expansions: int) -> Route | None:
        """Searches for at most so many expansions: onward if it is paused, and otherwise from the beginning.

        While it is paused, the route is the best so far, with the status "gave_up". None means that there is no route.
        """
        walk = self._search.run(self._map, expansions)
        return None if walk is None else Route(walk, self._map, self._legend)

    @property
    def paused(self) -> bool:
        """Whether the last run used up its expansions, so that another can take it further."""
        return self._search.is_paused()


def destination(goal: Any, shape: Place) -> tuple[Sequence[Sequence[int]], tuple[Pair, Pair] | None]:
    """The goals, or the corners of a rectangle. `goal` is a position, many, a rectangle, or None for the map's own."""
    if goal is None:
        return (), None
    if type(goal) is tuple and len(goal) == 2 and type(goal[0]) is int and type(goal[1]) is int:
        return (position("the goal", goal, shape),), None
    tiles = positions("the goal", goal, shape)
    if len(tiles) == 0:
        return (), None
    if is_rectangle(goal):
        if any(isinstance(axis, slice) and axis.step not in (None, 1) for axis in goal):
            raise ValueError("a rectangle to reach cannot skip tiles; leave out the step of its slices")
        if len(shape) == 3 and tiles[0, 0] // shape[1] != tiles[-1, 0] // shape[1]:
            raise ValueError("a rectangle to reach lies on one floor; for goals on several, give a mask")
        return (), (tuple(tiles[0].tolist()), tuple(tiles[-1].tolist()))
    return [tuple(at) for at in tiles.tolist()], None


def rules(options: Mapping[str, Any], shape: Place, legend: Legend) -> dict[str, Any]:
    """The options of a search or a field, with their positions checked and their costs in the engine's units."""
    converted = dict(options)
    for name, value in options.items():
        if value is None:
            continue
        if name in ("avoid", "stop_at"):
            converted[name] = positions(name, value, shape)
        elif name == "profile":
            converted[name] = legend.profile(value)
        elif name == "limit":
            converted[name] = None if value == math.inf else legend.whole(name, value)
        elif name == "source_costs":
            converted[name] = [legend.whole("each of source_costs", cost) for cost in value]
    return converted
