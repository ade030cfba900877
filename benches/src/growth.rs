//! Large maps, and how times grow with size.

use mazewright::{Algorithm, Corners, Generator, Grid, Index, Level, Moves, OutputFormat, Point, Query, Random, Searcher, Writer};

use crate::generators;
use crate::maps::Map;
use crate::measure::{figure, heading, once, row, time};

fn level(algorithm: Algorithm, side: u32) -> Level {
    Generator::new(algorithm, side, side).seed(1).generate().expect("the size is allowed")
}

fn random_trips(grid: &Grid, count: usize) -> Vec<(Point, Point)> {
    let mut random = Random::new(1, 0);
    let mut tiles = std::iter::repeat_with(|| Point::new(random.below(grid.width()), random.below(grid.height())))
        .filter(|&at| grid.is_open(at));
    std::iter::from_fn(|| tiles.next().zip(tiles.next())).take(count).collect()
}

fn index(grid: &Grid, moves: Moves) -> (f64, Index) {
    once(|| Index::new(grid.clone(), moves).expect("there is memory for the index"))
}

pub fn tree_distance(_: &[Map]) {
    heading(
        "Distances in a perfect maze of 2000x2000 cells",
        &["generator", "method", "build s", "MB", "ns a distance"],
    );
    for algorithm in [Algorithm::Backtracker, Algorithm::Kruskal] {
        let grid = level(algorithm, 2000).to_grid().expect("the cells are square");
        let (build, index) = index(&grid, Moves::Four);
        let trips = random_trips(&grid, 1_000_000);
        let mut searcher = Searcher::new();
        let (seconds, costs) = time(|| {
            trips
                .iter()
                .map(|&(start, goal)| index.distance(&mut searcher, start, goal).ok().flatten())
                .collect::<Vec<_>>()
        });
        for (&(start, goal), cost) in trips.iter().zip(costs).take(10) {
            assert_eq!(
                cost,
                searcher.find(&grid, Query::new(start, goal)).ok().and_then(|answer| Some(answer.route()?.cost()))
            );
        }
        row(
            algorithm.name(),
            &[
                index.method().to_string(),
                figure(build),
                figure(index.bytes() as f64 / 1e6),
                figure(seconds * 1e9 / trips.len() as f64),
            ],
        );
    }
}

pub fn growth(_: &[Map]) {
    heading(
        "Random 8-way queries as the map grows tenfold",
        &["map", "tiles", "jps µs", "index µs", "method", "build s", "MB"],
    );
    for (algorithm, side) in [Algorithm::Dungeon, Algorithm::Caves]
        .into_iter()
        .flat_map(|algorithm| [410, 1296, 4096].map(|side| (algorithm, side)))
    {
        let grid = level(algorithm, side).to_grid().expect("it is tiles");
        let moves = Moves::Eight(Corners::Never);
        let (build, index) = index(&grid, moves);
        let trips = random_trips(&grid, 30);
        let mut searcher = Searcher::new();
        let (searched, expected) = time(|| {
            let cost = |&(start, goal): &_| {
                Some(searcher.find(&grid, Query::new(start, goal).moves(moves)).ok()?.route()?.cost())
            };
            trips.iter().map(cost).collect::<Vec<_>>()
        });
        let (indexed, costs) = time(|| {
            trips
                .iter()
                .map(|&(start, goal)| Some(index.find(&mut searcher, start, goal).ok()?.route()?.cost()))
                .collect::<Vec<_>>()
        });
        assert!(costs == expected && !costs.contains(&None));
        let [searched, indexed] = [searched, indexed].map(|seconds| figure(seconds * 1e6 / trips.len() as f64));
        row(
            algorithm.name(),
            &[
                format!("{side}x{side}"),
                searched,
                indexed,
                index.method().to_string(),
                figure(build),
                figure(index.bytes() as f64 / 1e6),
            ],
        );
    }

    heading(
        "Generators as the maze grows sixteenfold",
        &["generator", "ns a cell at 1000x1000", "at 4000x4000", "growth"],
    );
    for &algorithm in
        Algorithm::ALL.iter().filter(|algorithm| !matches!(algorithm, Algorithm::Wilson | Algorithm::AldousBroder))
    {
        let [small, large] = [1000, 4000].map(|side| generators::ours(algorithm, side));
        row(algorithm.name(), &[figure(small), figure(large), format!("{:.2}", large / small)]);
    }

    heading("Reading tile text as the file grows tenfold", &["MB", "seconds"]);
    for side in [1580, 5000] {
        let level = level(Algorithm::Sidewinder, side);
        let mut text = Vec::new();
        Writer::new(OutputFormat::Text).write(&level, &mut text).expect("memory takes any write");
        let (seconds, read) = time(|| mazewright::Reader::new().read(&text).expect("we read what we write"));
        assert!(read.level().to_grid() == level.to_grid());
        row(&figure(text.len() as f64 / 1e6), &[figure(seconds)]);
    }
}
