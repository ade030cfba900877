//! Routes on maps with terrain costs.

use hierarchical_pathfinding::prelude::{ManhattanNeighborhood, PathCache, PathCacheConfig};
use mazewright::{Grid, Index, IndexBudget, Moves, Point, Query, Searcher};

use crate::maps::{Corpus, EIGHT};
use crate::measure::{by_turns, cost, figure, geometric_mean, heading, index_of, once, ratio, row, time};
use crate::memory::peak;
use crate::peers::Tiles;

/// The mean microseconds of a query, and each cost.
pub fn microseconds(trips: &[(Point, Point)], mut solve: impl FnMut(Point, Point) -> f64) -> (f64, Vec<f64>) {
    let (seconds, costs) = time(|| trips.iter().map(|&(start, goal)| solve(start, goal)).collect());
    (seconds * 1e6 / trips.len() as f64, costs)
}

/// The columns of [`beside_astar`].
pub const COLUMNS: [&str; 10] = [
    "map, moves",
    "peer µs",
    "no index µs",
    "no index",
    "index µs",
    "index",
    "method",
    "build s",
    "on 2 threads",
    "peak MB",
];

/// Prints a row, after checking every cost. Returns our ratios without and with an index.
pub fn beside_astar(name: &str, grid: &Grid, trips: &[(Point, Point)], moves: Moves) -> [f64; 2] {
    let (tiles, mut searcher) = (Tiles::new(grid), Searcher::new());
    let (copy, _) = peak(|| grid.clone());
    let (megabytes, (build, index)) = peak(|| index_of(grid, moves));
    let twin = grid.clone();
    let on_two = once(|| Index::with_budget(twin, moves, IndexBudget::default().threads(2))).0;
    let [theirs, searched, indexed] = by_turns(|| {
        let (theirs, expected) = microseconds(trips, |start, goal| tiles.astar(start, goal, moves));
        let (searched, costs) =
            microseconds(trips, |start, goal| cost(searcher.find(grid, Query::new(start, goal).moves(moves))));
        let (indexed, by_index) = microseconds(trips, |start, goal| cost(index.find(&mut searcher, start, goal)));
        assert!(costs.iter().zip(&expected).all(|(cost, expected)| (cost - expected).abs() < 1e-4), "{name}");
        assert_eq!(by_index, costs, "{name}");
        [theirs, searched, indexed]
    });
    for &(start, goal) in trips {
        let route = index.find(&mut searcher, start, goal).ok().and_then(|answer| answer.route().cloned());
        let verdict = route.and_then(|route| Query::new(start, goal).moves(moves).check(grid, route.points()).ok());
        assert!(verdict.is_some_and(|verdict| verdict.is_shortest()), "{name} from {start} to {goal}");
    }
    let times = [figure(theirs), figure(searched), ratio(theirs / searched), figure(indexed), ratio(theirs / indexed)];
    let price = [index.method().to_string(), figure(build), figure(on_two), figure(megabytes - copy)];
    row(&format!("{name}, {moves}"), &[&times[..], &price].concat());
    [theirs / searched, theirs / indexed]
}

pub fn routes(corpus: &Corpus) {
    heading("Routes on terrain, beside `pathfinding`'s A*", &COLUMNS);
    let mut ratios = Vec::new();
    for map in corpus.terrains() {
        ratios.extend([EIGHT, Moves::Four].map(|moves| beside_astar(&map.name, &map.grid, &map.trips, moves)));
    }
    let [searched, indexed] = [0, 1].map(|column| ratio(geometric_mean(ratios.iter().map(|ratios| ratios[column]))));
    row("mean", &["", "", &searched, "", &indexed, "", "", "", ""].map(String::from));
}

/// That crate has no diagonals that cost more, so this is 4-way. It keeps the routes between its nodes.
pub fn hierarchical(corpus: &Corpus) {
    heading(
        "4-way routes on terrain, beside `hierarchical_pathfinding`",
        &["map", "chunk", "its build s", "its µs", "mean excess cost", "worst", "our index µs", "ratio"],
    );
    for map in corpus.terrains().take(2) {
        let ((_, index), mut searcher) = (index_of(&map.grid, Moves::Four), Searcher::new());
        let (ours, best) = microseconds(&map.trips, |start, goal| cost(index.find(&mut searcher, start, goal)));
        let tiles = Tiles::new(&map.grid);
        let price = |(x, y): (usize, usize)| match tiles.cost(x as i32, y as i32) {
            0 => -1,
            cost => isize::from(cost),
        };
        let size = (map.grid.width() as usize, map.grid.height() as usize);
        let pair = |at: Point| (at.x as usize, at.y as usize);
        for chunk in [8, 32] {
            let around = ManhattanNeighborhood::new(size.0, size.1);
            let (build, cache) = once(|| PathCache::new(size, price, around, PathCacheConfig::with_chunk_size(chunk)));
            let (theirs, costs) = microseconds(&map.trips, |start, goal| {
                let path = cache.find_path(pair(start), pair(goal), price).expect("every query has a route");
                path.resolve(price).into_iter().map(|at| price(at) as f64).sum()
            });
            let excess: Vec<f64> = costs.iter().zip(&best).map(|(cost, best)| 100.0 * (cost / best - 1.0)).collect();
            assert!(excess.iter().all(|&excess| excess >= 0.0), "the peer beats an exact route");
            let mean = excess.iter().sum::<f64>() / excess.len() as f64;
            let [mean, worst] = [mean, excess.iter().copied().fold(0.0, f64::max)].map(|share| format!("{share:.1}%"));
            row(
                &map.name,
                &[chunk.to_string(), figure(build), figure(theirs), mean, worst, figure(ours), ratio(theirs / ours)],
            );
        }
    }
}
