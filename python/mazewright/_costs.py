"""From a user's numbers to the engine's costs, which are whole numbers from 1 to 65,535 with 0 for a wall, and back."""

from __future__ import annotations

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazewright import _core
from mazewright._doubt import DoubtError

if TYPE_CHECKING:
    from mazewright._types import Pair, Place, Scale

MOST_COST = 65535
MOST_TILES = 2**30
# No map has so many floors that are only three or four tiles wide.
LEAST_PICTURE_SIDE = 16


@dataclass(frozen=True)
class Profile:
    """How one kind of unit moves over the kinds of tile, of step and of link. A kind that it does not name is as the grid has it.

    `costs` gives what open tiles of a kind cost to enter, with 0 or inf to block them. `through` gives the kinds of
    wall that the unit can enter, and at what cost.

    `steps` gives what steps of a kind cost, with 0 or inf to forbid them, and None to pay only for the tile, as a flier
    does at a river. Kind 0 is every step that has its own cost and no kind, such as a fence. `links` gives what links
    of a kind cost, with inf for those that it cannot take.

    >>> grid = mazewright.Grid([[1, 0, 1]], kinds=[[0, 7, 0]])
    >>> grid.find_path((0, 0), (0, 2), profile=mazewright.Profile(through={7: 5})).cost
    6.0
    """

    costs: Mapping[int, float] = field(default_factory=dict)
    through: Mapping[int, float] = field(default_factory=dict)
    steps: Mapping[int, float | None] | None = None
    links: Mapping[int, float | None] | None = None


@dataclass(frozen=True)
class Legend:
    """What the numbers of one grid mean."""

    wall: float = 0
    scale: float | None = None
    zero_is_floor: bool = False
    rounds_up: bool = False
    """Whether a cost too small for the scale counts as the least that there is."""
    names_one_floor: bool = False
    """Whether positions begin with a floor, though there is only one."""

    @classmethod
    def read(cls, array: ArrayLike, wall: float | None, scale: Scale) -> tuple[Legend, NDArray[Any]]:
        """The legend of an array, and its costs."""
        values = as_numbers(array)
        if values.ndim not in (2, 3) or values.size == 0:
            raise ValueError(f"the array must have rows and columns, and may have floors; its shape is {values.shape}")
        if values.ndim == 3 and values.shape[2] in (3, 4) and min(values.shape[:2]) >= LEAST_PICTURE_SIDE:
            raise ValueError(
                f"an array of shape {values.shape} looks like a picture's colours, or has its floors last; to solve a "
                "picture use mazewright.read(), and for floors put them first: (floor, row, column)"
            )
        if values.size > MOST_TILES:
            raise ValueError(f"an array of shape {values.shape} is past the limit of 2^30 tiles; use a smaller one")
        if wall is not None and not isinstance(wall, numbers.Real | np.bool_):
            raise TypeError(f"wall must be the number that blocks, or None, not {wall!r}")
        blocker = math.inf if wall is None else np.asarray(wall).item() + 0
        legend = cls(blocker, names_one_floor=values.shape[:-2] == (1,))
        if scale is None and legend.wall in (0, math.inf) and values.itemsize >= 4:
            costs = _core.usual_costs(values.reshape(-1, values.shape[-1]), legend.wall == 0)
            if costs is not None:
                return legend, costs.reshape(values.shape)
        if legend.wall != 0:
            # Where 1 is taken for the wall, or nothing else is open, 0 can only mean plain floor.
            is_mask = legend.wall == 1 or not values.all() and bool(((values == 0) | legend._walls(values)).all())
            legend = replace(legend, zero_is_floor=is_mask)
        if scale is not None:
            factor = legend._factor(scale, values)
            rounds_up = scale == "auto" and legend._lowest(values) * factor <= 0.5
            legend = replace(legend, scale=factor, rounds_up=rounds_up)
        return legend, legend.costs(values)

    def shape(self, map: _core.Map, plane: Pair | None = None) -> Place:
        """The shape that positions count in, on a map that has so many rows and columns in all."""
        rows, columns = plane or map.shape()
        floors = map.floors()
        return (floors, rows // floors, columns) if floors > 1 or self.names_one_floor else (rows, columns)

    def _factor(self, scale: Scale, values: NDArray[Any]) -> float:
        if isinstance(scale, numbers.Real) and not isinstance(scale, bool) and 0 < scale < math.inf:
            return float(scale)
        if scale != "auto":
            raise ValueError(f'scale must be a number above 0, or "auto", not {scale!r}')
        highest = float(np.max(values, where=~self._walls(values) & (values > 0), initial=int(self.zero_is_floor)))
        if highest == 0:
            return 1.0
        factor = MOST_COST / highest
        if not 1 <= factor < math.inf:
            return factor
        # One digit and then zeros keeps costs with few decimals exact.
        digits = str(math.floor(factor))
        return float(digits[0].ljust(len(digits), "0"))

    def _lowest(self, values: NDArray[Any]) -> float:
        costs = values[~self._walls(values) & (values > 0)]
        return min(float(costs.min()) if costs.size else math.inf, 1 if self.zero_is_floor else math.inf)

    def _walls(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        with np.errstate(all="ignore"):
            walls: NDArray[np.bool_] = np.isnan(values) if self.wall != self.wall else values == self.wall
        if values.dtype.kind == "f" and self.wall != math.inf:
            walls |= values == math.inf
        return walls

    def costs(self, values: NDArray[Any]) -> NDArray[Any]:
        """The costs of an array that has at least one axis, as uint8 or uint16."""
        if self.wall == 0 and self.scale is None and values.dtype in (np.uint8, np.bool_):
            return np.ascontiguousarray(values, np.uint8)
        walls = self._walls(values)
        wanted = values + (values == 0) if self.zero_is_floor else values
        with np.errstate(all="ignore"):
            if self.scale is not None:
                scaled = np.rint(wanted.astype(float) * self.scale)
                wanted = np.where(wanted > 0, np.maximum(scaled, 1), scaled) if self.rounds_up else scaled
            costs = wanted.astype(np.uint16, order="C")
        is_fine = costs == wanted
        is_fine &= costs != 0
        is_fine |= walls
        if not is_fine.all():
            place = np.unravel_index(int(is_fine.argmin()), values.shape)
            where = f" at {tuple(map(int, place))}" if values.size > 1 else ""
            raise ValueError(f"the cost {values[place]}{where} {self._fault(float(values[place]))}")
        costs *= ~walls
        return costs

    def _fault(self, value: float) -> str:
        scaling = 'pass scale="auto", or a factor such as scale=10, to multiply and round them'
        if math.isnan(value):
            return "is not a number, and no scale= can make it one; if it blocks, pass wall=numpy.nan"
        if value <= 0:
            return (
                f"is {'negative' if value else 'zero'}, and a step must cost something; if it blocks, pass "
                f"wall={value:g}, or else add a number to every cost and fit them with scale="
            )
        if self.scale is not None:
            return f"comes to {value * self.scale:g} with scale={self.scale:g}, outside 1 to 65,535; clip the costs, or change scale="
        if value > MOST_COST:
            return f'is past 65,535; if it blocks, pass wall={value:g}, or else scale="auto" to fit the costs and round them'
        return f"is not a whole number; costs run from 1 to 65,535, so {scaling}"

    def values(self, costs: NDArray[Any]) -> NDArray[Any]:
        """The numbers that stand for some costs."""
        if self == PLAIN:
            return costs
        table = np.array([self.value(cost) for cost in range(int(costs.max()) + 2)])
        values: NDArray[Any] = table[costs]
        return values

    def value(self, cost: int) -> float:
        if cost == 0:
            return self.wall
        if self.zero_is_floor and cost == max(round(self.scale or 1), 1):
            return 0
        return self.unscaled(cost)

    def unscaled(self, cost: float) -> float:
        return cost if self.scale is None else cost / self.scale

    def whole(self, name: str, cost: object) -> int:
        """A cost that is not a tile's, such as a limit. Only a grid with a scale rounds it."""
        if not isinstance(cost, numbers.Real):
            raise TypeError(f"{name} must be a number, not {cost!r}")
        scaled = float(cost) * (self.scale or 1)
        if not 0 <= scaled < math.inf:
            raise ValueError(f"{name} must be a finite number from 0, not {cost}")
        if self.scale is None and not scaled.is_integer():
            raise ValueError(f"{name} is {cost}; give a whole number, or make the grid with scale= to have it rounded")
        return max(round(scaled), int(self.rounds_up and scaled > 0))

    def step_costs(self, given: ArrayLike | None) -> NDArray[np.int32]:
        """The costs of steps: 0 for those that 0 or inf forbids, and -1 for those that None or NaN leaves to the tile."""
        values = as_numbers(np.nan if given is None else given).astype(float)
        is_left = np.isnan(values)
        costs = replace(self, wall=0, zero_is_floor=False).costs(np.atleast_1d(np.where(is_left, 0, values)))
        return np.where(is_left, -1, costs.reshape(values.shape).astype(np.int32))

    def profile(self, profile: object) -> tuple[Any, Any]:
        if not isinstance(profile, Profile):
            raise TypeError(f"profile must be a mazewright.Profile, not {profile!r}")
        tiles = [
            [(kind, self._cost_of_kind(kind, cost)) for kind, cost in dict(costs).items()]
            for costs in (profile.costs, profile.through)
        ]
        steps = [
            (kind, None if cost is None else self._cost_of_kind(kind, cost))
            for kind, cost in dict(profile.steps or {}).items()
        ]
        links = [
            (
                kind,
                None if cost in (None, math.inf) else self.whole(f"the profile's cost for links of kind {kind}", cost),
            )
            for kind, cost in dict(profile.links or {}).items()
        ]
        return tiles, [steps, links]

    def _cost_of_kind(self, kind: int, cost: float) -> int:
        if cost in (0, math.inf):
            return 0
        whole = self.whole(f"the profile's cost for kind {kind}", cost)
        if not 1 <= whole <= MOST_COST:
            raise ValueError(f"the profile's cost {cost} for kind {kind} {self._fault(cost)}")
        return whole


PLAIN = Legend()


def as_numbers(array: ArrayLike) -> NDArray[Any]:
    """An array of booleans, integers or floats."""
    if isinstance(array, np.ma.MaskedArray) and np.ma.getmaskarray(array).any():
        raise ValueError("the array has masked tiles; say what they are with array.filled(), such as the wall's value")
    try:
        values = np.asarray(array)
        if values.dtype == object and all(isinstance(value, numbers.Number) for value in values.flat):
            values = values.astype(float)
    except DoubtError:
        raise
    except (ValueError, OverflowError) as error:
        raise ValueError(f"this is no table of numbers whose rows have one length: {error}") from None
    if values.dtype.kind == "c" and not values.imag.any():
        return values.real
    if values.dtype.kind in "SU":
        raise ValueError("the array holds text; give numbers, or read the text with mazewright.read(text.encode())")
    if values.dtype.kind not in "biuf":
        raise ValueError(f"the array must hold real numbers or booleans, and its dtype is {values.dtype}")
    return values
