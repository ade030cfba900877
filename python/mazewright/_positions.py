"""Positions as users give them, checked against a map's shape.

The engine has the floors one below another in a single plane, and its positions are always a row and a column of that.
"""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from mazewright._types import Pair, Place

# No map has more rows or columns, so this stands for a shape that is not known yet.
ANY_SHAPE = (2**30, 2**30)


def position(name: str, given: Any, shape: Place) -> Pair:
    """One position."""
    if type(given) is tuple and len(given) == len(shape) == 2:
        row, column = given
        if type(row) is int and type(column) is int and 0 <= row < shape[0] and 0 <= column < shape[1]:
            return given
    numbers = _numbers(name, given, f"a {_form(shape)}")
    if numbers.shape != (len(shape),):
        raise ValueError(f"{name} must be one {_form(shape)}, not {reprlib.repr(given)}{_hint(shape)}")
    row, column = _on_map(name, numbers[np.newaxis], shape)[0].tolist()
    return row, column


def positions(name: str, given: Any, shape: Place) -> NDArray[np.uint32]:
    """An (N, 2) array, from one position, many of them, a boolean mask, or a rectangle."""
    if is_rectangle(given):
        return select(given, shape).reshape(-1, 2)
    if isinstance(given, Iterable) and not isinstance(given, Sequence) and not hasattr(given, "__array__"):
        given = list(given)
    wanted = f"a {_form(shape)}, a list or an (N, {len(shape)}) array of them, or a boolean mask"
    numbers = _numbers(name, given, wanted)
    if numbers.dtype == np.bool_:
        if numbers.shape != shape:
            raise ValueError(f"{name} is a mask of shape {numbers.shape}; give one of the map's shape, {shape}")
        return np.ascontiguousarray(np.argwhere(numbers.reshape(-1, shape[-1])), np.uint32)
    if numbers.size and (numbers.ndim not in (1, 2) or numbers.shape[-1] != len(shape)):
        raise ValueError(f"{name} has the shape {numbers.shape}; it must be {wanted}{_hint(shape)}")
    return _on_map(name, numbers.reshape(-1, len(shape)), shape)


def place(at: Pair, shape: Place) -> Place:
    """The user's position for one of the engine's."""
    return at if len(shape) == 2 else (*divmod(at[0], shape[1]), at[1])


def places(tiles: NDArray[np.int64], shape: Place) -> NDArray[np.int64]:
    """The same for many, each along a last axis."""
    return tiles if len(shape) == 2 else np.stack([*np.divmod(tiles[..., 0], shape[1]), tiles[..., 1]], axis=-1)


def is_rectangle(given: object) -> bool:
    """Whether it is like `numpy.s_[2:5, 3]`."""
    return isinstance(given, tuple) and len(given) in (2, 3) and slice in map(type, given)


def select(key: Any, shape: Place) -> NDArray[np.uint32]:
    """The positions that NumPy would pick with `array[key]`, each along a last axis."""
    rows = np.broadcast_to(np.arange(math.prod(shape[:-1]), dtype=np.uint32).reshape(*shape[:-1], 1), shape)
    columns = np.broadcast_to(np.arange(shape[-1], dtype=np.uint32), shape)
    try:
        return np.ascontiguousarray(np.stack([rows[key], columns[key]], axis=-1))
    except OverflowError:
        raise IndexError(f"{reprlib.repr(key)} is outside the map, whose shape is {shape}") from None


def _axes(shape: Place) -> str:
    return "(row, column)" if len(shape) == 2 else "(floor, row, column)"


def _form(shape: Place) -> str:
    return f"{_axes(shape)} {'pair' if len(shape) == 2 else 'triple'}"


def _hint(shape: Place) -> str:
    return "; if the array is a picture, use mazewright.read()" if shape[2:] in ((3,), (4,)) else ""


def _numbers(name: str, given: Any, wanted: str) -> NDArray[Any]:
    try:
        numbers = np.asarray(given)
        # Whole numbers past 64 bits.
        if numbers.dtype == object and all(isinstance(number, int) for number in numbers.flat):
            numbers = numbers.astype(float)
    except (ValueError, OverflowError):
        raise ValueError(f"{name} must be {wanted}, not {reprlib.repr(given)}") from None
    if numbers.dtype.kind not in "biuf" or numbers.ndim == 0:
        raise TypeError(f"{name} must be {wanted}, not {reprlib.repr(given)}")
    return numbers


def _on_map(name: str, pairs: NDArray[Any], shape: Place) -> NDArray[np.uint32]:
    def first(is_wrong: NDArray[np.bool_]) -> str:
        index = int(is_wrong.any(axis=1).argmax())
        return f"{name if len(pairs) == 1 else f'{name}[{index}]'} {tuple(pairs[index].tolist())}"

    if pairs.dtype.kind == "f" and (is_fractional := pairs != np.floor(pairs)).any():
        raise ValueError(f"{first(is_fractional)} is not a {_form(shape).split()[-1]} of whole numbers; round it first")
    if (is_outside := (pairs < 0) | (pairs >= shape)).any():
        whose = "any map" if shape == ANY_SHAPE else f"the map, whose shape is {shape}"
        raise IndexError(f"{first(is_outside)} is outside {whose}; a position is {_axes(shape)}, counted from 0")
    tiles = np.ascontiguousarray(pairs, np.uint32)
    return (
        tiles if len(shape) == 2 else np.stack([tiles[:, 0] * np.uint32(shape[1]) + tiles[:, 1], tiles[:, 2]], axis=-1)
    )
