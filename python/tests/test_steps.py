"""Floors, fences, costs on steps, and the same routes after a pickle."""

import copy
import pickle

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

import mazewright
from mazewright import Grid, Profile


@pytest.fixture
def house():
    grid = Grid(np.ones((3, 4, 5)))
    grid.add_link((0, 0, 4), (1, 0, 4), 2)
    grid.add_link((1, 3, 0), (2, 3, 0), 0, kind=7)
    return grid


def test_a_3d_array_is_floors_in_every_question(house):
    start, goal = (0, 0, 0), (2, 3, 1)
    route = house.find_path(start, goal)
    assert (route.cost, route.goal, route.path.shape) == (14, goal, (15, 3))
    assert route.path[[0, 4, 5, -1]].tolist() == [[0, 0, 0], [0, 0, 4], [1, 0, 4], [2, 3, 1]]
    assert route.waypoints()[-1].tolist() == list(goal) and "(2, 3, 1)" in repr(route)
    assert house.distances(goal)[start] == house.reach(start)[goal] == house.find_paths(start, [goal]).costs[0] == 14
    assert house.find_paths(start, [goal]).paths[0].tolist() == route.path.tolist()
    assert house.flow(goal)[0, 0, 4].tolist() == [1, 0, 4]
    assert house.view((1, 0, 0)).sum(axis=(1, 2)).tolist() == [0, 20, 0]
    assert house.line((1, 0, 0), (1, 0, 1)).tolist() == [[1, 0, 0], [1, 0, 1]]
    assert house.neighbours((1, 0, 0)) == [(1, 0, 1), (1, 1, 0)] and house.links[0] == ((0, 0, 4), (1, 0, 4), 2)
    assert house.find_path(start, np.s_[2, 0:2, 0]).cost == 15
    assert house.explain(goal, start).closest[0] == 2
    assert house.find_path(start, goal, profile=Profile(links={7: np.inf})) is None
    assert mazewright.Patrol(house, [(1, 0, 4)]).next((0, 0, 4)) == (1, 0, 4)
    assert house.plan([start], [goal]).paths[0, -1].tolist() == list(goal)
    crowd = mazewright.Crowd(house)
    agent = crowd.add(start, goal)
    for _ in range(14):
        crowd.step()
    assert crowd.position(agent) == goal and crowd.positions.tolist() == [list(goal)]
    assert house.distances(goal).to_bytes()[1:4] == route.to_bytes()[1:4] == b"PNG"


def test_floors_are_edited_saved_and_read_as_an_array_is(house):
    house[1, 2, :3] = 300
    house[2] = np.eye(4, 5) + 1
    assert (house[1, 2, 0], house[2, 1, 1], house.to_array().shape) == (300, 2, (3, 4, 5))
    maze = mazewright.read(mazewright.Maze(house, (0, 0, 0), (2, 3, 1)).to_bytes("json"))
    assert (maze.shape, maze.start, maze.goal) == ((3, 4, 5), (0, 0, 0), (2, 3, 1))
    assert maze.to_grid() == house == pickle.loads(pickle.dumps(house))
    assert Grid(np.ones((1, 2, 2))).find_path((0, 0, 0), (0, 1, 1)).path.shape == (3, 3)
    with pytest.raises(ValueError, match=r"floor, row, column.*mazewright.read"):
        Grid(np.ones((8, 8, 3))).find_path((0, 0), (7, 7))
    with pytest.raises(IndexError):
        house.find_path((0, 0, 0), (0, 4, 0))


@pytest.mark.parametrize("seed", range(3))
def test_slopes_agree_with_scipy_and_an_index_gives_the_same_tiles(seed):
    rng = np.random.default_rng(seed)
    height = rng.integers(0, 400, (60, 70))
    numbers = np.arange(height.size).reshape(height.shape)
    edges = []

    def climb(start, end):
        rise, length = height[end] - height[start], np.where((start[0] != end[0]) & (start[1] != end[1]), 1.25, 1)
        # Straight cliffs would also bar the diagonals past them, which SciPy's graph does not know.
        costs = np.where((rise > 230) & (length > 1), np.inf, 1 + np.maximum(rise, 0))
        edges.append(np.stack([costs * length, numbers[start], numbers[end]])[:, np.isfinite(costs)])
        return costs

    grid = Grid(np.ones(height.shape), moves=8, corners="always", diagonal=1.25)
    grid.set_steps(climb)
    weights, starts, ends = np.concatenate(edges, axis=1)
    expected = dijkstra(coo_array((weights, (starts.astype(np.int32), ends.astype(np.int32)))), indices=0)
    assert np.allclose(grid.reach((0, 0)).ravel(), expected)
    searched = grid.find_path((0, 0), (59, 69))
    grid.build_index()
    assert grid.find_path((0, 0), (59, 69)).path.tolist() == searched.path.tolist()


def test_steps_and_fences():
    grid = Grid(np.ones((2, 3)), scale=10)
    grid.set_step(np.s_[:, :2], "east", [[0.5, np.nan], [np.inf, 2]])
    assert [grid.step((row, column), "east") for row in (0, 1) for column in (0, 1)] == [0.5, None, 0, 2]
    grid.set_fence((0, 1), "east", opaque=True)
    assert grid.find_path((0, 0), (0, 2)).cost == 4.5 and not grid.can_see((0, 0), (0, 2))
    assert grid.find_path((0, 0), (0, 2), profile=Profile(steps={0: None})).cost == 2
    grid.set_step_kind((0, 1), "east", 3)
    assert (
        grid.step_kind((0, 1), "east") == 3
        and grid.find_path((0, 0), (0, 2), profile=Profile(steps={3: 0.2})).cost == 0.7
    )
    grid.set_fence((0, 1), "east", False)
    assert grid.can_see((0, 0), (0, 2))
    before = grid.copy()
    for edit in (lambda: grid.set_steps(lambda start, _: 1 - start[0] * 2), lambda: grid.set_fence((0, 0), "NE")):
        with pytest.raises(ValueError, match="negative|no north-east side"):
            edit()
    assert grid == before


def test_a_file_of_fractions_keeps_its_units():
    maze = mazewright.read(b"S,0.25,1.5,G", scale="auto")
    assert maze.solve().cost == 2.75 and maze.to_array().tolist() == [[1, 0.25, 1.5, 1]]
    assert mazewright.read(maze.to_bytes("json")).solve().cost == 2.75


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_loaded_grid_gives_the_same_tiles(is_edited):
    rng = np.random.default_rng(1)
    grid = Grid(rng.random((90, 90)) > 0.04)
    grid.build_index()
    if is_edited:
        grid[40, 10:70] = 0
    starts, goals = rng.permutation(np.argwhere(grid.to_array()))[:120].reshape(2, -1, 2)
    for loaded in (pickle.loads(pickle.dumps(grid)), copy.deepcopy(grid)):
        assert loaded.indexed == ["4"]
        for ours, theirs in zip(*(each.find_paths(starts, goals).paths for each in (grid, loaded)), strict=True):
            assert np.array_equal(ours, theirs)
