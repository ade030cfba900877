//! Flat A*: what a good programmer writes for one game. It keeps arrays with stamps, a binary heap and integer costs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mazewright::{Algorithm, Grid, Index, Moves, Point, Query, Searcher};

use crate::growth::{generated, sparse_noise};
use crate::maps::{Corpus, EIGHT, Terrain};
use crate::measure::{by_turns, cost, figure, heading, index_of, ratio, row};
use crate::peers::{DIAGONAL, STEPS, STRAIGHT, Tiles, across};
use crate::terrain::microseconds;

const TILE_BITS: u32 = 21;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The number of the search that last reached it.
    stamp: u32,
    cost: u32,
    parent: u32,
}

/// 4-way, or 8-way without cutting corners.
struct FlatAStar {
    tiles: Tiles,
    nodes: Vec<Node>,
    /// A total, the steps that seem to be left, and a tile. One comparison orders two entries, and of two that tie it takes
    /// the one nearer the goal.
    open: BinaryHeap<Reverse<u64>>,
    stamp: u32,
    route: Vec<Point>,
}

impl FlatAStar {
    fn new(grid: &Grid) -> Self {
        let tiles = Tiles::new(grid);
        assert!(tiles.costs.len() < 1 << TILE_BITS);
        let nodes = vec![Node::default(); tiles.costs.len()];
        Self { tiles, nodes, open: BinaryHeap::new(), stamp: 0, route: Vec::new() }
    }

    /// The cost of the route, whose tiles it keeps.
    fn find<const WAYS: usize>(&mut self, start: Point, goal: Point) -> f64 {
        let Self { tiles, nodes, open, stamp, route } = self;
        let [first, last] = [start, goal].map(|at| tiles.index(at.x as i32, at.y as i32));
        let position = |index: usize| (index as i32 % tiles.stride - 1, index as i32 / tiles.stride - 1);
        let estimate = |x: i32, y: i32| across::<WAYS>(x.abs_diff(goal.x as i32), y.abs_diff(goal.y as i32));
        let entry = |cost: u32, rest: u32, index: usize| {
            Reverse(
                u64::from(cost + rest) << 32
                    | u64::from((rest / STRAIGHT).min(u32::MAX >> TILE_BITS)) << TILE_BITS
                    | index as u64,
            )
        };
        *stamp += 1;
        nodes[first] = Node { stamp: *stamp, cost: 0, parent: first as u32 };
        open.clear();
        open.push(entry(0, estimate(start.x as i32, start.y as i32), first));
        while let Some(Reverse(best)) = open.pop() {
            let index = best as usize % (1 << TILE_BITS);
            let ((x, y), cost) = (position(index), nodes[index].cost);
            if (best >> 32) as u32 != cost + estimate(x, y) {
                continue;
            }
            if index == last {
                let back = std::iter::successors(Some(last), |&at| (at != first).then_some(nodes[at].parent as usize));
                route.clear();
                route.extend(back.map(position).map(|(x, y)| Point::new(x as u32, y as u32)));
                route.reverse();
                return f64::from(cost) / f64::from(STRAIGHT);
            }
            for (dx, dy) in STEPS[..WAYS].iter().map(|&(dx, dy)| (i32::from(dx), i32::from(dy))) {
                let (price, is_straight) = (tiles.cost(x + dx, y + dy), dx == 0 || dy == 0);
                if price == 0 || !is_straight && (tiles.cost(x + dx, y) == 0 || tiles.cost(x, y + dy) == 0) {
                    continue;
                }
                let next = tiles.index(x + dx, y + dy);
                let cost = cost + u32::from(price) * if is_straight { STRAIGHT } else { DIAGONAL };
                if nodes[next].stamp != *stamp || cost < nodes[next].cost {
                    nodes[next] = Node { stamp: *stamp, cost, parent: index as u32 };
                    open.push(entry(cost, estimate(x + dx, y + dy), next));
                }
            }
        }
        f64::NAN
    }
}

pub fn routes(corpus: &Corpus) {
    heading("Routes, beside flat A*", &["map, moves", "flat A* µs", "no index", "index"]);
    let plain = corpus.maps.iter().map(|map| Terrain {
        name: map.name.to_owned(),
        grid: map.grid.clone(),
        trips: map.trips.iter().map(|trip| (trip.start, trip.goal)).collect(),
    });
    let made = [sparse_noise(), generated(Algorithm::Dungeon, 1296), generated(Algorithm::Caves, 1296)];
    for map in corpus.terrains().take(2).chain(plain).chain(made) {
        let mut flat = FlatAStar::new(&map.grid);
        for moves in [EIGHT, Moves::Four] {
            let (_, index) = index_of(&map.grid, moves);
            let find = if moves == Moves::Four { FlatAStar::find::<4> } else { FlatAStar::find::<8> };
            let speeds =
                beside_peer(&map.name, (&index, moves), &map.trips, |start, goal| find(&mut flat, start, goal));
            row(&format!("{}, {moves}", map.name), &speeds);
        }
    }
}

/// A peer's microseconds for a route, and how many times faster we are without the index and with it.
pub fn beside_peer(
    name: &str,
    (index, moves): (&Index, Moves),
    trips: &[(Point, Point)],
    mut peer: impl FnMut(Point, Point) -> f64,
) -> [String; 3] {
    let (mut searcher, query) = (Searcher::new(), |start, goal| Query::new(start, goal).moves(moves));
    let [theirs, searched, indexed] = by_turns(|| {
        let (theirs, expected) = microseconds(trips, &mut peer);
        let (searched, costs) =
            microseconds(trips, |start, goal| cost(searcher.find(index.grid(), query(start, goal))));
        let (indexed, by_index) = microseconds(trips, |start, goal| cost(searcher.find(index, query(start, goal))));
        let is_same = |(cost, expected): (&f64, &f64)| (cost - expected).abs() < 1e-4;
        assert!(costs.iter().zip(&expected).all(is_same) && by_index == costs, "{name}");
        [theirs, searched, indexed]
    });
    [figure(theirs), ratio(theirs / searched), ratio(theirs / indexed)]
}
