import numpy as np
import pytest
from oracle import open_tile, random_costs, spread, steps, walk_cost

import mazewright

RULES = [{"moves": 4}, {"moves": "hex"}] + [
    {"moves": moves, "corners": corners} for moves in (8, "king") for corners in ("never", "one", "always")
]
seeds = pytest.mark.parametrize("seed", range(48))


def case(seed):
    random = np.random.default_rng(seed)
    return random, random_costs(random), RULES[seed % len(RULES)]


def check_route(route, start, goal, shape, legal):
    best = spread(shape, legal, [start])[goal]
    if np.isinf(best):
        assert route is None
        return
    assert (tuple(route.path[0]), tuple(route.path[-1]), route.steps) == (start, goal, len(route.path) - 1)
    assert route.cost == pytest.approx(best) == walk_cost(route.path, legal)


@seeds
def test_routes(seed):
    random, costs, rules = case(seed)
    legal = steps(costs, **rules)
    for algorithm in ["auto", "astar", "dijkstra", "bidirectional", "astar:0.5"]:
        start, goal = open_tile(random, costs), open_tile(random, costs)
        route = mazewright.find_path(costs, start, goal, algorithm=algorithm, **rules)
        check_route(route, start, goal, costs.shape, legal)


@seeds
def test_fields_ranges_and_flows(seed):
    random, costs, rules = case(seed)
    grid, legal = mazewright.Grid(costs), steps(costs, **rules)
    sources = [open_tile(random, costs) for _ in range(3)]
    inward = spread(costs.shape, legal, sources, outward=False)
    np.testing.assert_allclose(grid.distances(sources, **rules), inward)
    np.testing.assert_allclose(grid.distances(sources, limit=20, **rules), np.where(inward <= 20, inward, np.inf))
    outward = spread(costs.shape, legal, sources[:1])
    np.testing.assert_allclose(grid.reach(sources[0], 30, **rules), np.where(outward <= 30, outward, np.inf))
    flow = grid.flow(sources, **rules)
    for at in np.ndindex(costs.shape):
        to = tuple(flow[at].tolist())
        assert inward[at] in (0, np.inf) if to == at else inward[at] == pytest.approx(inward[to] + legal[at, to])


@pytest.mark.filterwarnings("ignore:falling back")
@seeds
def test_an_index_follows_edits(seed):
    random, costs, rules = case(seed)
    grid = mazewright.Grid(costs)
    grid.build_index(**rules)
    grid.build_index(moves=4)
    for _ in range(4):
        row, column = (int(random.integers(side)) for side in costs.shape)
        for key, value in [(np.s_[row : row + 3, column], int(random.choice([0, 1, 7]))), ((row, column), 3)]:
            grid[key] = costs[key] = value
        start, goal = open_tile(random, costs), open_tile(random, costs)
        for moves in [rules, {"moves": 4}]:
            legal = steps(costs, **moves)
            check_route(grid.find_path(start, goal, **moves), start, goal, costs.shape, legal)
        np.testing.assert_allclose(grid.distances(goal), spread(costs.shape, legal, [goal], outward=False))
    assert np.array_equal(grid, costs)


@seeds
def test_batches(seed):
    random, costs, rules = case(seed)
    legal = steps(costs, **rules)
    starts, goals = ([open_tile(random, costs) for _ in range(40)] for _ in range(2))
    found = mazewright.Grid(costs).find_paths(np.array(starts), np.array(goals), threads=1 + seed % 3, **rules)
    best = [spread(costs.shape, legal, [start])[goal] for start, goal in zip(starts, goals, strict=True)]
    np.testing.assert_allclose(found.costs, best)
    np.testing.assert_allclose([np.inf if path is None else walk_cost(path, legal) for path in found.paths], best)
    assert found.steps.tolist() == [-1 if path is None else len(path) - 1 for path in found.paths]


@seeds
def test_profiles_blockers_links_and_joined_edges(seed):
    random, costs, _ = case(seed)
    costs = np.pad(costs, 1, constant_values=2)
    kinds = random.integers(0, 4, costs.shape)
    wrap = ["x", "y", "xy"][seed % 3]
    grid = mazewright.Grid(costs, kinds=kinds, wrap=wrap)
    seen = np.select([(kinds == 1) & (costs > 0), kinds == 2, (kinds == 3) & (costs == 0)], [9, 0, 4], costs)
    ends = random.permutation(np.argwhere((seen > 0) & (costs > 0)))[:5].tolist()
    start, goal, entry, exit, blocker = map(tuple, ends)
    grid.add_link(entry, exit, 1)
    seen[blocker] = 0
    legal = steps(seen, wrap=wrap) | {(entry, exit): 1}
    profile = mazewright.Profile({1: 9, 2: np.inf}, through={3: 4})
    check_route(grid.find_path(start, goal, profile=profile, avoid=[blocker]), start, goal, costs.shape, legal)
