//! Point-to-point queries, with every tile of each route returned.

use std::f64::consts::SQRT_2;

use grid_search_cardinal::Path;
use grid_search_cardinal::point_to_point::{Context, expand};
use mazewright::{Answer, Batch, BatchMethod, Moves, Point, Query, Result, Searcher, Solver, Trip};

use crate::maps::{Corpus, EIGHT, Map};
use crate::measure::{by_turns, cost, figure, geometric_mean, heading, index_of, ratio, row, time};
use crate::peers::{Tiles, coord};

/// The mean microseconds of a query, after checking each cost.
fn microseconds(map: &Map, expected: &[f64], mut solve: impl FnMut(&Trip) -> f64) -> f64 {
    let (seconds, costs) = time(|| map.trips.iter().map(&mut solve).collect::<Vec<f64>>());
    for ((cost, expected), trip) in costs.iter().zip(expected).zip(&map.trips) {
        assert!((cost - expected).abs() < 0.01, "{}, line {}: {cost}, not {expected}", map.name, trip.line);
    }
    seconds * 1e6 / map.trips.len() as f64
}

/// Walks each route step by step, outside the timing, and returns its length.
fn walked(map: &Map, moves: Moves, trip: &Trip, answer: Result<&Answer>) -> f64 {
    let points = answer.ok().and_then(Answer::route).expect("every query has a route").points();
    assert_eq!((points[0], points[points.len() - 1]), (trip.start, trip.goal));
    let length = |step: &[Point]| {
        let direction = step[0]
            .direction_to(step[1])
            .filter(|&way| step[0].step(way) == step[1] && map.grid.can_step(step[0], way, moves));
        let (dx, dy) = direction.expect("every step is legal").delta();
        if dx * dy == 0 { 1.0 } else { SQRT_2 }
    };
    points.windows(2).map(length).sum()
}

/// `peer` gives a map's expected costs, and the peer's microseconds a query.
fn compare(title: &str, maps: &[Map], moves: Moves, peer: impl Fn(&Map) -> (Vec<f64>, f64)) {
    heading(title, &["map", "peer µs", "our astar", "jps µs", "jps", "index µs", "index", "method", "build s", "MB"]);
    let mut ratios = Vec::new();
    for map in maps {
        let mut searcher = Searcher::new();
        let query = |trip: &Trip, solver| Query::new(trip.start, trip.goal).moves(moves).solver(solver);
        let (build, index) = index_of(&map.grid, moves);
        let mut expected = Vec::new();
        let [theirs, astar, jps, indexed] = by_turns(|| {
            let (costs, theirs) = peer(map);
            expected = costs;
            let [astar, jps] = [Solver::AStar, Solver::Jps]
                .map(|solver| microseconds(map, &expected, |trip| cost(searcher.find(&map.grid, query(trip, solver)))));
            [
                theirs,
                astar,
                jps,
                microseconds(map, &expected, |trip| cost(index.find(&mut searcher, trip.start, trip.goal))),
            ]
        });
        for (trip, expected) in map.trips.iter().zip(&expected) {
            assert!(
                (walked(map, moves, trip, searcher.find(&map.grid, query(trip, Solver::Jps))) - expected).abs() < 0.01
            );
            assert!(
                (walked(map, moves, trip, index.find(&mut searcher, trip.start, trip.goal)) - expected).abs() < 0.01
            );
        }
        let times = [
            figure(theirs),
            ratio(theirs / astar),
            figure(jps),
            ratio(theirs / jps),
            figure(indexed),
            ratio(theirs / indexed),
        ];
        row(
            map.name,
            &[&times[..], &[index.method().to_string(), figure(build), figure(index.bytes() as f64 / 1e6)]].concat(),
        );
        ratios.push([astar, jps, indexed].map(|ours| theirs / ours));
    }
    let [astar, jps, indexed] =
        [0, 1, 2].map(|column| ratio(geometric_mean(ratios.iter().map(|ratios| ratios[column]))));
    row("mean", &["", &astar, "", &jps, "", &indexed, "", "", ""].map(String::from));
}

pub fn eight_way(Corpus { maps, .. }: &Corpus) {
    compare("8-way routes, beside `pathfinding`'s A*", maps, EIGHT, |map| {
        let tiles = Tiles::new(&map.grid);
        let published = map.trips.iter().map(|trip| trip.length.unwrap_or(f64::NAN)).collect::<Vec<_>>();
        let solve = |trip: &Trip| tiles.astar(trip.start, trip.goal, EIGHT);
        let theirs = microseconds(map, &published, solve);
        (published, theirs)
    });
}

/// Only that crate's A* is run. Its jump point search takes all the memory there is on most of these maps.
pub fn four_way(Corpus { maps, .. }: &Corpus) {
    compare("4-way routes, beside `grid_search_cardinal`'s A*", maps, Moves::Four, |map| {
        let tiles = Tiles::new(&map.grid);
        let mut context = Context::new(tiles.size);
        let mut path = Path::default();
        let mut solve = |trip: &Trip| {
            let found = context.point_to_point_search_path(
                expand::Sequential,
                &tiles,
                coord(trip.start),
                coord(trip.goal),
                &mut path,
            );
            found.map_or(f64::NAN, |()| path.len() as f64)
        };
        let expected: Vec<f64> = map.trips.iter().map(&mut solve).collect();
        let theirs = microseconds(map, &expected, solve);
        (expected, theirs)
    });
}

pub fn threads(Corpus { maps, .. }: &Corpus) {
    heading(
        "A batch of a whole scenario, on two threads",
        &["map", "queries", "jps, 1 thread s", "2 threads", "index, 1 thread s", "2 threads"],
    );
    for map in maps {
        let trips: Vec<(Point, Point)> = map.all_trips.iter().map(|trip| (trip.start, trip.goal)).collect();
        let cells = [BatchMethod::Jps, BatchMethod::Index].map(|method| {
            let batch = Batch::new(map.grid.clone(), EIGHT, method, &trips).expect("there is memory for the batch");
            let [one, two] = [1, 2].map(|threads| {
                let (seconds, costs) = time(|| batch.run(threads, cost).expect("threads can be started"));
                assert!(
                    costs
                        .iter()
                        .zip(&map.all_trips)
                        .all(|(cost, trip)| trip.length.is_some_and(|length| (cost - length).abs() < 0.01))
                );
                seconds
            });
            [figure(one), ratio(one / two)]
        });
        row(map.name, &[&[trips.len().to_string()], cells.as_flattened()].concat());
    }
}
