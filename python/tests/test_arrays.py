import numpy as np
import pytest

import mazewright
from mazewright import Grid

COSTS = np.array([[1, 0, 2, 1], [1, 9, 1, 0], [3, 1, 1, 1]])
DTYPES = [*"bBhHiIlLqQefdgFD", ">i4", ">f8", object]


@pytest.mark.parametrize("dtype", DTYPES)
def test_any_dtype_and_layout(dtype):
    array = COSTS.astype(dtype)
    spaced = np.repeat(np.repeat(array, 2, 0), 3, 1)[::2, ::3]
    backward = array[::-1, ::-1].copy()[::-1, ::-1]
    locked = np.broadcast_to(array, (3, 4))
    for layout in [array, np.asfortranarray(array), spaced, backward, locked, array.tolist(), list(array)]:
        assert np.array_equal(Grid(layout).to_array(), COSTS)


def test_an_array_that_is_not_aligned():
    array = np.frombuffer(b"\0" + COSTS.astype(float).tobytes(), float, offset=1).reshape(COSTS.shape)
    assert np.array_equal(Grid(array), COSTS)


@pytest.mark.parametrize("wall", [0, np.inf])
@pytest.mark.parametrize("dtype", "fdq")
def test_the_quick_conversion_agrees_with_the_general_one(dtype, wall):
    def outcome(array):
        try:
            return Grid(array, wall).to_array().tolist()
        except ValueError as error:
            return str(error)

    fractions = [-0.0, 1e-30, 0.5, 0.9999999, 1.0000001, 254.5, 255.4, np.nan, np.inf, -np.inf]
    for value in [*range(-2, 259), 2**23, 2**32, 2**52 + 1, -(2**63), *(fractions if dtype != "q" else [])]:
        # In the middle of a vector, in the tail that is left over, and everywhere.
        for place in [(0, 37), (1, 130), ...]:
            array = np.full((2, 131), 2, dtype)
            array[place] = value
            assert outcome(array) == outcome(np.asfortranarray(array))


@pytest.mark.parametrize("order", "CF")
def test_an_array_of_walls_alone_is_dug_with_costs(order):
    grid = Grid(np.full((2, 3), np.inf, order=order), np.inf)
    grid[0] = 1
    assert grid.to_array().tolist() == [[1] * 3, [np.inf] * 3]
    with pytest.raises(ValueError, match="is zero"):
        grid[1] = 0


def test_a_boolean_is_a_cost_of_one_whatever_its_byte():
    # Pillow's one-bit pictures hold 255 for True.
    array = np.array([[255, 255, 0]], np.uint8).view(bool)
    assert Grid(array).to_array().tolist() == [[1, 1, 0]]
    assert Grid(array, wall=True).find_path((0, 2), (0, 2)).steps == 0


@pytest.mark.parametrize("wall", [1, -1, 255, 1000, np.inf, np.nan, np.uint8(9)])
def test_a_wall_of_any_value(wall):
    array = np.where(COSTS == 0, wall, 0)
    grid = Grid(array, wall=wall)
    assert grid.find_path((0, 0), (0, 3)).cost == 5
    grid[1, 1] = array[1, 1] = wall
    assert grid.find_path((0, 0), (0, 3)).cost == 7
    np.testing.assert_array_equal(grid.to_array(), array)
    np.testing.assert_equal([grid[1, 1], grid[-1, -1]], [wall, 0])


def test_infinity_blocks_too():
    assert mazewright.find_path(np.array([[1, np.inf, 1]], np.float32), (0, 0), (0, 2)) is None
    assert mazewright.find_path([[1, np.inf, 1]], (0, 0), (0, 2), wall=None) is None


@pytest.mark.parametrize("cost", [1.5, 0.25, -1, -np.inf, np.nan, 65536, 65537, 1e30, 2**70])
def test_a_cost_that_does_not_fit_is_refused_with_its_place(cost):
    with pytest.raises(ValueError, match=r"at \(1, 2\).*scale="):
        Grid([[1, 1, 1], [1, 1, cost]])
    grid = Grid(np.ones((2, 2)))
    with pytest.raises(ValueError, match="scale="):
        grid[0] = [5, cost]
    assert grid[0, 0] == 1


def test_a_zero_among_costs_is_not_taken_for_one():
    with pytest.raises(ValueError, match=r"0.0 at \(0, 1\) is zero"):
        Grid([[2, 0, np.inf]], wall=np.inf)


def test_scaled_costs_come_back_in_the_users_units():
    grid = Grid([[1, 0.5, 2.5, 0]], scale=2, kinds=[[0, 1, 0, 0]])
    assert (grid.find_path((0, 0), (0, 2)).cost, grid[0, 1], grid.scale) == (3, 0.5, 2)
    assert grid.reach((0, 0), 0.5).tolist() == [[0, 0.5, np.inf, np.inf]]
    assert grid.find_paths((0, 0), (0, 2), profile=mazewright.Profile({1: 1.5})).costs.tolist() == [4]
    assert mazewright.Maze(grid, (0, 0), (0, 2)).solve().cost == 3
    assert Grid([[100, 1000, 510]], scale="auto").find_path((0, 0), (0, 2)).cost == pytest.approx(1510, rel=0.005)
    with pytest.raises(ValueError, match="clip"):
        Grid([[0.001, 1000]], scale=0.25)


@pytest.mark.parametrize(("cheap", "dear", "wall"), [(1, 510, 0), (1, 1001, 0), (0.001, 1e9, 0), (0, 1001, 1)])
def test_auto_fits_costs_that_lie_far_apart(cheap, dear, wall):
    grid = Grid([[cheap, dear, cheap], [cheap, cheap, cheap]], wall, scale="auto")
    route = grid.find_path((0, 0), (0, 2))
    assert (route.steps, route.cost, grid[0, 1]) == (
        4,
        pytest.approx(4 * max(cheap or 1, dear / 65535)),
        pytest.approx(dear),
    )
    grid[0, 1] = cheap
    assert grid.find_path((0, 0), (0, 2)).steps == 2


@pytest.mark.parametrize(
    ("array", "complaint"),
    [
        ([], "rows and columns"),
        ([1, 1], "rows and columns"),
        (np.ones((20, 20, 3)), "read"),
        (np.ones((2, 2, 2, 2)), "rows and columns"),
        ([[1, 1], [1]], "one length"),
        ([["#", "."]], "text"),
        ([[1, None]], "real numbers"),
        ([[1j]], "real numbers"),
        (np.ma.masked_equal(COSTS, 9), "filled"),
        (np.broadcast_to(1.0, (10**5, 10**5)), "limit"),
    ],
)
def test_what_is_no_map_is_refused(array, complaint):
    with pytest.raises(ValueError, match=complaint):
        Grid(array)


def test_a_grid_is_indexed_as_an_array_is():
    grid, array = Grid(COSTS), COSTS.copy()
    keys = [np.s_[0], np.s_[-1, -2], np.s_[1:, ::2], COSTS == 0, ([0, 2], [3, 0]), (np.int64(1), np.int8(1))]
    for value, key in enumerate(keys):
        grid[key] = array[key] = value
        assert np.array_equal(grid[key], array[key]) and np.array_equal(grid, array)
    with pytest.raises(IndexError):
        grid[3, 0] = 1
    with pytest.raises(ValueError, match="read-only"):
        grid[0][0] = 5


def test_a_grid_shares_nothing_with_its_array_or_its_copy():
    array = np.ones((1, 3), np.uint8)
    grid = Grid(array)
    array[0, 1] = grid.copy()[0, 1] = 0
    assert grid.find_path((0, 0), (0, 2)).steps == 2
