"""Many agents on one grid, moved a step at a time."""

from __future__ import annotations

from collections.abc import Iterable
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

    def add(
        self,
        start: Position,
        goal: Position,
        *,
        unit_size: int = 1,
        profile: Profile | None = None,
        speed: float | None = None,
    ) -> int:
        """Adds an agent, and returns its number. With no `speed`, as `set_speed` takes it, any move takes one step."""
        grid = self._grid
        options = rules({"unit_size": unit_size, "profile": profile, "speed": speed}, grid.shape, grid._legend)
        ends = position("the start", start, grid.shape), position("the goal", goal, grid.shape)
        return self._members.add(grid._map, *ends, grid.scale or 1, options)

    def order(self, agents: Iterable[int], goal: Position) -> None:
        """Sends a group to a place. Its members share their searches, and gather round the goal.

        >>> crowd = mazewright.Crowd(mazewright.Grid(numpy.ones((20, 20))))
        >>> squad = [crowd.add((0, column), (0, column), speed=0.5) for column in range(5)]
        >>> crowd.order(squad, (15, 15))
        >>> while not crowd.arrived:
        ...     crowd.step()
        >>> int(abs(crowd.positions - 15).max()) < 4
        True
        """
        self._members.order(self._grid._map, list(agents), position("the goal", goal, self._grid.shape))

    def set_speed(self, agent: int, speed: float) -> None:
        """Sets how many tiles an agent walks in a step, up to 1. A diagonal and dearer ground take longer."""
        self._members.set_speed(agent, speed, self._grid.scale or 1)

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
        """Where an agent is. One that has a speed is on the tile that it is entering."""
        return place(self._members.position(agent), self._grid.shape)

    def goal(self, agent: int) -> Place:
        """Where an agent is going."""
        return place(self._members.goal(agent), self._grid.shape)

    def is_at_goal(self, agent: int) -> bool:
        """Whether an agent is on its goal, or has gathered round the goal of its order."""
        return self._members.is_at_goal(agent)

    def route(self, agent: int) -> NDArray[np.int64]:
        """The tiles that an agent means to walk, from where it is."""
        return places(self._members.route(self._grid._map, agent), self._grid.shape)

    @property
    def agents(self) -> list[int]:
        """The agents that are on the map, in the order in which they were added."""
        return self._members.agents()

    @property
    def positions(self) -> NDArray[np.int64]:
        """Where each of `agents` is, as an (N, 2) array, or (N, 3) with floors."""
        return places(self._members.positions(), self._grid.shape)

    @property
    def exact_positions(self) -> NDArray[np.float64]:
        """The same with fractions, for drawing agents that are between two tiles."""
        columns, rows = self._members.exact_positions().T
        if len(self._grid.shape) == 2:
            return np.stack([rows, columns], axis=-1)
        floors = self.positions[:, 0]
        return np.stack([floors, rows - floors * self._grid.shape[1], columns], axis=-1)

    @property
    def arrived(self) -> bool:
        """Whether every agent `is_at_goal`."""
        return self._members.has_arrived()

    def stuck(self, steps: int) -> list[int]:
        """The agents that have not arrived, and have come no nearer for so many steps."""
        return self._members.stuck(steps)

    def step(self, budget: int | None = None) -> None:
        """Moves every agent by at most one step. `budget` limits the work on ways, counted in expansions."""
        self._members.step(self._grid._map, {"budget": budget})

    def __repr__(self) -> str:
        return f"<Crowd of {len(self.agents)} on a grid of shape {self._grid.shape}>"
