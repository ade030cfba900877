"""Saving never loses a file."""

import copy
import json
import os
import pickle
from pathlib import Path

import pytest

import mazewright

PLAIN = "#####\n#S G#\n#####\n"


def assert_spared(name, save):
    before = Path(name).read_bytes()
    with pytest.raises(FileExistsError, match="force=True"):
        save()
    assert Path(name).read_bytes() == before


def test_nothing_that_is_made_from_a_file_is_saved_over_it(monkeypatch):
    Path("maze.txt").write_text(f"My first maze\n\n{PLAIN}")
    os.symlink("maze.txt", "soft.txt")
    os.link("maze.txt", "hard.txt")
    maze = mazewright.read("maze.txt")
    grid = maze.to_grid()
    with open("maze.txt", "rb") as file:
        from_open_file = mazewright.read(file)
    made = [maze, from_open_file, copy.deepcopy(maze), maze.solve(), grid, grid.copy(), mazewright.Maze(grid)]
    made += [grid.find_path((1, 1), (1, 2)), grid.distances((1, 1))]
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    for name in ["../maze.txt", "../soft.txt", "../hard.txt"]:
        for thing in made:
            assert_spared(name, lambda thing=thing, name=name: thing.save(name, "png"))
        assert_spared(name, lambda name=name: maze.save(name))
        assert_spared(name, lambda name=name: mazewright.book(mazes=[maze]).save(name))
    maze.save("../maze.txt", force=True)
    assert Path("../maze.txt").read_text() == PLAIN


def test_a_map_is_saved_over_its_file_if_nothing_is_lost():
    Path("maze.txt").write_text(PLAIN)
    maze = mazewright.read("maze.txt")
    assert_spared("maze.txt", lambda: maze.to_grid().save("maze.txt"))
    maze.save("maze.txt", "json")
    assert mazewright.read("maze.txt") == maze and Path("maze.txt").read_text().startswith("{")
    mazewright.generate(3, 3).save("maze.txt")
    assert mazewright.read("maze.txt") != maze


def test_a_mask_a_picture_and_a_tileset_are_spared():
    Path("mask.txt").write_text("###\n###\n")
    assert_spared("mask.txt", lambda: mazewright.generate(mask="mask.txt").save("mask.txt"))

    mazewright.generate(5, 5, seed=1).save("maze.png")
    picture = mazewright.read("maze.png")
    for thing in [picture, picture.solve(), picture.solve(picture.start, picture.goal), picture.to_cells()]:
        assert_spared("maze.png", lambda thing=thing: thing.save("maze.png"))
    assert_spared("maze.png", lambda: picture.save_reading("maze.png"))

    size = {"tilewidth": 16, "tileheight": 16}
    solid = {"id": 1, "properties": [{"name": "collides", "type": "bool", "value": True}]}
    layer = {"type": "tilelayer", "name": "g", "width": 3, "height": 1, "data": [1, 2, 1]}
    town = {"orientation": "orthogonal", "width": 3, "height": 1, "layers": [layer], **size}
    Path("town.json").write_text(json.dumps({"name": "t", "tiles": [solid], **size}))
    Path("town.tmj").write_text(json.dumps({"tilesets": [{"firstgid": 1, "source": "town.json"}], **town}))
    assert_spared("town.json", lambda: mazewright.read("town.tmj").save("town.json"))


def test_a_read_only_file_is_refused():
    Path("kept.txt").write_text("mine")
    Path("kept.txt").chmod(0o444)
    for thing in [mazewright.generate(3, 3), mazewright.book(count=1, difficulty=1)]:
        with pytest.raises(PermissionError, match="read-only"):
            thing.save("kept.txt", force=True)
    assert os.listdir() == ["kept.txt"] and Path("kept.txt").read_text() == "mine"


def test_a_pickle_names_no_file():
    Path("private-name.txt").write_text(PLAIN)
    maze = mazewright.read("private-name.txt")
    assert b"private-name" not in pickle.dumps([maze, maze.solve(), mazewright.book(mazes=[maze])])


def test_a_files_name_is_shown_as_text():
    Path("a\u202e\x9b.txt").write_bytes(b"%PDF-1.7")
    with pytest.raises(ValueError, match=r"a\\u\{202e\}\\u\{9b\}\.txt"):
        mazewright.read("a\u202e\x9b.txt")
