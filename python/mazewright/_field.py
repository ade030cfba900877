"""An array of costs that draws itself."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazewright import _core, _stored
from mazewright._drawing import Drawable


class Field(np.ndarray[tuple[int, ...], np.dtype[np.float64]], Drawable):
    """A cost for each tile, and inf where there is none. It is a float array that can also draw itself on its grid.

    What is sliced or worked out from it has no grid, and does not draw.

    >>> field = mazewright.Grid([[1, 1, 0]]).distances((0, 0))
    >>> field.tolist()
    [[0.0, 1.0, inf]]
    >>> field.save("field.png")
    """

    _sources: NDArray[np.uint32] | None = None
    _moves = ""

    def _draw(self, options: dict[str, object]) -> bytes:
        if self._sources is None:
            raise ValueError("this is a part or a copy of a field, and has no grid; draw the field itself")
        return _core.draw_field(
            self._map, np.asarray(self).reshape(self._map.shape()), self._sources, self._moves, options
        )

    def _repr_png_(self) -> bytes | None:
        return None if self._sources is None else super()._repr_png_()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            return self
        return np.asarray(array)[()]

    def __deepcopy__(self, memo: dict[int, Any] | None) -> Any:
        load, parts = self.__reduce__()
        return load(*copy.deepcopy(parts, memo))

    def __reduce__(self) -> tuple[Any, ...]:
        if self._sources is None:
            return np.array, (np.asarray(self),)
        return load_field, (_stored.VERSION, np.asarray(self), self._map, self._sources, self._moves)


def field_of(costs: NDArray[np.float64], map: _core.Map, sources: NDArray[np.uint32], moves: str) -> Field:
    field = costs.view(Field)
    field._map = map
    field._sources = sources
    field._moves = moves
    return field


def load_field(version: int, *parts: Any) -> Field:
    _stored.check_version(version)
    return field_of(*parts)
