"""Orders, speeds, and questions about the map."""

import pickle

import numpy as np
import pytest
from scipy import ndimage

import mazewright
from mazewright import Crowd, Grid, Profile


def run(crowd, most=2000):
    for steps in range(most):
        if crowd.arrived:
            return steps
        crowd.step()
    raise AssertionError("they have not arrived")


@pytest.mark.parametrize(("cost", "scale"), [(1, None), (1.0, 100)])
def test_a_speed_is_in_the_users_units(cost, scale):
    crowd = Crowd(Grid(np.full((3, 11), cost), scale=scale))
    tank = crowd.add((1, 0), (1, 10), speed=0.25)
    crowd.step()
    assert crowd.position(tank) == (1, 1) and np.allclose(crowd.exact_positions, [[1, 0.25]])
    assert crowd.route(tank).tolist() == [[1, column] for column in range(1, 11)]
    assert run(crowd) in (39, 40) and crowd.is_at_goal(tank)


@pytest.mark.parametrize("speed", [0, -1, 1.5, np.nan])
def test_a_bad_speed_adds_no_agent(speed):
    crowd = Crowd(Grid(np.ones((3, 3))))
    with pytest.raises(ValueError, match="speed"):
        crowd.add((0, 0), (2, 2), speed=speed)
    assert crowd.add((0, 0), (2, 2)) == 0


def test_an_army_goes_upstairs_and_on_alike_after_a_pickle():
    grid = Grid(np.ones((2, 50, 50)), moves=8)
    grid.add_link((0, 40, 40), (1, 40, 40))
    grid.build_index()
    crowd = Crowd(grid)
    army = [crowd.add((0, 0, 3 * n), (0, 0, 3 * n), unit_size=1 + n % 2, speed=0.7) for n in range(12)]
    crowd.order(np.array(army), (1, 10, 10))
    for _ in range(20):
        crowd.step()
    grid[0, 20:30, 30] = 0
    loaded = pickle.loads(pickle.dumps(crowd))
    while not crowd.arrived:
        crowd.step()
        loaded.step()
        assert np.array_equal(crowd.exact_positions, loaded.exact_positions)
    assert np.array_equal(crowd.exact_positions, crowd.positions)
    assert np.abs(crowd.positions - (1, 10, 10)).max(axis=0).tolist() <= [0, 8, 8]
    with pytest.raises(IndexError, match="no agent 99"):
        crowd.order([0, 99], (0, 0, 0))
    assert crowd.arrived


def test_questions_about_the_map_agree_with_scipy():
    rng = np.random.default_rng(1)
    array = rng.random((20, 30)) > 0.35
    grid, (labels, count) = Grid(array), ndimage.label(array)
    tiles = [tuple(tile) for tile in np.argwhere(array).tolist()]
    start = max(tiles, key=lambda tile: (labels == labels[tile]).sum())
    goal = max(tile for tile in tiles if labels[tile] == labels[start])
    chokepoints = []
    for tile in tiles:
        assert grid.connected(start, tile) == (labels[tile] == labels[start])
        assert grid.region(tile).size == (labels == labels[tile]).sum()
        without = array.copy()
        without[tile] = False
        parts, more = ndimage.label(without)
        assert grid.would_block(tile, start, goal) == (not parts[start] or parts[start] != parts[goal])
        chokepoints += [list(tile)] * (more > count)
    assert grid.chokepoints().tolist() == chokepoints != []
    assert grid.region(tuple(np.argwhere(~array)[0])) is None


def test_a_covered_goal_has_no_route_and_a_unit_leaves_a_forbidden_door():
    grid = Grid([[1, 1, 1, 0]], kinds=[[0, 1, 0, 0]])
    assert grid.find_path((0, 0), (0, 3)) is None and grid.find_path((0, 0), []) is None
    assert grid.find_paths((0, 0), [(0, 3), (0, 2)]).costs.tolist() == [np.inf, 2]
    assert grid.find_path((0, 1), (0, 2), profile=Profile({1: 0})).steps == 1
    assert mazewright.generate(4, 4).solve(goal=[]) is None
