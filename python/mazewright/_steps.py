"""What lies between the tiles of a grid: steps with their own costs, and fences."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazewright import _core
from mazewright._positions import is_rectangle, places, position, positions, select
from mazewright._tiles import Tiles

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright._types import MoveOptions, Position, Positions

    Indices = tuple[NDArray[np.int64], ...]

DIRECTIONS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


class Steps(Tiles):
    """The part of `Grid` that edits the steps from tile to tile."""

    def step(self, tile: Position, direction: str) -> float | None:
        """What one step has been given for its own cost. It is 0 if it is forbidden, and None if it has none."""
        cost, _ = _core.step(self._map, position("the tile", tile, self._shape), direction)
        return None if cost is None else self._legend.unscaled(cost)

    def set_step(self, tiles: Positions, direction: str, cost: ArrayLike | None) -> None:
        """Gives the step from each tile its own cost, in place of that of the tile that it enters.

        0 or inf forbids it, and None or NaN gives it back to the tile. There is one cost for all the tiles, or one for
        each. A diagonal still multiplies it by its length, and the step back is another step.

        >>> grid = mazewright.Grid([[1, 1]])
        >>> grid.set_step((0, 0), "east", 5)
        >>> grid.find_path((0, 0), (0, 1)).cost, grid.find_path((0, 1), (0, 0)).cost
        (5.0, 1.0)
        """
        starts = select(tiles, self._shape) if is_rectangle(tiles) else positions("the tile", tiles, self._shape)
        costs = _one_for_each(self._legend.step_costs(cost), starts.shape[:-1])
        _core.set_steps(self._map, starts.reshape(-1, 2), direction, costs)

    def set_steps(self, cost: Callable[[Indices, Indices], ArrayLike | None], **options: Unpack[MoveOptions]) -> None:
        """Sets every step of the grid's moves, or of those that are named, to what a function gives, as `set_step` does.

        The function is called once for each direction, with the tiles that the steps leave and those that they enter.
        Both can index an array of the grid's shape.

        >>> height = numpy.array([[0, 2, 9]])
        >>> grid = mazewright.Grid(numpy.ones((1, 3)))
        >>> grid.set_steps(lambda start, end: 1 + numpy.maximum(height[end] - height[start], 0))
        >>> grid.find_path((0, 0), (0, 2)).cost, grid.find_path((0, 2), (0, 0)).cost
        (11.0, 2.0)
        """
        edits = []
        for direction in DIRECTIONS:
            starts, ends = _core.steps_toward(self._map, direction, options)
            if len(starts):
                given = cost(tuple(places(starts, self._shape).T), tuple(places(ends, self._shape).T))
                costs = _one_for_each(self._legend.step_costs(given), (len(starts),))
                edits.append((starts.astype(np.uint32), direction, costs))
        # Nothing changes until every cost is known to be good.
        for edit in edits:
            _core.set_steps(self._map, *edit)

    def set_fence(
        self, tiles: Positions, side: str, up: bool = True, *, opaque: bool = False, moves: int | str | None = None
    ) -> None:
        """Puts a fence on a side of each tile, or takes it down. An `opaque` one stops sight too.

        It forbids the step each way, and no diagonal slips past its end. `moves` matters only for hexagons.

        >>> grid = mazewright.Grid(numpy.ones((2, 2)))
        >>> grid.set_fence((0, 0), "east")
        >>> grid.find_path((0, 0), (0, 1)).steps
        3
        """
        options = {"up": up, "opaque": opaque, "moves": moves}
        _core.set_fence(self._map, positions("the tile", tiles, self._shape), side, options)

    def step_kind(self, tile: Position, direction: str) -> int:
        """The kind of a step, which is 0 until it is set."""
        return _core.step(self._map, position("the tile", tile, self._shape), direction)[1]

    def set_step_kind(self, tiles: Positions, direction: str, kind: int) -> None:
        """Gives the step from each tile a number from 0 to 255, such as one for a river. It matters to a `Profile`."""
        _core.set_step_kind(self._map, positions("the tile", tiles, self._shape), direction, kind)


def _one_for_each(costs: NDArray[np.int32], shape: tuple[int, ...]) -> NDArray[np.int32]:
    try:
        return np.broadcast_to(costs, shape).flatten()
    except ValueError:
        raise ValueError(f"the costs have the shape {costs.shape}; give one, or the tiles' shape, {shape}") from None
