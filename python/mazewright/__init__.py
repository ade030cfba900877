"""Exact routes, fields, sight and crowds on NumPy arrays, and mazes to make, read and print.

Every position is (row, column), counted from 0 at the top left. On a 3-D array it is (floor, row, column).

>>> import mazewright
>>> mazewright.find_path([[1, 0, 1], [1, 1, 1]], (0, 0), (0, 2)).path.tolist()
[[0, 0], [1, 0], [1, 1], [1, 2], [0, 2]]
"""

from mazewright._book import Book, book
from mazewright._costs import Profile
from mazewright._crowd import Crowd
from mazewright._doubt import DoubtError
from mazewright._field import Field
from mazewright._grid import Grid, find_path
from mazewright._making import data_set, generate
from mazewright._maze import Maze, read
from mazewright._patrol import Patrol
from mazewright._results import DataSet, Impasse, Plan, Region, Room, Routes
from mazewright._route import Route, Search

__all__ = [
    "Book",
    "Crowd",
    "DataSet",
    "DoubtError",
    "Field",
    "Grid",
    "Impasse",
    "Maze",
    "Patrol",
    "Plan",
    "Profile",
    "Region",
    "Room",
    "Route",
    "Routes",
    "Search",
    "book",
    "data_set",
    "find_path",
    "generate",
    "read",
]
