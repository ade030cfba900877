import numpy as np
import pytest

import mazewright
from mazewright import Crowd, Grid

ROOM = np.array([[1, 1, 1, 0, 1, 1, 1]] * 2 + [[1] * 7])


def test_a_goal_of_any_form():
    grid = Grid(ROOM)
    mask = np.zeros(ROOM.shape, bool)
    mask[1, 5] = True
    forms = [(1, 5), [1, 5], np.array([1, 5], np.uint8), (1.0, 5.0), [(1, 5), (0, 6)], {(1, 5)}, mask, np.s_[:2, 5:]]
    assert {grid.find_path(np.zeros(2, int), goal).goal for goal in forms} == {(1, 5)}


def test_a_search_that_gives_up_does_not_say_that_there_is_no_route():
    grid = Grid(ROOM)
    route = grid.find_path((0, 0), (0, 6), budget=2, algorithm="bfs")
    assert (route.status, route.goal, tuple(route.path[0])) == ("gave_up", None, (0, 0))
    assert Grid(np.ones((5, 5))).find_path((0, 0), (2, 2), algorithm="wall_follower").status == "gave_up"
    with pytest.raises(ValueError, match="query 0: the search gave up"):
        grid.find_paths((0, 0), (0, 6), budget=2, algorithm="bfs")


def test_an_index_takes_every_question():
    grid = Grid(ROOM)
    grid.build_index()
    assert grid.find_path((0, 0), (0, 6)).algorithm == "auto"
    assert grid.find_path((0, 0), (0, 6), avoid=(2, 3)) is None
    assert grid.find_path((0, 0), (0, 6), within=2).steps == 8
    assert grid.find_path((0, 0), (0, 6), moves=8).steps == 6
    with pytest.warns(UserWarning, match="budget"):
        grid.build_index(moves="hex", max_bytes=1)


def test_sight():
    grid = Grid(ROOM)
    assert grid.view((0, 0))[0].tolist() == [True] * 4 + [False] * 3
    assert np.argwhere(grid.view((2, 1), 1, facing="E", degrees=10)).tolist() == [[2, 1], [2, 2]]
    assert grid.line((0, 0), (2, 2)).tolist() == [[0, 0], [1, 1], [2, 2]]
    assert not grid.can_see((0, 0), (0, 6))
    grid.set_opaque(np.s_[:2, 3], False)
    assert grid.can_see((0, 0), (0, 6)) and not grid.can_see((0, 0), (0, 6), 5)
    assert grid.find_path((0, 0), (0, 6), in_sight=4).path[-1].tolist() == [0, 2]


def test_fields_with_head_starts_stops_and_flight():
    grid = Grid(np.ones((1, 5)))
    assert grid.distances([(0, 0), (0, 4)], source_costs=[0, 2]).tolist() == [[0, 1, 2, 3, 2]]
    assert grid.reach((0, 0), stop_at=(0, 2)).tolist() == [[0, 1, 2, np.inf, np.inf]]
    assert grid.flow((0, 1), flee=True)[0, 2].tolist() == [0, 3]
    field = grid.distances((0, 0))
    assert type(field + 1) is np.ndarray and type(field.max()) is np.float64


def test_one_way_tiles_and_links_are_rows_first():
    grid = Grid(ROOM)
    grid.set_one_way((2, 3), "west")
    assert grid.find_path((0, 0), (0, 6)) is None and grid.neighbours((2, 3)) == [(2, 2)]
    grid.add_link((0, 1), (1, 6), 2)
    assert grid.links == [((0, 1), (1, 6), 2)] and grid.find_path((0, 0), (0, 6)).cost == 4
    assert grid.remove_link((0, 1), (1, 6)) and not grid.links


def assert_no_collision(before, after):
    assert len(np.unique(after, axis=0)) == len(after) and np.abs(after - before).sum(axis=1).max() <= 1
    moves = {(tuple(old), tuple(new)) for old, new in zip(before.tolist(), after.tolist(), strict=True) if old != new}
    assert not any((new, old) in moves for old, new in moves)


def test_crowds_and_plans_bring_everyone_home():
    grid = Grid(ROOM)
    starts, goals = [(0, 0), (1, 1), (0, 6)], [(0, 6), (1, 5), (0, 0)]
    crowd = Crowd(grid)
    crowd.remove(crowd.add((2, 2), (2, 2)))
    agents = [crowd.add(start, goal) for start, goal in zip(starts, goals, strict=True)]
    for _ in range(100):
        before = crowd.positions
        crowd.step()
        assert_no_collision(before, crowd.positions)
    assert crowd.arrived and crowd.agents == agents == [1, 2, 3] and crowd.position(2) == crowd.goal(2) == (1, 5)
    crowd.set_goal(2, (0, 1))
    grid[2, 3] = 0
    for _ in range(20):
        crowd.step()
    assert crowd.stuck(10) == [2]
    with pytest.raises(IndexError, match="no agent 0"):
        crowd.position(0)

    plan = Grid(ROOM).plan(starts, goals)
    assert plan.paths.shape == (3, plan.makespan + 1, 2) and plan.lower_bound <= plan.sum_of_costs
    assert np.array_equal(plan.paths[:, 0], starts) and np.array_equal(plan.paths[:, -1], goals)
    for tick in range(plan.makespan):
        assert_no_collision(plan.paths[:, tick], plan.paths[:, tick + 1])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda grid: grid.find_path((0, 0), (5, 1)), IndexError, r"the goal \(5, 1\) is outside .* \(3, 7\)"),
        (lambda grid: grid.find_path((-1, 0), (1, 1)), IndexError, r"the start \(-1, 0\)"),
        (lambda grid: grid.find_path((0, 2**80), (1, 1)), IndexError, "outside"),
        (lambda grid: grid.find_path((0, 3), (0, 0)), ValueError, r"the start \(0,3\) is .*wall"),
        (lambda grid: grid.find_path((0.5, 0), (0, 0)), ValueError, "whole"),
        (lambda grid: grid.find_path("a", (0, 0)), TypeError, "row, column"),
        (lambda grid: grid.find_path((0, 0), (0, 1), moves=6), ValueError, "moves"),
        (lambda grid: grid.find_path((0, 0), (0, 1), within=-1), ValueError, "within must be a whole number"),
        (lambda grid: grid.find_path((0, 0), (0, 1), unit_size=0), ValueError, r"\(unit_size=\)"),
        (lambda grid: grid.find_path((0, 0), (0, 1), diagonals=True), TypeError, "no option .diagonals.*moves"),
        (lambda grid: grid.find_paths([(0, 0), (1, 3)], (0, 1)), ValueError, r"query 1: the start \(1,3\)"),
        (lambda grid: grid.find_paths([(0, 0)] * 2, [(0, 1)] * 3), ValueError, "one goal for each"),
        (lambda grid: grid.distances([(0, 0), (9, 1)]), IndexError, r"\[1\] \(9, 1\)"),
        (lambda grid: grid.distances((0, 0), limit=2.5), ValueError, "whole number"),
        (lambda grid: grid.plan([(0, 1), (0, 1)], [(1, 1), (2, 2)]), ValueError, r"\(0,1\)"),
        (lambda grid: grid.view((0, 0), facing="up"), ValueError, "north"),
        (lambda _: mazewright.generate(0, 5), ValueError, "0x5"),
        (lambda _: mazewright.generate(5, 5, algorithm="wilsen"), ValueError, "wilson"),
    ],
)
def test_an_error_names_the_cause_in_pythons_terms(call, error, message):
    with pytest.raises(error, match=message) as caught:
        call(Grid(ROOM))
    assert "--" not in str(caught.value) and "X,Y" not in str(caught.value)
