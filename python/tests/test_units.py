import pickle
import re

import numpy as np
import pytest

import mazewright
from mazewright import Grid, _types

# A gap of one tile at the top, and a gate of two at the bottom.
WALLED = np.ones((12, 12), np.uint8)
WALLED[1:10, 6] = 0
ENDS = (0, 0), (0, 10)


def test_an_index_serves_a_large_unit_with_a_profile():
    grid = Grid(WALLED)
    grid.set_kind(np.s_[5, :], 1)
    tank = {"unit_size": 2, "profile": mazewright.Profile({1: 7})}
    searched = grid.find_path(*ENDS, **tank)
    grid.build_index()
    grid.build_index(**tank)
    looked_up = grid.find_path(*ENDS, **tank)
    assert (looked_up.algorithm, looked_up.cost) == ("auto", searched.cost) and searched.algorithm != "auto"
    assert grid.find_path(*ENDS).steps == 10
    grid[1, 6] = 1
    assert grid.find_path(*ENDS, **tank).steps == 10


def test_a_search_in_slices_minds_an_edit_between_them():
    grid = Grid(WALLED)
    search = grid.search(*ENDS, algorithm="dijkstra")
    assert search.run(5).status == "gave_up"
    grid[0, 6] = 0
    slices = 1
    while search.paused:
        route = search.run(5)
        slices += 1
    assert (route.status, route.cost) == ("found", grid.find_path(*ENDS).cost) and slices > 10
    grid[10:, 6] = 0
    assert search.run(1000) is None and not search.paused


def test_why_there_is_no_route():
    grid = Grid(WALLED)
    assert grid.explain(*ENDS, budget=1, algorithm="bfs") is None
    grid[10:, 6] = 0
    assert grid.explain(*ENDS, unit_size=2) == mazewright.Impasse(region=55, closest=(0, 4), goal=(0, 10))


def test_a_patrol_goes_on_after_a_pickle():
    def walk(patrol, at, steps):
        return [at := patrol.next(at) for _ in range(steps)]

    patrol = mazewright.Patrol(Grid(WALLED), [(0, 0), (0, 2), (2, 2)], out_and_back=True)
    assert walk(patrol, (0, 0), 5) == [(0, 1), (0, 2), (1, 2), (2, 2), (1, 2)]
    assert walk(pickle.loads(pickle.dumps(patrol)), (1, 2), 3) == [(0, 2), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    ("call", "hints", "named_apart"),
    [
        (lambda grid, **more: grid.find_path(*ENDS, **more), _types.RouteOptions, ""),
        (lambda grid, **more: grid.distances(ENDS, **more), _types.FieldOptions, ""),
        (lambda grid, **more: grid.reach((0, 0), **more), _types.RangeOptions, "limit"),
        (lambda grid, **more: grid.build_index(**more), _types.UnitOptions, "max_bytes threads"),
        (lambda grid, **more: mazewright.Patrol(grid, ENDS, **more), _types.UnitOptions, "out_and_back"),
        (lambda grid, **more: mazewright.Crowd(grid, **more), _types.MoveOptions, ""),
    ],
)
def test_the_type_hints_list_the_declared_options(call, hints, named_apart):
    with pytest.raises(TypeError) as refusal:
        call(Grid(WALLED), unknown=1)
    declared = re.search("the options are (.*)", str(refusal.value))[1].split(", ")
    assert sorted(declared) == sorted([*hints.__annotations__, *named_apart.split()])
