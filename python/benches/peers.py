"""Mazewright against pyastar2d and tcod, 4-way, in one run.

Usage: pip install pyastar2d tcod; python peers.py CORPUS [PAGE]

It prints a table, and with PAGE puts it between that page's two `python-speed` comments.
"""

import re
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray

import mazewright

QUERIES = 200
ROUNDS = 7
LEAST_SECONDS = 0.3
MAPS = ["brc202d", "Berlin_0_512", "maze512-8-0", "terrain512", "terrain1024"]
HEADER = """\
| map | pyastar2d, ms | a `Grid` | the array on each call | an index | tcod's field, ms | a field | two threads |
|---|--:|--:|--:|--:|--:|--:|--:|"""

Pair = tuple[int, int]
Trip = tuple[Pair, Pair]
Job = Callable[[], object]
Finder = Callable[[Pair, Pair], Any]


def load(corpus: Path, name: str) -> tuple[NDArray[np.uint8], list[Trip]]:
    """The costs, and queries that are spread evenly over the map's own list."""
    if name.startswith("terrain"):
        maze = mazewright.read(corpus / f"terrain/{name}.txt", costs="digits")
        ends = np.loadtxt(corpus / f"terrain/{name}-4.csv", int, delimiter=",", usecols=range(4))
    else:
        maze = mazewright.read(corpus / f"movingai/{name}.map")
        ends = np.loadtxt(corpus / f"movingai/{name}.map.scen", int, skiprows=1, usecols=range(4, 8))
    chosen = ends[np.linspace(0, len(ends) - 1, min(QUERIES, len(ends)), dtype=int)].tolist()
    return maze.to_array(), [((y, x), (goal_y, goal_x)) for x, y, goal_x, goal_y in chosen]


def seconds(jobs: Sequence[Job]) -> list[float]:
    """The best time of each. They take turns, so that a busy moment hurts none alone."""
    best = [np.inf] * len(jobs)
    for _ in range(ROUNDS):
        for index, job in enumerate(jobs):
            began = time.perf_counter()
            runs = 0
            while (taken := time.perf_counter() - began) < LEAST_SECONDS:
                job()
                runs += 1
            best[index] = min(best[index], taken / runs)
    return best


def path_of(find: Callable[[Pair, Pair], Any]) -> Finder:
    return lambda start, goal: find(start, goal).path


def walk(find: Finder, trips: list[Trip]) -> int:
    return sum(len(find(start, goal)) for start, goal in trips)


def tcod_field(costs: NDArray[np.uint8], source: Pair) -> NDArray[Any]:
    distances: NDArray[Any] = tcod.path.maxarray(costs.shape, np.int32)
    distances[source] = 0
    tcod.path.dijkstra2d(distances, costs, cardinal=1, diagonal=0, out=distances)
    return distances


def measure(costs: NDArray[np.uint8], trips: list[Trip]) -> list[str]:
    weights = np.where(costs == 0, np.inf, costs).astype(np.float32)
    grid, indexed = mazewright.Grid(weights), mazewright.Grid(weights)
    indexed.build_index()
    finders: list[Finder] = [
        partial(pyastar2d.astar_path, weights, allow_diagonal=False),
        path_of(grid.find_path),
        path_of(partial(mazewright.find_path, weights)),
        path_of(indexed.find_path),
    ]
    sources = [start for start, _ in trips[:: len(trips) // 8]]
    fields: list[Job] = [
        lambda: [tcod_field(costs, source)[0, 0] for source in sources],
        lambda: [grid.distances(source)[0, 0] for source in sources],
    ]
    check_routes(costs, finders, trips)
    check_field(costs, grid, sources[0])
    peer, *route_times = seconds([partial(walk, find, trips) for find in finders])
    peer_field, field = seconds(fields)
    with ThreadPoolExecutor(2) as pool:
        many = trips * max(1, round(LEAST_SECONDS / route_times[0]))
        ask = partial(walk, finders[1])
        alone, together = seconds([lambda: ask(many), lambda: list(pool.map(ask, [many, many]))])
    return [
        f"{1000 * peer / len(trips):.1f}",
        *(times(peer / taken) for taken in route_times),
        f"{1000 * peer_field / len(sources):.1f}",
        times(peer_field / field),
        times(2 * alone / together),
    ]


def check_routes(costs: NDArray[np.uint8], finders: Sequence[Finder], trips: list[Trip]) -> None:
    for start, goal in trips:
        if len({int(costs[tuple(find(start, goal)[1:].T)].sum()) for find in finders}) != 1:
            sys.exit(f"the routes from {start} to {goal} differ in cost")


def check_field(costs: NDArray[np.uint8], grid: mazewright.Grid, source: Pair) -> None:
    # tcod measures outward, and the way back pays for the source in place of the tile.
    inward = grid.distances(source)
    reached = np.isfinite(inward)
    if not np.array_equal((inward + costs - costs[source])[reached], tcod_field(costs, source)[reached]):
        sys.exit("the fields differ")


def times(ratio: float) -> str:
    return f"{ratio:.0f}x" if ratio >= 10 else f"{ratio:.1f}x"


def main(corpus: str, page: str | None = None) -> None:
    lines = [HEADER]
    print(HEADER)
    for name in MAPS:
        lines.append(f"| {name} | {' | '.join(measure(*load(Path(corpus), name)))} |")
        print(lines[-1], flush=True)
    if page:
        mark = "<!-- python-speed -->"
        text, count = re.subn(
            f"(?s){mark}.*{mark}", "\n\n".join([mark, "\n".join(lines), mark]), Path(page).read_text()
        )
        if count != 1:
            sys.exit(f"{page} has no two {mark} comments")
        Path(page).write_text(text)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
