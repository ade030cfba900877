"""The table in tests/requests.json, through the program and through Python."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest

import mazewright

ROOT = Path(__file__).resolve().parents[2]
TABLE = json.loads((ROOT / "tests/requests.json").read_text())


@pytest.fixture(scope="session")
def program():
    path = os.environ.get("MAZEWRIGHT_PROGRAM")
    if path is None:
        build = ["cargo", "build", "--quiet", "--locked", "--bin", "mazewright", "--message-format", "json"]
        lines = subprocess.run(build, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.splitlines()
        path = next(filter(None, (json.loads(line).get("executable") for line in lines)))

    def run(*arguments):
        done = subprocess.run([path, *map(str, arguments)], capture_output=True, check=False)
        assert done.returncode in (0, 1), done.stderr
        return done.stdout

    return run


def flags(options):
    def pair(at):
        return f"{at[0]},{at[1]}"

    for name, value in options.items():
        if name in ("to", "avoid"):
            yield from (f"--{name}={pair(at)}" for at in value)
        elif name == "link":
            yield from (f"--link={pair(start)}:{pair(end)}:{cost}" for start, end, cost in value)
        elif name == "from":
            yield f"--from={pair(value)}"
        elif name == "size":
            yield f"--size={value[0]}x{value[1]}"
        else:
            yield f"--{name}" if value is True else f"--{name}={value}"


def flipped(positions):
    """From [x, y] to (row, column), or back."""
    return None if positions is None else np.flip(positions, -1).tolist()


def read_map(options):
    """Takes the options that are about the map, and leaves the rest."""
    costs = {options["cost"][0]: int(options.pop("cost")[2:])} if "cost" in options else None
    maze = mazewright.read("map.txt", costs=costs, arrows=options.pop("arrows", False))
    if "wrap" in options or "link" in options:
        grid = maze.to_grid()
        grid.wrap = options.pop("wrap", None)
        for start, end, cost in options.pop("link", []):
            grid.add_link(flipped(start), flipped(end), cost)
        maze = mazewright.Maze(grid, maze.start, maze.goals)
    return maze


def solve(program, options):
    answer = json.loads(program("solve", "map.txt", "--json", *flags(options)))
    maze = read_map(options)
    start, goal, avoid = (flipped(options.pop(name, None)) for name in ("from", "to", "avoid"))
    route = maze.solve(start, goal, avoid=avoid, **{name.replace("-", "_"): value for name, value in options.items()})
    if route is None:
        assert answer["status"] == "unreachable"
    else:
        assert flipped(route.path) == answer["path"]
        assert all(getattr(route, key) == answer[key] for key in ["status", "steps", "cost", "algorithm", "expanded"])


def field(program, options):
    answer = json.loads(program("field", "map.txt", "--json", *flags(options)))
    maze = read_map(options)
    limit = options.pop("range", None)
    if "from" in options:
        costs = maze.to_grid().reach(flipped(options.pop("from")), limit, **options)
    else:
        costs = maze.to_grid().distances(flipped(options.pop("to", None)) or maze.goals, limit=limit, **options)
    assert np.where(np.isinf(costs), None, costs).tolist() == answer["costs"]


def plan(program, options):
    trips = np.array(options.pop("trips"))
    np.savetxt("trips.csv", trips.reshape(-1, 4), fmt="%d", delimiter=",")
    answer = json.loads(program("plan", "trips.csv", "--map", "map.txt", "--json", *flags(options)))
    found = read_map(options).to_grid().plan(flipped(trips[:, 0]), flipped(trips[:, 1]), **options)
    assert (flipped(found.paths) or []) == answer["paths"]
    assert all(getattr(found, key) == answer[key] for key in ["status", "makespan", "sum_of_costs", "lower_bound"])


def generate(program, options):
    answer = program("generate", "--json", *flags(options))
    size = options.pop("size", [])[::-1]
    assert mazewright.generate(*size, seed=int(options.pop("seed")), **options).to_bytes("json") == answer


@pytest.mark.parametrize("row", TABLE["requests"], ids=lambda row: row["command"])
def test_a_request_has_one_answer(program, row):
    Path("map.txt").write_text("\n".join(TABLE["maps"].get(row.get("map"), [])))
    compare = {"solve": solve, "field": field, "plan": plan, "generate": generate}[row["command"]]
    compare(program, dict(row["options"]))


def test_a_seed_gives_the_same_data_set(program):
    lines = program("generate", "--size=5x4", "--seed=3", "--count=6", "--start-index=20").splitlines()
    made = mazewright.data_set(6, 4, 5, seed=3, start_index=20)
    assert np.array_equal(made.mazes, [mazewright.read(line).to_array() for line in lines])


def test_a_seed_gives_the_same_book(program):
    program("book", "-o", "book.pdf", "--count=3", "--seed=3", "--designed", "--shape=mixed", "--paper=6x9")
    assert (
        mazewright.book(count=3, seed=3, designed=True, shape="mixed", paper="6x9").pdf == Path("book.pdf").read_bytes()
    )


def test_stats_are_those_of_inspect(program):
    maze = mazewright.generate(9, 12, seed=2, braid=0.3)
    maze.save("maze.json")
    answer = json.loads(program("inspect", "maze.json", "--json"))
    assert maze.stats() == pytest.approx({key: answer[key] for key in maze.stats()}, abs=0.001)
