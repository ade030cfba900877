"""Costs from SciPy's Dijkstra, on a graph that is built here from the rules in the manual."""

import itertools
import math

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

STRAIGHT = [(-1, 0), (0, 1), (1, 0), (0, -1)]
DIAGONAL = [(-1, 1), (1, 1), (1, -1), (-1, -1)]


def random_costs(random, most_side=24):
    shape = random.integers(1, most_side, 2)
    costs = random.integers(1, random.choice([2, 10, 256]), shape)
    costs[random.random(shape) < random.choice([0, 0.15, 0.35])] = 0
    costs[tuple(random.integers(shape))] = 1
    return costs


def open_tile(random, costs):
    return tuple(random.choice(np.argwhere(costs)).tolist())


def steps(costs, moves=4, corners="never", wrap=""):
    """The cost of every legal step, by its two tiles."""
    rows, columns = costs.shape

    def tile(row, column):
        row, column = row % rows if "y" in wrap else row, column % columns if "x" in wrap else column
        return (row, column) if 0 <= row < rows and 0 <= column < columns and costs[row, column] else None

    found = {}
    for row, column in np.argwhere(costs).tolist():
        offsets = STRAIGHT + DIAGONAL * (moves in (8, "king"))
        if moves == "hex":
            shift = 1 if row % 2 else -1
            offsets = STRAIGHT + [(-1, shift), (1, shift)]
        for down, right in offsets:
            to = tile(row + down, column + right)
            length = 1
            if down and right and moves != "hex":
                walls = (tile(row + down, column) is None) + (tile(row, column + right) is None)
                if walls > ["never", "one", "always"].index(corners):
                    continue
                length = math.sqrt(2) if moves == 8 else 1
            if to and to != (row, column):
                step = ((row, column), to)
                found[step] = min(found.get(step, math.inf), length * float(costs[to]))
    return found


def spread(shape, legal, sources, outward=True):
    """The cost from the nearest source to each tile, or with `outward=False` from each tile to it."""

    def numbers(tiles):
        return np.array([row * shape[1] + column for row, column in tiles], np.int32)

    ends = numbers(step[0] for step in legal), numbers(step[1] for step in legal)
    graph = csr_array((np.array(list(legal.values()), float), ends), shape=(math.prod(shape),) * 2)
    return dijkstra(graph if outward else graph.T, indices=numbers(sources), min_only=True).reshape(shape)


def walk_cost(path, legal):
    """Raises KeyError if a step is not legal."""
    tiles = [tuple(at) for at in path.tolist()]
    return sum(legal[step] for step in itertools.pairwise(tiles))
