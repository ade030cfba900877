"""The tiles of a grid: what they are, and how they are edited."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mazewright import _core
from mazewright._costs import MOST_COST, PLAIN, Legend, as_numbers
from mazewright._drawing import Drawable
from mazewright._positions import place, position, positions, select
from mazewright._stored import Stored

if TYPE_CHECKING:
    from typing_extensions import Self

    from mazewright._types import Pair, Place, Position, Positions


class Tiles(Drawable, Stored):
    """The half of `Grid` that holds and edits the map."""

    def __init__(self, map: _core.Map, legend: Legend) -> None:
        self._map = map
        self._legend = legend
        self._shape = legend.shape(map)

    @classmethod
    def _of(cls, map: _core.Map, legend: Legend) -> Self:
        """With a copy of the map, which has no ends."""
        grid = cls.__new__(cls)
        Tiles.__init__(grid, map.with_ends(None, ()), legend)
        return grid

    @property
    def shape(self) -> Place:
        """The floors, if it has any, the rows and the columns."""
        return self._shape

    @property
    def moves(self) -> str:
        """The moves that are used where a call names none."""
        return self._map.moves()

    @property
    def scale(self) -> float | None:
        """The factor by which the costs were multiplied before they were rounded, if there is one."""
        return self._legend.scale

    @property
    def wrap(self) -> str | None:
        """The edges that are joined: "x" for the left and the right, "y" for the top and the bottom, "xy" or None."""
        wrap = self._map.wrap()
        return None if wrap == "none" else wrap

    @wrap.setter
    def wrap(self, wrap: str | None) -> None:
        self._map.set_wrap("none" if wrap is None else wrap)

    def to_array(self) -> NDArray[Any]:
        """A copy of the tiles, with the same number for a wall as the grid was made with."""
        return self._legend.values(self._map.costs()).reshape(self._shape)

    def copy(self) -> Self:
        """A grid that is edited apart from this one. It has no index."""
        return self._of(self._map, self._legend)

    __copy__ = copy

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a Grid has no array to share; take a copy with to_array()")
        return np.asarray(self.to_array(), dtype)

    def _is_tile(self, key: Any) -> bool:
        if type(key) is not tuple or len(key) != 2 or type(key[0]) is not int or type(key[1]) is not int:
            return False
        return len(self._shape) == 2 and 0 <= key[0] < self._shape[0] and 0 <= key[1] < self._shape[1]

    def __getitem__(self, key: Any) -> Any:
        if self._is_tile(key):
            return self._legend.value(self._map.cost(key))
        tiles = select(key, self._shape)
        if tiles.ndim == 1:
            return self._legend.value(self._map.cost(tuple(tiles.tolist())))
        part = self.to_array()[key]
        # It is a copy, so `grid[3][4] = 0` would otherwise be lost without a word.
        part.flags.writeable = False
        return part

    def __setitem__(self, key: Any, values: ArrayLike) -> None:
        if self._is_tile(key) and type(values) is int and 0 <= values <= MOST_COST and self._legend == PLAIN:
            self._map.set_cost(key, values)
            return
        tiles = select(key, self._shape)
        costs = np.empty(tiles.shape[:-1], np.uint16)
        numbers = as_numbers(values)
        costs[...] = self._legend.costs(np.atleast_1d(numbers)).reshape(numbers.shape)
        self._map.set_costs(tiles.reshape(-1, 2), costs.reshape(-1))

    def kind(self, tile: Position) -> int:
        """The kind of a tile, which is 0 until it is set."""
        return self._map.kind(position("the tile", tile, self._shape))

    def set_kind(self, tiles: Positions, kind: int) -> None:
        """Gives tiles a number from 0 to 255, such as one for lava. It matters only to a `Profile`."""
        self._map.set_kind(positions("the tile", tiles, self._shape), kind)

    def set_opaque(self, tiles: Positions, opaque: bool | None) -> None:
        """Sets whether tiles stop sight, as smoke does and glass does not. With None, they do if they are walls."""
        self._map.set_opaque(positions("the tile", tiles, self._shape), {"opaque": opaque})

    def set_one_way(self, tiles: Positions, direction: str | None) -> None:
        """Lets a step leave tiles in one direction only, such as "north" or "NE", or with None in any."""
        self._map.set_one_way(positions("the tile", tiles, self._shape), direction)

    @property
    def links(self) -> list[tuple[Place, Place, float]]:
        """Each link's start, end and cost."""
        shape, unscaled = self._shape, self._legend.unscaled
        return [(place(start, shape), place(end, shape), unscaled(cost)) for start, end, cost in self._map.links()]

    def add_link(self, start: Position, end: Position, cost: float = 1, *, kind: int = 0) -> None:
        """Adds a one-way jump, such as a portal or a stair. It is one step, and costs so much in all, which may be 0.

        Its `kind`, such as a number for ladders, matters only to a `Profile`.

        >>> grid = mazewright.Grid([[1, 0, 1]])
        >>> grid.add_link((0, 0), (0, 2), cost=3)
        >>> grid.find_path((0, 0), (0, 2))
        <Route from (0, 0) to (0, 2): 1 step, cost 3>
        """
        self._map.add_link(*self._ends(start, end), self._legend.whole("cost", cost), kind)

    def remove_link(self, start: Position, end: Position) -> bool:
        """Takes a link away. Returns whether there was one."""
        return self._map.remove_link(*self._ends(start, end))

    def _ends(self, start: Position, end: Position) -> tuple[Pair, Pair]:
        return position("the start", start, self._shape), position("the end", end, self._shape)

    def neighbours(self, tile: Position) -> list[Place]:
        """The tiles that one step can reach by the grid's own moves. Links are not among them."""
        return [place(at, self._shape) for at in self._map.neighbours(position("the tile", tile, self._shape))]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tiles) and self.scale == other.scale and self._map.equals(other._map)
