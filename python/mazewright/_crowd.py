"""Many agents on one grid, moved a step at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazewright import _core
from mazewright._costs import Profile
from mazewright._grid import Grid
from mazewright._positions import place, places, position
from mazewright._route import rules
from mazewright._stored import Stored

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import MoveOptions, Place, Position


class Crowd(Stored):
    """Agents that step toward their own goals: never two on a tile, and never through each other.

    It follows the edits to its grid. An agent is the number that `add` gave, which is never used again.

    >>> crowd = mazewright.Crowd(mazewright.Grid(numpy.ones((2, 4))))
    >>> first, second = crowd.add((0, 0), (0, 3)), crowd.add((0, 3), (0, 0))
    >>> while not crowd.arrived:
    ...     crowd.step()
    >>> crowd.position(first)
    (0, 3)
    """

    def __init__(self, grid: Grid, **options: Unpack[MoveOptions]) -> None:
        if not isinstance(grid, Grid):
            raise TypeError(f"a crowd needs a Grid, not {type(grid).__name__}; make one with mazewright.Grid(array)")
        self._grid = grid
        self._members = _core.Crowd(grid._map, options)

    @property
    def grid(self) -> Grid:
        """The grid that it is on."""
        return self._grid

    def add(self, start: Position, goal: Position, *, unit_size: int = 1, profile: Profile | None = None) -> int:
        """Adds an agent, and returns its number."""
        grid = self._grid
        options = rules({"unit_size": unit_size, "profile": profile}, grid.shape, grid._legend)
        ends = position("the start", start, grid.shape), position("the goal", goal, grid.shape)
        return self._members.add(grid._map, *ends, options)

    def remove(self, agent: int) -> None:
        """Takes an agent off the map."""
        self._members.remove(agent)

    def place(self, agent: int, tile: Position) -> None:
        """Puts an agent somewhere else. It keeps its goal."""
        self._members.place(self._grid._map, agent, position("the tile", tile, self._grid.shape))

    def set_goal(self, agent: int, goal: Position) -> None:
        """Gives an agent a new goal."""
        self._members.set_goal(agent, position("the goal", goal, self._grid.shape))

    def set_held(self, agent: int, held: bool) -> None:
        """A held agent stays where it is, and cannot be pushed."""
        self._members.set_held(agent, held)

    def position(self, agent: int) -> Place:
        """Where an agent is."""
        return place(self._members.position(agent), self._grid.shape)

    def goal(self, agent: int) -> Place:
        """Where an agent is going."""
        return place(self._members.goal(agent), self._grid.shape)

    @property
    def agents(self) -> list[int]:
        """The agents that are on the map, in the order in which they were added."""
        return self._members.agents()

    @property
    def positions(self) -> NDArray[np.int64]:
        """Where each of `agents` is, as an (N, 2) array, or (N, 3) with floors."""
        return places(self._members.positions(), self._grid.shape)

    @property
    def arrived(self) -> bool:
        """Whether every agent is on its goal."""
        return self._members.has_arrived()

    def stuck(self, steps: int) -> list[int]:
        """The agents off their goals that have come no nearer for so many steps."""
        return self._members.stuck(steps)

    def step(self, budget: int | None = None) -> None:
        """Moves every agent by at most one step. `budget` limits the expansions that go into finding new ways."""
        self._members.step(self._grid._map, {"budget": budget})

    def __repr__(self) -> str:
        return f"<Crowd of {len(self.agents)} on a grid of shape {self._grid.shape}>"
