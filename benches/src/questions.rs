//! Questions about the map, and routes at any angle.

use mazewright::{Area, Field, Grid, Moves, Point, Query, Random, Searcher, Unit};

use crate::maps::{Corpus, EIGHT, joined_trips};
use crate::measure::{figure, heading, once, row, time};

const SIDE: u32 = 256;
const HOVERS: usize = 4000;

pub fn questions(corpus: &Corpus) {
    heading(
        "Questions about a 256x256 map, in floods of it",
        &["map, moves", "flood ms", "`connected` ns", "`would_block`, 1x1", "2x2", "that block", "`chokepoints`"],
    );
    let mut random = Random::new(2, 0);
    let terrain = corpus.terrains().next().expect("the corpus has maps with terrain").grid;
    let costs: Vec<u16> =
        Area::new((0, 0), (SIDE - 1, SIDE - 1)).points().map(|at| terrain.cost(at).unwrap_or(0)).collect();
    let is_winding = |at: Point| at.x % 3 < 2 || at.y.abs_diff(at.x / 3 % 2 * (SIDE - 1)) < 2;
    let maps = [
        ("terrain", Grid::from_costs(SIDE, SIDE, &costs)),
        ("a quarter towers", Grid::from_fn(SIDE, SIDE, |_| random.below(4) > 0)),
        ("one winding lane", Grid::from_fn(SIDE, SIDE, is_winding)),
    ];
    for (name, grid) in maps {
        let grid = grid.expect("it is small");
        for moves in [Moves::Four, EIGHT] {
            row(&format!("{name}, {moves}"), &ask(&grid, moves));
        }
    }
}

fn ask(grid: &Grid, moves: Moves) -> Vec<String> {
    let trips = joined_trips(grid, 100);
    let &(start, goal) = trips.iter().max_by_key(|(start, goal)| start.x.abs_diff(goal.x)).expect("there are some");
    let (mut field, mut ends) = (Field::new(moves), [start, goal].into_iter().cycle());
    let (flood, _) = time(|| field.toward(grid, ends.next().as_slice()).expect("it is open").cost(start));
    let mut searcher = Searcher::new();
    let mut is_joined =
        |&&(start, goal): &&(Point, Point)| searcher.connected(grid, Query::new(start, goal).moves(moves)) == Ok(true);
    let (connected, count) = time(|| trips.iter().filter(&mut is_joined).count());
    assert_eq!(count, trips.len());
    // Each run begins with nothing known, as it does after an edit.
    let hover = |side: u32| {
        time(|| {
            let (mut searcher, mut random) = (Searcher::new(), Random::new(1, 0));
            let mut blocks = |_: &usize| {
                let corner = Point::new(random.below(SIDE - 1), random.below(SIDE - 1));
                let tower: Vec<Point> =
                    Area::new(corner, (corner.x + side - 1, corner.y + side - 1)).points().collect();
                searcher.would_block(grid, &tower, Query::new(start, goal).moves(moves)).expect("it is on the map")
            };
            (0..HOVERS).filter(&mut blocks).count()
        })
    };
    let ((small, _), (large, blocking)) = (hover(1), hover(2));
    let (chokepoints, _) = time(|| searcher.chokepoints(grid, &Unit::new(moves)));
    let in_floods = |seconds: f64| format!("{:.4}", seconds / HOVERS as f64 / flood);
    let share = format!("{:.1}%", 100.0 * blocking as f64 / HOVERS as f64);
    vec![
        figure(1e3 * flood),
        figure(1e9 * connected / count as f64),
        in_floods(small),
        in_floods(large),
        share,
        figure(chokepoints / flood),
    ]
}

pub fn any_angle(corpus: &Corpus) {
    heading("Routes at any angle", &["map", "ms to smooth", "worst", "shorter than the 8-way route by"]);
    let plain = corpus
        .maps
        .iter()
        .map(|map| (map.name.into(), map.grid.clone(), map.trips.iter().map(|trip| (trip.start, trip.goal)).collect()));
    let terrains = corpus.terrains().take(2).map(|map| (map.name, map.grid, map.trips));
    for (name, grid, trips) in plain.chain(terrains) {
        let (mut searcher, mut times, mut lengths) = (Searcher::new(), Vec::new(), [0.0; 2]);
        let trips: Vec<(Point, Point)> = trips;
        for &(start, goal) in trips.iter().step_by(trips.len().div_ceil(50)) {
            let answer = searcher.find(&grid, Query::new(start, goal).moves(EIGHT)).expect("the ends are open");
            let route = answer.route().expect("they are joined");
            let (seconds, turns) = once(|| route.smoothed(&grid));
            times.push(1e3 * seconds);
            lengths = [lengths[0] + length(route.points()), lengths[1] + length(&turns)];
        }
        let (mean, worst) = (times.iter().sum::<f64>() / times.len() as f64, times.iter().copied().fold(0.0, f64::max));
        row(&name, &[figure(mean), figure(worst), format!("{:.1}%", 100.0 - 100.0 * lengths[1] / lengths[0])]);
    }
}

fn length(turns: &[Point]) -> f64 {
    turns
        .windows(2)
        .map(|line| f64::from(line[0].x.abs_diff(line[1].x)).hypot(line[0].y.abs_diff(line[1].y).into()))
        .sum()
}
