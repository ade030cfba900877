//! What edits cost, and questions that have no plain answer.

use std::hint::black_box;

use mazewright::{Field, Grid, Moves, Point, Query, Random, Route, Searcher, Status};

use crate::maps::{Corpus, EIGHT};
use crate::measure::{by_turns, cost, figure, heading, index_of, once, row, time};
use crate::terrain::microseconds;

pub const EDITS: usize = 2000;

/// Makes a patch of up to 4x4 tiles a wall, or floor of a random cost, and leaves the tiles in `spared` alone.
pub fn edit(grid: &mut Grid, random: &mut Random, spared: &[(Point, Point)]) {
    let corner = Point::new(random.below(grid.width() - 4), random.below(grid.height() - 4));
    let (width, height) = (1 + random.below(4), 1 + random.below(4));
    let cost = if random.coin() { 0 } else { 1 + random.below(9) as u8 };
    for at in (0..height).flat_map(|y| (0..width).map(move |x| Point::new(corner.x + x, corner.y + y))) {
        if spared.iter().all(|&(start, goal)| at != start && at != goal) {
            grid.set_open(at, cost > 0).and(grid.set_cost(at, cost.max(1))).expect("the tile is on the map");
        }
    }
}

pub fn repairs(corpus: &Corpus) {
    heading(
        "2,000 edits of up to 4x4 tiles, each followed by the index's repair",
        &["map, moves", "mean ms", "99th percentile", "worst", "query µs before", "after", "change"],
    );
    for (map, moves) in corpus.terrains().flat_map(|map| [(map.clone(), EIGHT), (map, Moves::Four)]) {
        let ((_, mut index), mut searcher, mut random) =
            (index_of(&map.grid, moves), Searcher::new(), Random::new(1, 0));
        let unedited = index_of(&map.grid, moves).1;
        let mut milliseconds = Vec::new();
        for _ in 0..EDITS {
            edit(index.grid_mut(), &mut random, &map.trips);
            // A query from a tile to itself does the repair, and little else.
            milliseconds.push(1e3 * once(|| cost(index.find(&mut searcher, map.trips[0].0, map.trips[0].0))).0);
        }
        milliseconds.sort_by(f64::total_cmp);
        let [before, after] = by_turns(|| {
            [&unedited, &index]
                .map(|index| microseconds(&map.trips, |start, goal| cost(index.find(&mut searcher, start, goal))).0)
        });
        for &(start, goal) in &map.trips {
            let searched = cost(searcher.find(index.grid(), Query::new(start, goal).moves(moves)));
            assert!(searched.total_cmp(&cost(index.find(&mut searcher, start, goal))).is_eq());
        }
        let mean = milliseconds.iter().sum::<f64>() / EDITS as f64;
        let times = [mean, milliseconds[EDITS * 99 / 100], milliseconds[EDITS - 1], before, after].map(figure);
        row(
            &format!("{}, {moves}", map.name),
            &[&times[..], &[format!("{:+.0}%", 100.0 * (after / before - 1.0))]].concat(),
        );
    }
}

pub fn clicks(corpus: &Corpus) {
    let Some(map) = corpus.terrains().nth(1) else { return };
    heading(&format!("Questions between edits on {}, 8-way, with no index", map.name), &["question", "µs"]);
    let print = |name: &str, seconds: f64| row(name, &[figure(seconds * 1e6)]);
    let (mut grid, mut searcher) = (map.grid, Searcher::new());

    // A building of 9x9 tiles in a clearing, with a closed room in its middle.
    let (start, door, room) = (Point::new(500, 500), Point::new(510, 500), Point::new(514, 500));
    for at in (490..=510).flat_map(|y| (495..=525).map(move |x| Point::new(x, y))) {
        let is_building = at.x.abs_diff(room.x) <= 4 && at.y.abs_diff(room.y) <= 4;
        grid.set_open(at, !is_building || at == room).expect("the tile is on the map");
    }
    let mut field = Field::new(Moves::Four);
    let floods = time(|| [start, Point::new(501, 500)].map(|source| field.toward(&grid, &[source]).is_ok())).0;
    print("the fastest flood of the map: a 4-way field", floods / 2.0);
    let mut ask = |name: &str, query: Query<'_>, status: Status, is_edited: bool| {
        let (seconds, ()) = time(|| {
            for is_open in [false, true].repeat(50) {
                grid.set_open((495, 490), is_open || !is_edited).expect("the tile is on the map");
                assert_eq!(searcher.find(&grid, query.moves(EIGHT)).map(|answer| answer.status()), Ok(status));
            }
        });
        print(name, seconds / 100.0);
    };
    ask("an unreachable goal", Query::new(start, room), Status::Unreachable, false);
    ask("the same, just after an edit", Query::new(start, room), Status::Unreachable, true);
    ask("a walk of nine tiles", Query::new(start, (509, 500)), Status::Found, false);
    ask("`nearest` to the wall beyond it", Query::new(start, door).nearest(true), Status::Partial, false);
    ask(
        "the walk for a unit of 3x3, just after an edit",
        Query::new(start, (507, 500)).unit_size(3),
        Status::Found,
        true,
    );

    let index = index_of(&grid, EIGHT).1;
    let trips = crate::maps::joined_trips(&grid, 2000);
    let found = trips.iter().filter_map(|&(start, goal)| index.find(&mut searcher, start, goal).ok()?.route().cloned());
    let mut routes: Vec<Route> = found.collect();
    let (mut grid, mut random) = (index.grid().clone(), Random::new(1, 0));
    let mut seconds = 0.0;
    for _ in 0..100 {
        edit(&mut grid, &mut random, &[]);
        seconds += once(|| black_box(routes.iter().filter(|route| route.holds(&grid, 0)).count())).0;
        // A unit whose route is broken asks for another.
        for route in routes.iter_mut().filter(|route| !route.holds(&grid, 0)) {
            let again = Query::new(route.points()[0], route.points()[route.steps()]).moves(EIGHT).nearest(true);
            if let Some(new) = searcher.find(&grid, again).ok().and_then(|answer| answer.route()) {
                route.clone_from(new);
            }
        }
    }
    print("whether 2,000 routes hold, just after an edit", seconds / 100.0);
}
