import copy
import multiprocessing
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazewright


def things():
    grid = mazewright.Grid([[0.5, -1, 2], [1, 1, 1], [1, 3, 1]], wall=-1, scale=2, kinds=np.eye(3), wrap="y", moves=8)
    grid.add_link((0, 0), (0, 2), 9)
    grid.set_one_way((1, 1), "east")
    grid.set_opaque((2, 1), True)
    crowd = mazewright.Crowd(grid)
    crowd.remove(crowd.add((0, 0), (0, 0)))
    crowd.add((0, 0), (0, 2), profile=mazewright.Profile({1: 4}))
    crowd.step()
    maze = mazewright.generate(3, 4, seed=1)
    return {
        "grid": grid,
        "crowd": crowd,
        "route": grid.find_path((0, 0), (0, 2)),
        "field": grid.distances((0, 0)),
        "maze": mazewright.generate(20, 20, algorithm="dungeon", seed=1),
        "picture": mazewright.read(maze.to_bytes(cell_pixels=16)),
        "profile": mazewright.Profile({1: 2}),
        "routes": grid.find_paths((0, 0), (2, 2)),
        "plan": maze.to_grid().plan((1, 1), (1, 3)),
        "data": mazewright.data_set(2, 3, seed=1),
        "book": mazewright.Book(b"%PDF", 1, [maze], 1),
    }


def assert_whole(loaded):
    made = things()
    for name in ["grid", "route", "maze", "profile", "book"]:
        assert loaded[name] == made[name]
    for name in ["routes", "plan", "data"]:
        np.testing.assert_equal(vars(loaded[name]), vars(made[name]))
    assert loaded["grid"][0].tolist() == [0.5, -1, 2] and loaded["route"].cost == made["route"].cost
    assert (loaded["maze"].seed, loaded["maze"].rooms) == (1, made["maze"].rooms)
    assert loaded["picture"].to_cells() == made["picture"].to_cells()
    assert np.array_equal(loaded["field"], made["field"]) and loaded["field"].to_bytes() == made["field"].to_bytes()
    assert loaded["crowd"].grid is loaded["grid"]
    for crowd in (loaded["crowd"], made["crowd"]):
        crowd.step()
    assert loaded["crowd"].position(1) == made["crowd"].position(1)


@pytest.mark.parametrize("protocol", range(2, pickle.HIGHEST_PROTOCOL + 1))
def test_everything_pickles(protocol):
    assert_whole(pickle.loads(pickle.dumps(things(), protocol)))


def test_everything_is_copied():
    assert_whole(copy.deepcopy(things()))


@pytest.mark.skipif(np.lib.NumpyVersion(np.__version__) < "2.0.0", reason="the file holds arrays of NumPy 2")
def test_the_first_pickles_load_whole():
    assert_whole(pickle.loads(Path(__file__).with_name("version-1.pickle").read_bytes()))


def test_a_newer_pickle_is_refused():
    with pytest.raises(ValueError, match="upgrade"):
        mazewright.Grid([[1]]).__setstate__((2, {}))


def work(grid, goal):
    grid.build_index()
    return grid.find_path((1, 1), goal), grid.find_paths((1, 1), [goal] * 30).costs[-1]


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing(method):
    grid = mazewright.generate(10, 10, seed=1, braid=0.5).to_grid()
    jobs = [(grid, (19, column)) for column in (1, 9, 19)]
    here = [work(*job) for job in jobs]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.starmap_async(work, jobs).get(timeout=120) == here
