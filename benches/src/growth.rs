//! Large maps, and how times grow with size.

use mazewright::{Algorithm, Generator, Grid, Level, Moves, OutputFormat, Query, Random, Searcher, Writer};

use crate::generators;
use crate::maps::{Corpus, EIGHT, Terrain, joined_trips, random_trips};
use crate::measure::{figure, heading, index_of, row, time};
use crate::terrain::{COLUMNS, beside_astar};

fn level(algorithm: Algorithm, side: u32) -> Level {
    Generator::new(algorithm, side, side).seed(1).generate().expect("the size is allowed")
}

pub fn sparse_noise() -> Terrain {
    let mut random = Random::new(1, 0);
    let grid = Grid::from_fn(632, 632, |_| random.below(100) > 0).expect("the size is allowed");
    Terrain { name: "1% noise 632".into(), trips: joined_trips(&grid, 200), grid }
}

pub fn generated(algorithm: Algorithm, side: u32) -> Terrain {
    let grid = level(algorithm, side).to_grid().expect("it is tiles");
    Terrain { name: format!("{algorithm} {side}"), trips: joined_trips(&grid, 30), grid }
}

pub fn tree_distance(_: &Corpus) {
    heading(
        "Distances in a perfect maze of 2000x2000 cells",
        &["generator", "method", "build s", "MB", "ns a distance"],
    );
    for algorithm in [Algorithm::Backtracker, Algorithm::Kruskal] {
        let grid = level(algorithm, 2000).to_grid().expect("the cells are square");
        let (build, index) = index_of(&grid, Moves::Four);
        let trips = random_trips(&grid).take(1_000_000).collect::<Vec<_>>();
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

pub fn large_maps(corpus: &Corpus) {
    heading("Other routes without terrain, beside `pathfinding`'s A*", &COLUMNS);
    for map in corpus.maps.iter().filter(|map| ["random512-10-0", "Berlin_0_512", "Aftershock"].contains(&map.name)) {
        let trips: Vec<_> = map.trips.iter().map(|trip| (trip.start, trip.goal)).collect();
        beside_astar(map.name, &map.grid, &trips, Moves::Four);
    }
    let noise = sparse_noise();
    beside_astar(&noise.name, &noise.grid, &noise.trips, EIGHT);
    for algorithm in [Algorithm::Dungeon, Algorithm::Caves] {
        for (side, rules) in [(410, &[EIGHT][..]), (1296, &[EIGHT]), (4096, &[EIGHT, Moves::Four])] {
            let map = generated(algorithm, side);
            for &moves in rules {
                beside_astar(&map.name, &map.grid, &map.trips, moves);
            }
        }
    }
}

pub fn growth(_: &Corpus) {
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
