"""A walker that goes from waypoint to waypoint."""

from __future__ import annotations

from typing import TYPE_CHECKING

from mazewright import _core
from mazewright._grid import Grid
from mazewright._positions import place, position, positions
from mazewright._route import rules
from mazewright._stored import Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import Place, Position, Positions, UnitOptions


class Patrol(Stored):
    """A round of waypoints, walked by cheapest routes. It follows edits, and skips a waypoint that it cannot reach.

    From the last waypoint it goes straight to the first or, with `out_and_back`, back through the others.

    >>> patrol = mazewright.Patrol(mazewright.Grid([[1, 1, 1]]), [(0, 2), (0, 0)])
    >>> patrol.next((0, 0)), patrol.next((0, 1)), patrol.next((0, 2))
    ((0, 1), (0, 2), (0, 1))
    """

    def __init__(
        self, grid: Grid, waypoints: Positions, *, out_and_back: bool = False, **options: Unpack[UnitOptions]
    ) -> None:
        if not isinstance(grid, Grid):
            raise TypeError(f"a patrol needs a Grid, not {type(grid).__name__}; make one with mazewright.Grid(array)")
        settings = {"out_and_back": out_and_back, **rules(options, grid.shape, grid._legend)}
        self._grid = grid
        self._patrol = _core.Patrol(grid._map, positions("the waypoint", waypoints, grid.shape), settings)

    def next(self, at: Position) -> Place:
        """The tile to step to from `at`. It is `at` itself if no other waypoint can be reached."""
        shape = self._grid.shape
        return place(self._patrol.next(self._grid._map, position("the position", at, shape)), shape)
