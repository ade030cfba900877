import io
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageFilter

import mazewright


def test_cells_and_tiles_line_up():
    maze = mazewright.generate(4, 9, seed=1)
    array, route = maze.to_array(), maze.solve()
    assert (maze.shape, maze.goal, array.shape, array.dtype) == ((4, 9), (3, 8), (9, 19), np.uint8)
    assert np.array_equal(route.to_tiles().path[::2], 2 * route.path + 1)
    assert mazewright.find_path(array, (1, 1), (7, 17)) == route.to_tiles() == maze.to_tiles().solve()
    assert tuple(route.path[1]) in maze.neighbours((0, 0))


def test_a_maze_with_no_seed_tells_the_one_it_got():
    maze = mazewright.generate(12)
    assert maze == mazewright.generate(12, 12, seed=maze.seed) != mazewright.generate(12)


def test_rooms_index_the_tiles():
    dungeon = mazewright.generate(30, 50, algorithm="dungeon", seed=1, room_size=(4, 6))
    floors = [dungeon.to_array()[room.area] for room in dungeon.rooms]
    assert len(floors) > 1 and all(floor.all() and 4 <= min(floor.shape) <= max(floor.shape) <= 6 for floor in floors)


def test_a_mask_is_an_array_or_a_file():
    shape = np.ones((6, 8), bool)
    shape[:3, 4:] = False
    Path("mask.txt").write_text("\n".join("".join(".#"[int(inside)] for inside in row) for row in shape))
    maze = mazewright.generate(mask=shape, seed=1)
    assert maze == mazewright.generate(mask="mask.txt", seed=1)
    assert np.array_equal(maze.to_array()[1::2, 1::2], shape)


@pytest.mark.parametrize("name", ["m.txt", "m.json", "m.tmx", "m.tmj", "m.svg", "m.png"])
def test_a_saved_maze_reads_back(name):
    maze = mazewright.generate(6, 9, seed=3)
    maze.save(name)
    contents = Path(name).read_bytes()
    for source in [name, Path(name), contents, bytearray(contents), io.BytesIO(contents)]:
        back = mazewright.read(source)
        back = back.to_cells() if back.format == "picture" else back
        assert np.array_equal(back.to_array(), maze.to_array())


def test_a_photograph_is_solved_on_itself():
    maze = mazewright.generate(8, 11, seed=5)
    page = Image.open(io.BytesIO(maze.to_bytes(cell_pixels=50))).convert("RGB")
    page = page.rotate(4, Image.Resampling.BICUBIC, expand=True, fillcolor="white").filter(ImageFilter.GaussianBlur(1))
    light = np.linspace(0.6, 0.95, page.width)[:, np.newaxis]
    Image.fromarray((np.asarray(page) * light).astype(np.uint8)).save("photo.jpg", quality=70)
    photo = mazewright.read("photo.jpg")
    assert photo.shape == (page.height, page.width)
    assert photo.to_cells().solve() == maze.solve()
    assert Image.open(io.BytesIO(photo.solve().to_bytes())).size == page.size
    corner = np.array(photo.shape) // 3
    row, column = corner + np.argwhere(photo.to_array()[corner[0] :, corner[1] :] == 0)[0]
    with pytest.warns(UserWarning, match=rf"the start \({row},{column}\) is on a line"):
        route = photo.solve(start=(row, column))
    assert route.path[-1].tolist() == list(photo.goal)


def test_a_doubt_about_a_picture_says_how_to_see_it():
    tiles = np.pad(mazewright.generate(8, 8, seed=5).to_array()[1:-1, 1:-1], 1)
    Image.fromarray(np.kron(tiles, np.full((10, 10), 255, np.uint8))).save("shut.png")
    picture = mazewright.read("shut.png")
    with pytest.raises(ValueError, match=r"row,column \(start=, goal=\); save_reading"):
        picture.solve()
    picture.save_reading("seen.png")
    assert Path("seen.png").read_bytes().startswith(b"\x89PNG")
    assert picture.solve((15, 15), (155, 155)).goal == (155, 155)


def test_a_picture_takes_a_crop_and_strokes_in_rows_and_columns():
    mazewright.generate(4, 9, seed=1, ends="border").save("page.png", cell_pixels=20)
    whole = mazewright.read("page.png").solve()
    assert mazewright.read("page.png", crop=((5, 5), (115, 215))).solve().steps == whole.steps
    wall = ("wall", [(20, 110), (100, 110)])
    assert mazewright.read("page.png", strokes=[wall]).solve() is None
    shortcut = ("floor", np.array([(30, 30), (30, 190), (90, 190)]), 5)
    assert mazewright.read("page.png", strokes=[wall, shortcut]).solve().steps == 220
    with pytest.raises(ValueError, match=r"\(200,1\) is off the picture.*strokes="):
        mazewright.read("page.png", strokes=[("wall", [(200, 1)])])
    for options in [{"strokes": ["wall"]}, {"strokes": [("door", [(1, 1)])]}, {"crop": (1, 2, 3, 4)}]:
        with pytest.raises(TypeError, match="must be"):
            mazewright.read("page.png", **options)


def test_a_readers_note_is_a_warning_at_the_callers_line():
    with pytest.warns(UserWarning, match="Rocks") as caught:
        maze = mazewright.read(b"S.G", assume="Rocks=wall")
    assert caught[0].filename == __file__
    assert maze.warnings[0] == str(caught[0].message)


def test_a_bad_file_is_refused_by_name():
    Path("book.pdf").write_bytes(b"%PDF-1.7")
    with pytest.raises(ValueError, match="book.pdf: this seems to be a PDF"):
        mazewright.read("book.pdf")
    with pytest.raises(FileNotFoundError):
        mazewright.read("missing.txt")
    with pytest.raises(ValueError, match="encode"):
        mazewright.read("S.\n.G")


def test_a_failed_save_loses_nothing():
    Path("old.txt").write_text("precious")
    with pytest.raises(ValueError, match="json, png, svg and pdf"):
        mazewright.generate(4, 4, shape="hex").save("old.txt")
    with pytest.raises(FileNotFoundError, match="nowhere/maze.txt"):
        mazewright.generate(4, 4).save("nowhere/maze.txt")
    assert os.listdir() == ["old.txt"] and Path("old.txt").read_text() == "precious"


def test_a_data_set_is_repeatable_by_seed_and_index():
    whole = mazewright.data_set(60, 3, 4, seed=9, algorithm="wilson")
    part = mazewright.data_set(25, 3, 4, seed=9, algorithm="wilson", start_index=35, threads=1)
    assert np.array_equal(whole.mazes[35:], part.mazes) and np.array_equal(whole.solutions[35:], part.solutions)
    assert len(np.unique(whole.mazes, axis=0)) == 60
    for index, tiles in enumerate(whole.mazes):
        route = mazewright.find_path(tiles, whole.starts[index], whole.goals[index])
        assert sorted(route.path.tolist()) == np.argwhere(whole.solutions[index]).tolist()
        assert route.steps == whole.steps[index]
    assert mazewright.data_set(0, 3, 4).mazes.shape == (0, 7, 9)
    with pytest.raises(MemoryError):
        mazewright.data_set(2**60, 20, 20)


def test_a_book_has_sections_and_takes_own_mazes():
    own = mazewright.generate(5, 5, seed=1)
    sections = [{"title": "Warm up", "count": 2, "shape": ["hex", "square"]}, {"mazes": [own]}]
    book = mazewright.book(sections=sections, difficulty=2, words={"puzzle": "Nr. {n}"}, bleed=True, seed=1)
    assert [puzzle.cell_shape for puzzle in book.puzzles] == ["hex", "square", "square"] and book.puzzles[2] == own
    assert book.pdf.startswith(b"%PDF") and book.pages > 4
    with pytest.raises(ValueError, match="takes no count"):
        mazewright.book(mazes=[own], count=3)


def picture_of(thing):
    return np.asarray(Image.open(io.BytesIO(thing._repr_png_())).convert("RGB"))


def test_things_draw_themselves_in_a_notebook():
    grid = mazewright.generate(20, 40, algorithm="caves", seed=2).to_grid()
    start, goal = np.argwhere(grid)[[0, -1]]
    route, field = grid.find_path(start, goal), grid.distances(goal)
    colours = [len(np.unique(picture_of(thing).reshape(-1, 3), axis=0)) for thing in (grid, route, field)]
    assert colours[0] < min(colours[1:]) and picture_of(field).shape == picture_of(grid).shape
    assert all(picture_of(mazewright.generate(9, shape=shape)).shape[1] > 150 for shape in ["hex", "circle"])
    grid[tuple(route.path[2])] = 0
    assert route._repr_png_() is None and field[1:]._repr_png_() is None
