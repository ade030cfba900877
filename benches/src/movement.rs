//! What profiles and tiles to avoid cost, and hexagons.

use hexx::algorithms::{a_star, field_of_movement};
use hexx::{Hex, HexOrientation, OffsetHexMode};
use mazewright::{
    Algorithm, Area, Generator, Grid, Moves, Point, Profile, Query, Random, RangeQuery, Searcher, Stagger, Unit,
};

use crate::maps::{Corpus, EIGHT, joined_trips, random_trips};
use crate::measure::{by_turns, cost, figure, heading, index_of, ratio, row, time};

const HEX: Moves = Moves::Hex(Stagger::OddRows);
const AVOIDED: usize = 50;
const DOOR: u8 = 1;

fn sample_maps(corpus: &Corpus) -> Vec<(String, Grid)> {
    let dungeon = Generator::new(Algorithm::Dungeon, 80, 50).generate().and_then(|level| level.to_grid());
    let mut maps = vec![("dungeon 80x50".into(), dungeon.expect("the size is in range"))];
    let wanted = ["brc202d", "16room_000", "Berlin_0_512"];
    maps.extend(
        corpus.maps.iter().filter(|map| wanted.contains(&map.name)).map(|map| (map.name.into(), map.grid.clone())),
    );
    maps.extend(corpus.terrains().take(1).map(|terrain| (terrain.name, terrain.grid)));
    maps
}

/// The seconds for each query, and the sum of the costs of those that have a route.
fn time_queries<'a>(
    searcher: &mut Searcher,
    grid: &Grid,
    queries: impl Iterator<Item = Query<'a>> + Clone,
) -> (f64, f64) {
    let costs = || queries.clone().map(|query| cost(searcher.find(grid, query))).filter(|cost| !cost.is_nan()).sum();
    let (seconds, total) = time(costs);
    (seconds / queries.count() as f64, total)
}

/// Times the same questions by a rule, and on a grid that has the rule built in.
fn beside_built<'a>(
    [grid, built]: [&Grid; 2],
    queries: impl Iterator<Item = Query<'a>> + Clone,
    with_rule: impl Fn((usize, Query<'a>)) -> Query<'a>,
) -> [String; 2] {
    let mut searcher = Searcher::new();
    let [plain, ruled] = by_turns(|| {
        let (plain, wanted) = time_queries(&mut searcher, built, queries.clone());
        let (ruled, found) = time_queries(&mut searcher, grid, queries.clone().enumerate().map(&with_rule));
        assert!(wanted > 0.0 && (found - wanted).abs() < 1e-6, "the answers differ");
        [plain, ruled]
    });
    [figure(plain * 1e6), format!("{:.2}", ruled / plain)]
}

/// Makes a door of one wall in 50, and returns the map as it is for a unit that goes through them.
fn add_doors(grid: &mut Grid, random: &mut Random) -> Grid {
    let mut with_doors_open = grid.clone();
    for at in Area::new((0, 0), (grid.width() - 1, grid.height() - 1)).points() {
        if !grid.is_open(at) && random.below(50) == 0 {
            grid.set_kind(at, DOOR).and_then(|()| with_doors_open.set_open(at, true)).expect("it is on the map");
        }
    }
    with_doors_open
}

pub fn rules(corpus: &Corpus) {
    heading(
        "A query with a rule, as a multiple of the time on a grid built that way",
        &["map, moves", "built µs", "profile", "built µs", "50 avoided"],
    );
    let profile = Profile::new().through(DOOR, 1);
    for (name, mut grid) in sample_maps(corpus) {
        let mut random = Random::new(2, 0);
        let with_doors_open = add_doors(&mut grid, &mut random);
        let mut monsters: Vec<Point> = grid.open_tiles().collect();
        random.shuffle(&mut monsters);
        monsters.truncate(AVOIDED);
        let mut with_monsters = grid.clone();
        monsters.iter().for_each(|&at| with_monsters.set_open(at, false).expect("it is on the map"));
        // No two questions in a row have the same list, so the work of shutting its tiles counts every time.
        let lists = [monsters.clone(), monsters.iter().rev().copied().collect()];
        let trips = joined_trips(&with_monsters, 100);
        for moves in [EIGHT, Moves::Four] {
            let queries = trips.iter().map(|&(start, goal)| Query::new(start, goal).moves(moves));
            let by_profile =
                beside_built([&grid, &with_doors_open], queries.clone(), |(_, query)| query.profile(&profile));
            let avoiding =
                beside_built([&grid, &with_monsters], queries, |(index, query)| query.avoid(&lists[index % 2]));
            row(&format!("{name}, {moves}"), &[by_profile, avoiding].concat());
        }
    }
}

pub fn large_units(corpus: &Corpus) {
    heading(
        "A 2x2 unit with a profile on an index, as a multiple of a plain unit's time on a grid built that way",
        &["map", "built µs", "the unit"],
    );
    let unit = Unit::new(EIGHT).size(2).profile(Profile::new().through(DOOR, 1));
    for (name, mut grid) in sample_maps(corpus) {
        let built = for_large_unit(&add_doors(&mut grid, &mut Random::new(2, 0)));
        let trips = joined_trips(&built, 300);
        let (plain_index, mut index) = (index_of(&built, EIGHT).1, index_of(&grid, EIGHT).1);
        index.add_unit(&unit).expect("there is memory for its tables");
        let (plain_unit, mut searcher) = (Unit::new(EIGHT), Searcher::new());
        let [plain, large] = by_turns(|| {
            let [(plain, wanted), (large, found)] =
                [(&plain_index, &plain_unit), (&index, &unit)].map(|(map, unit)| {
                    let mut ask =
                        |&(start, goal): &(Point, Point)| cost(searcher.find(map, Query::new(start, goal).unit(unit)));
                    time(|| trips.iter().map(&mut ask).sum::<f64>())
                });
            assert!(wanted > 0.0 && (found - wanted).abs() < 1e-6, "the answers differ");
            [plain, large]
        });
        row(&name, &[figure(plain * 1e6 / trips.len() as f64), format!("{:.2}", large / plain)]);
    }
}

/// Each tile stands for the block of 2x2 that begins there.
fn for_large_unit(grid: &Grid) -> Grid {
    let cost_at = |at: Point| {
        let fits = Area::new(at, (at.x + 1, at.y + 1)).points().all(|tile| grid.is_open(tile));
        grid.cost(at).filter(|_| fits).unwrap_or(0)
    };
    let costs: Vec<_> = Area::new((0, 0), (grid.width() - 1, grid.height() - 1)).points().map(cost_at).collect();
    Grid::from_costs(grid.width(), grid.height(), &costs).expect("there is a cost for each tile")
}

/// A map as `hexx` asks about it: a flat array, which is the fastest way to answer.
struct Hexagons {
    costs: Vec<u8>,
    size: [u32; 2],
}

impl Hexagons {
    fn at(at: Point) -> Hex {
        Hex::from_offset_coordinates([at.x as i32, at.y as i32], OffsetHexMode::Odd, HexOrientation::Pointy)
    }

    fn cost(&self, hex: Hex) -> Option<u32> {
        let [x, y] = hex.to_offset_coordinates(OffsetHexMode::Odd, HexOrientation::Pointy).map(|part| part as u32);
        let cost = (x < self.size[0] && y < self.size[1]).then(|| self.costs[(y * self.size[0] + x) as usize]);
        cost.filter(|&cost| cost > 0).map(u32::from)
    }
}

pub fn hexagons(corpus: &Corpus) {
    heading(
        "Hexagons, beside `hexx`",
        &["map", "route: peer µs", "ours µs", "ratio", "range of 6: peer µs", "ours µs", "ratio", "range of 30"],
    );
    let mut random = Random::new(3, 0);
    let costs: Vec<u8> = (0..32 * 24).map(|_| [0, 1, 1, 1, 1, 2, 2, 3][random.below(8) as usize]).collect();
    let board = ("board 32x24".into(), Grid::from_costs(32, 24, &costs).expect("there is a cost for each tile"));
    for (name, grid) in [board].into_iter().chain(sample_maps(corpus)) {
        let map =
            Hexagons { costs: grid.to_costs().expect("no map here has water"), size: [grid.width(), grid.height()] };
        let routes = time_routes(&grid, &map);
        let [near, far] = [6, 30].map(|points| time_ranges(&grid, &map, points));
        let cells = |[theirs, ours]: [f64; 2]| vec![figure(theirs * 1e6), figure(ours * 1e6), ratio(theirs / ours)];
        row(&name, &[cells(routes), cells(near), vec![ratio(far[0] / far[1])]].concat());
    }
}

fn time_routes(grid: &Grid, map: &Hexagons) -> [f64; 2] {
    let (trips, mut searcher) = (joined_trips(grid, 50), Searcher::new());
    let their_cost = |&(start, goal): &(Point, Point)| {
        let route = a_star(Hexagons::at(start), Hexagons::at(goal), |_, to| map.cost(to)).expect("there is a route");
        route[1..].iter().filter_map(|&hex| map.cost(hex)).sum::<u32>()
    };
    by_turns(|| {
        let (theirs, wanted) = time(|| trips.iter().map(their_cost).sum::<u32>());
        let queries = trips.iter().map(|&(start, goal)| Query::new(start, goal).moves(HEX));
        let (ours, found) = time_queries(&mut searcher, grid, queries);
        assert_eq!(found, f64::from(wanted));
        [theirs / trips.len() as f64, ours]
    })
}

fn time_ranges(grid: &Grid, map: &Hexagons, points: u32) -> [f64; 2] {
    let starts: Vec<Point> = random_trips(grid).take(50).map(|(start, _)| start).collect();
    let mut searcher = Searcher::new();
    // It adds 1 to the cost of every hexagon.
    let their_range = |start| field_of_movement(Hexagons::at(start), points, |hex| Some(map.cost(hex)? - 1));
    let mut our_range = |start| -> Vec<Point> {
        let reach = searcher.reach(grid, RangeQuery::new(start, points.into()).moves(HEX)).expect("the start is open");
        reach.tiles().map(|(at, _)| at).collect()
    };
    for &start in &starts {
        assert_eq!(their_range(start), our_range(start).into_iter().map(Hexagons::at).collect());
    }
    by_turns(|| {
        let (theirs, _) = time(|| starts.iter().map(|&start| their_range(start).len()).sum::<usize>());
        let (ours, _) = time(|| starts.iter().map(|&start| our_range(start).len()).sum::<usize>());
        [theirs, ours].map(|seconds| seconds / starts.len() as f64)
    })
}
