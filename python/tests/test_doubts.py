"""A file that can be read in two ways."""

import copy
import pickle
from pathlib import Path

import numpy as np
import pytest

import mazewright
from mazewright import DoubtError

# The border is a wall, or the only way round.
TEXT = b"0 0 0 0 0\n0 2 1 3 0\n0 0 1 0 0\n0 0 0 0 0"
# The start and the goal touch, so their route is the same either way.
TOUCHING = b"0 0 0 0 0\n0 2 3 1 0\n0 0 1 0 0\n0 0 0 0 0"


def test_a_doubt_says_what_settles_it():
    maze = mazewright.read(TEXT)
    with pytest.raises(DoubtError, match='read it with assume="0=wall" or assume="0=floor"') as caught:
        maze.solve()
    assert isinstance(caught.value, ValueError) and "--" not in str(caught.value)
    assert [doubt.assumptions for doubt in maze.doubts] == [caught.value.assumptions] == [("0=wall", "0=floor")]
    assert pickle.loads(pickle.dumps(caught.value)).assumptions == caught.value.assumptions
    assert mazewright.read(TEXT, assume="0=wall").solve().steps == 2
    settled = mazewright.read(TEXT, assume=["0=floor"])
    assert (settled.solve().steps, settled.doubts) == (4, ())
    assert mazewright.read(TEXT, assume="0=wall") != maze == copy.deepcopy(maze)
    with pytest.raises(ValueError, match="assume="):
        mazewright.read(TEXT, assume="0=lava")


def test_a_route_that_stands_in_every_reading_is_given_and_drawn():
    maze = mazewright.read(TOUCHING)
    route = maze.solve()
    assert maze.doubts and route.steps == 1 and route.smoothed().tolist() == [[1, 1], [1, 2]]
    assert maze.solve((1, 2), (1, 1)).steps == 1
    assert (maze.shape, maze.start, maze.goal) == ((4, 5), (1, 1), (1, 2))
    assert all(png.startswith(b"\x89PNG") for png in (route.to_bytes(), route._repr_png_(), maze._repr_png_()))
    assert b"SG" in route.to_bytes("text") and "in doubt" in str(maze)


@pytest.mark.parametrize(
    "use",
    [
        lambda maze: maze.to_grid(),
        lambda maze: maze.to_array(),
        lambda maze: np.asarray(maze),
        lambda maze: maze.neighbours((1, 1)),
        lambda maze: maze.stats(),
        lambda maze: maze.to_text(),
        lambda maze: maze.save("maze.png"),
        lambda maze: maze.solve().save("route.json"),
        lambda maze: maze.solve().save("route.png", heat=True),
        lambda maze: pickle.dumps(maze),
        lambda maze: pickle.dumps(maze.solve()),
        lambda maze: mazewright.book(mazes=[maze]),
        lambda maze: mazewright.generate(mask=maze),
    ],
)
def test_nothing_takes_the_likeliest_reading_for_the_map(use):
    with pytest.raises(DoubtError):
        use(mazewright.read(TOUCHING))
    assert not list(Path().iterdir())
    use(mazewright.read(TOUCHING, assume="0=wall"))
