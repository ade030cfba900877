"""A grid, and the questions that it answers."""

from __future__ import annotations

import warnings
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazewright import _core
from mazewright._costs import Legend, as_numbers
from mazewright._drawing import Drawable
from mazewright._field import Field, field_of
from mazewright._positions import place, places, position, positions
from mazewright._results import Impasse, Plan, Region, Routes
from mazewright._route import Route, Search, destination, rules
from mazewright._steps import Steps

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import (
        FieldOptions,
        MoveOptions,
        Pair,
        Position,
        Positions,
        RangeOptions,
        RouteOptions,
        Scale,
        UnitOptions,
    )


class Grid(Steps):
    """A map of tiles to ask again and again. Several threads can ask at once.

    Each number of `array` is the cost of entering its tile, from 1 to 65,535, and the array is copied. A 3-D array
    is (floor, row, column), and so are its positions. Only links join its floors.

    wall: the number that blocks; inf does too. With `wall=1`, or when every other tile is 0, a 0 is plain floor.
    scale: multiplies the costs and rounds them. "auto" fits them into that range. Answers are divided by it again.
    kinds: a number from 0 to 255 for each tile, for a `Profile`.
    wrap: the edges to join: "x", "y" or "xy".
    moves, corners, diagonal: as for `find_path`. They are used where a call names none.

    It is read and edited as an array is, and the next answer is right.

    >>> grid = mazewright.Grid(numpy.ones((3, 5)))
    >>> grid[:2, 2] = 0
    >>> grid.find_path((0, 0), (0, 4)).steps
    8
    """

    def __init__(
        self,
        array: ArrayLike,
        wall: float | None = 0,
        *,
        scale: Scale = None,
        kinds: ArrayLike | None = None,
        wrap: str | None = None,
        **options: Unpack[MoveOptions],
    ) -> None:
        # As an array, either would lose its moves and its links.
        if isinstance(array, Drawable) and not isinstance(array, Field):
            raise TypeError(
                "an array is needed; a Grid has its own find_path() and copy(), and a Maze solve() and to_grid()"
            )
        legend, costs = Legend.read(array, wall, scale)
        super().__init__(
            _core.Map(costs.reshape(-1, costs.shape[-1]), len(costs) if costs.ndim == 3 else 1, options), legend
        )
        if wrap is not None:
            self.wrap = wrap
        if kinds is not None:
            numbers = as_numbers(kinds)
            if numbers.shape != self._shape:
                raise ValueError(f"kinds has the shape {numbers.shape}; give it the array's, {self._shape}")
            for kind in np.unique(numbers[numbers != 0]).tolist():
                self.set_kind(numbers == kind, int(kind) if kind % 1 == 0 else kind)

    def find_path(self, start: Position, goal: Positions, **options: Unpack[RouteOptions]) -> Route | None:
        """A cheapest route, or None if there is none.

        The goal can be a list or a mask of several, or a rectangle such as `numpy.s_[2:5, 3:9]`. Any one will do.

        moves: 4, 8 (a diagonal costs √2 times as much), "king" (it costs the same) or "hex".
        corners: whether a diagonal may pass walls: "never", "one" or "always".
        diagonal: what a diagonal costs in place of √2, from 1 to 2 with up to two decimals.
        profile: a `Profile`, for a unit with its own costs.
        unit_size: the width of a square unit, whose position is its top-left tile.
        avoid: tiles that are closed for this question.
        within: stop so many moves short of the goal.
        in_sight: stop where the goal can be seen within this range.
        nearest: if no goal can be reached, go as near as possible. The route's status is then "partial".
        fewest_turns: of the cheapest routes, take one that turns least.
        budget: give up after so many expansions, with the best route so far and the status "gave_up".
        algorithm: "auto", "astar", "dijkstra", "jps", "bfs", "dfs", "greedy", "bidirectional" and so on. A heuristic
            and a weight can follow, as in "astar:euclidean:1.5". Some find a route that is not the cheapest.
        order: the order in which "bfs" and "backtrack" try the directions, such as "NESW".

        >>> mazewright.Grid(numpy.ones((4, 4))).find_path((0, 0), [(3, 3), (0, 2)], moves=8, avoid=(0, 1))
        <Route from (0, 0) to (0, 2): 4 steps, cost 4>
        """
        walk = _core.find_path(self._map, *self._trip(start, goal, options))
        return None if walk is None else Route(walk, self._map, self._legend)

    def search(self, start: Position, goal: Positions, **options: Unpack[RouteOptions]) -> Search:
        """The same search, to be run a little at a time. It does nothing yet, and it follows edits.

        >>> search = mazewright.Grid(numpy.ones((20, 20))).search((0, 0), (19, 19), algorithm="dijkstra")
        >>> search.run(10).status, search.paused
        ('gave_up', True)
        >>> search.run(1000).steps, search.paused
        (38, False)
        """
        return Search(_core.Search(*self._trip(start, goal, options)), self._map, self._legend)

    def explain(self, start: Position, goal: Positions, **options: Unpack[RouteOptions]) -> Impasse | None:
        """Why `find_path` reaches no goal, or None if it can.

        >>> mazewright.Grid([[1, 1, 0, 1]]).explain((0, 0), (0, 3))
        Impasse(region=2, closest=(0, 1), goal=(0, 3))
        """
        fields = _core.explain(self._map, *self._trip(start, goal, options))
        return fields and Impasse(fields[0], place(fields[1], self._shape), place(fields[2], self._shape))

    def connected(self, start: Position, goal: Positions, **options: Unpack[RouteOptions]) -> bool:
        """Whether `find_path` would find a route. Between edits, that mostly takes no search.

        >>> mazewright.Grid([[1, 1, 0, 1]]).connected((0, 0), (0, 3))
        False
        """
        return _core.connected(self._map, *self._trip(start, goal, options))

    def would_block(self, tiles: Positions, start: Position, goal: Positions, **options: Unpack[RouteOptions]) -> bool:
        """Whether closing some tiles would leave no route, where there is one now. The grid does not change.

        >>> grid = mazewright.Grid(numpy.ones((2, 3)))
        >>> grid.would_block((0, 1), (0, 0), (0, 2)), grid.would_block([(0, 1), (1, 1)], (0, 0), (0, 2))
        (False, True)
        """
        return _core.would_block(
            self._map, positions("the tile", tiles, self._shape), *self._trip(start, goal, options)
        )

    def region(self, tile: Position, **options: Unpack[UnitOptions]) -> Region | None:
        """The positions that are joined to a tile, or None where the unit cannot stand.

        >>> mazewright.Grid([[1, 1, 0, 1]]).region((0, 0)).size
        2
        """
        settings = rules(options, self._shape, self._legend)
        fields = _core.region(self._map, position("the tile", tile, self._shape), settings)
        return fields and Region(*fields)

    def chokepoints(self, **options: Unpack[UnitOptions]) -> NDArray[np.int64]:
        """Each position without which its region would fall apart, as an (N, 2) array, or (N, 3) with floors.

        >>> mazewright.Grid([[1, 1, 1]]).chokepoints().tolist()
        [[0, 1]]
        """
        return places(_core.chokepoints(self._map, rules(options, self._shape, self._legend)), self._shape)

    def _trip(self, start: Position, goal: Positions, options: RouteOptions) -> tuple[Pair, Any, Any, dict[str, Any]]:
        shape = self._shape
        if goal is None:
            raise TypeError("the goal must be a position, not None")
        return position("the start", start, shape), *destination(goal, shape), rules(options, shape, self._legend)

    def find_paths(
        self,
        starts: Positions,
        goals: Positions,
        *,
        paths: bool = True,
        threads: int | None = None,
        **options: Unpack[RouteOptions],
    ) -> Routes:
        """A route from each start to its goal, on every core. One start, or one goal, serves for all.

        The options are those of `find_path`. With `paths=False` only the costs and the steps are kept.

        >>> mazewright.Grid([[1, 1, 0, 1]]).find_paths((0, 0), [(0, 1), (0, 3)]).costs.tolist()
        [1.0, inf]
        """
        ends = [positions("starts", starts, self._shape), positions("goals", goals, self._shape)]
        if 1 in map(len, ends):
            ends = [np.ascontiguousarray(tiles) for tiles in np.broadcast_arrays(*ends)]
        settings = {"paths": paths, "threads": threads, **rules(options, self._shape, self._legend)}
        costs, steps, found = _core.find_paths(self._map, ends[0], ends[1], settings)
        return Routes(
            costs / (self.scale or 1), steps, [None if path is None else places(path, self._shape) for path in found]
        )

    def build_index(
        self, *, threads: int | None = None, max_bytes: int | None = None, **options: Unpack[UnitOptions]
    ) -> None:
        """Makes one kind of unit's routes much faster. Call it once for each kind. The index follows edits.

        It serves a question that has one goal, and no options but these moves, this size and this profile. `max_bytes`
        is for all kinds together. A pickle keeps it, so that a loaded grid gives the same routes. `copy` leaves it out.

        >>> grid = mazewright.Grid(numpy.ones((50, 50)))
        >>> grid.build_index(moves=8)
        >>> grid.indexed
        ['8']
        """
        settings = {"threads": threads, "max_bytes": max_bytes, **rules(options, self._shape, self._legend)}
        if fallback := _core.build_index(self._map, settings):
            warnings.warn(f"falling back to plain search: {fallback}", stacklevel=2)

    @property
    def indexed(self) -> list[str]:
        """The moves of each kind of unit for which an index was built."""
        return self._map.indexed()

    def distances(self, sources: Positions, **options: Unpack[FieldOptions]) -> Field:
        """What it costs to walk from each tile to its nearest source, as a float array with inf for no way.

        limit: leave out the tiles that cost more.
        source_costs: what each source starts with, so that one with less has a head start.
        moves, corners, profile, unit_size, avoid: as for `find_path`.

        >>> mazewright.Grid([[1, 5, 1, 0]]).distances([(0, 0)]).tolist()
        [[0.0, 1.0, 6.0, inf]]
        """
        tiles = positions("the source", sources, self._shape)
        return self._field(tiles, *_core.distances(self._map, tiles, rules(options, self._shape, self._legend)))

    def reach(self, start: Position, limit: float | None = None, **options: Unpack[RangeOptions]) -> Field:
        """What it costs to walk out from `start` to each tile, with inf past `limit`: a unit's range of movement.

        A move ends on any tile of `stop_at`, as in a zone of control. The other options are as for `find_path`.

        >>> mazewright.Grid([[1, 5, 1, 1]]).reach((0, 0), 6).tolist()
        [[0.0, 5.0, 6.0, inf]]
        """
        origin = position("the start", start, self._shape)
        settings = rules({"limit": limit, **options}, self._shape, self._legend)
        return self._field(np.array([origin], np.uint32), *_core.reach(self._map, origin, settings))

    def _field(self, sources: NDArray[np.uint32], costs: NDArray[np.float64], moves: str) -> Field:
        if self.scale is not None:
            costs /= self.scale
        return field_of(costs.reshape(self._shape), self._map, sources.copy(), moves)

    def flow(self, sources: Positions, *, flee: bool = False, **options: Unpack[FieldOptions]) -> NDArray[np.int64]:
        """Each tile's next step toward its nearest source, or with `flee` away, as a position along a last axis.

        A tile with nowhere to go holds its own position. The options are those of `distances`.

        >>> mazewright.Grid([[1, 1, 1]]).flow((0, 0))[0, 2].tolist()
        [0, 1]
        """
        settings = {"flee": flee, **rules(options, self._shape, self._legend)}
        steps = _core.flow(self._map, positions("the source", sources, self._shape), settings)
        return places(steps, self._shape).reshape(*self._shape, -1)

    def view(
        self,
        origin: Position,
        radius: int | None = None,
        *,
        facing: str | None = None,
        degrees: int | None = None,
        moves: int | str | None = None,
    ) -> NDArray[np.bool_]:
        """Which tiles can be seen from `origin`, with the walls that stop the view.

        With `facing`, such as "north" or "NE", the view is a cone of 90 `degrees`. `moves` matters only for hexagons.

        >>> mazewright.Grid([[1, 1, 0, 1]]).view((0, 0)).tolist()
        [[True, True, True, False]]
        """
        options = {"radius": radius, "facing": facing, "degrees": degrees, "moves": moves}
        return _core.view(self._map, position("the origin", origin, self._shape), options).reshape(self._shape)

    def can_see(
        self, start: Position, end: Position, radius: int | None = None, *, moves: int | str | None = None
    ) -> bool:
        """Whether two tiles are within `radius`, with nothing opaque between them."""
        return _core.can_see(self._map, *self._ends(start, end), {"radius": radius, "moves": moves})

    def line(self, start: Position, end: Position, *, moves: int | str | None = None) -> NDArray[np.int64]:
        """The tiles of a straight line, with both its ends, whatever is in the way."""
        return places(_core.line(self._map, *self._ends(start, end), {"moves": moves}), self._shape)

    def plan(
        self, starts: Positions, goals: Positions, *, seconds: float = 5, seed: int = 0, **options: Unpack[MoveOptions]
    ) -> Plan:
        """Moves that bring every agent to its goal with no collision, improved for at most so many seconds.

        >>> plan = mazewright.Grid([[1, 1, 1], [0, 1, 0]]).plan([(0, 0), (0, 2)], [(0, 2), (0, 0)])
        >>> plan.status, plan.paths.shape
        ('found', (2, 5, 2))
        """
        ends = positions("starts", starts, self._shape), positions("goals", goals, self._shape)
        plan = _core.plan(self._map, *ends, {"seconds": seconds, "seed": seed, **options})
        if plan["paths"] is not None:
            plan["paths"] = places(plan["paths"], self._shape)
        return Plan(**plan)

    def __repr__(self) -> str:
        return f"<Grid of shape {self._shape}>"


def find_path(
    array: ArrayLike,
    start: Position,
    goal: Positions,
    *,
    wall: float | None = 0,
    scale: Scale = None,
    **options: Unpack[RouteOptions],
) -> Route | None:
    """A cheapest route through an array, or None if there is none. To ask again and again, keep a `Grid`.

    `Grid` describes the array, `wall` and `scale`, and `Grid.find_path` the rest.

    >>> mazewright.find_path([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2), wall=1).steps
    4
    """
    return Grid(array, wall, scale=scale).find_path(start, goal, **options)
