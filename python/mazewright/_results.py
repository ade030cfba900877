"""Results that are plain data."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Region:
    """The positions that are joined to each other, and to no others."""

    id: int
    """The same for all its positions. An edit can change it."""
    size: int
    """How many positions it has."""


@dataclass(frozen=True)
class Impasse:
    """Why no goal can be reached, as `Grid.explain` gives it."""

    region: int
    """The number of positions that can be reached from the start, itself included."""
    closest: tuple[int, ...]
    """The one of them that is closest to a goal."""
    goal: tuple[int, ...]
    """That goal."""


@dataclass(frozen=True, eq=False)
class Routes:
    """The answers of `Grid.find_paths`, in the order of the queries."""

    costs: NDArray[np.float64]
    """inf where there is no route."""
    steps: NDArray[np.int64]
    """-1 where there is no route."""
    paths: list[NDArray[np.int64] | None]
    """An (N, 2) array for each route. None where there is none, or paths were not asked for."""


@dataclass(frozen=True, eq=False)
class Plan:
    """The answer of `Grid.plan`."""

    status: str
    """One of "found", "unreachable", or "gave_up" if the time ran out first."""
    paths: NDArray[np.int64] | None
    """Each agent's position at each tick, with the shape (agents, makespan + 1, 2)."""
    makespan: int | None
    """The tick at which the last agent comes to rest."""
    sum_of_costs: int | None
    """What the agents' moves cost, and 1 for each tick that one waits before it stays on its goal."""
    lower_bound: int | None
    """What the agents' routes would cost if each were alone."""


@dataclass(frozen=True, eq=False)
class DataSet:
    """The answer of `data_set`. The first axis counts the mazes, and everything is in tiles."""

    mazes: NDArray[np.uint8]
    """0 for a wall, and 1 for floor."""
    solutions: NDArray[np.bool_]
    """True on a shortest route."""
    starts: NDArray[np.int64]
    goals: NDArray[np.int64]
    steps: NDArray[np.int64]
    seed: int


@dataclass(frozen=True)
class Room:
    """A room of a dungeon."""

    area: tuple[slice, slice]
    """Its floor, which can index an array or a Grid, or be a goal."""
    doorways: list[tuple[int, int]]
    """The open tiles in the wall round it."""
