"""The types of the arguments, for type checkers and editors. Nothing imports this at run time."""

import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, BinaryIO, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazewright._costs import Profile
from mazewright._maze import Maze

Pair: TypeAlias = tuple[int, int]
# A shape, or a position that is given back. On a grid with floors it has three numbers.
Place: TypeAlias = tuple[int, ...]
Position: TypeAlias = Sequence[int] | NDArray[np.integer[Any]]
Rectangle: TypeAlias = tuple[slice | int, ...]
# One position, many of them, a boolean mask of the whole map, or slices.
Positions: TypeAlias = Position | Iterable[Position] | NDArray[Any] | Rectangle
# A line on a picture, with any width in pixels.
Stroke: TypeAlias = tuple[Literal["wall", "floor"], Positions] | tuple[Literal["wall", "floor"], Positions, int]
Path: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = Path | bytes | bytearray | memoryview | BinaryIO
Mask: TypeAlias = Source | ArrayLike
Scale: TypeAlias = float | Literal["auto"] | None


class MoveOptions(TypedDict, total=False):
    moves: int | str | None
    corners: Literal["never", "one", "always"] | None
    diagonal: float | None


class UnitOptions(MoveOptions, total=False):
    profile: Profile | None
    unit_size: int


class RangeOptions(UnitOptions, total=False):
    avoid: Positions | None
    stop_at: Positions | None


class RouteOptions(UnitOptions, total=False):
    avoid: Positions | None
    algorithm: str
    within: int
    in_sight: int | None
    nearest: bool
    fewest_turns: bool
    budget: int | None
    order: str | None


class FieldOptions(UnitOptions, total=False):
    avoid: Positions | None
    limit: float | None
    source_costs: Iterable[float] | None


class PictureOptions(TypedDict, total=False):
    style: str | None
    ink: Literal["black", "colour"] | None
    heat: bool
    cell_pixels: int | None


class MazeOptions(TypedDict, total=False):
    algorithm: str
    shape: Literal["square", "hex", "triangle", "circle"]
    mask: Mask | None
    braid: float
    weave: float
    difficulty: int | str | None
    ends: Literal["corners", "border", "farthest"] | None
    room_size: Pair | None


class ReadOptions(TypedDict, total=False):
    format: str | None
    wall: str | int | None
    floor: str | int | None
    costs: Literal["digits"] | Mapping[str, float] | None
    scale: Scale
    floors: int | None
    arrows: bool
    strict: bool
    assume: str | Sequence[str]
    level: str | None
    layers: str | Sequence[str]
    properties: str | Sequence[str]
    tile_ids: int | Sequence[int]


class PuzzleOptions(TypedDict, total=False):
    count: int
    difficulty: int | str | Pair
    shape: str | Sequence[str]
    mask: Mask | Sequence[Mask]
    designed: bool
    weave: float
    style: str
    per_page: int
    mazes: Sequence[Maze]


class Section(PuzzleOptions, total=False):
    title: str
    introduction: str


class BookOptions(PuzzleOptions, total=False):
    title: str
    subtitle: str
    author: str
    copyright: str
    words: Mapping[str, str]
    paper: str
    margin: str
    gutter: str
    printer: Literal["kdp", "lulu"]
    bleed: bool | str
    ink: Literal["black", "colour"]
    cover: bool
    title_page: bool
    answers_per_page: int
    font: Source
