//! Floors, fences, rivers and slopes, beside a flat A* that keeps the costs of each tile's steps together.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use mazewright::{Direction, Grid, Moves, Point, Random, Searcher, Stagger};

use crate::edits::{EDITS, edit};
use crate::flat::beside_peer;
use crate::maps::{Corpus, EIGHT, random_trips};
use crate::measure::{cost, figure, heading, index_of, once, row};
use crate::peers::{DIAGONAL, STRAIGHT, across};
use crate::worlds::{HEX, colony, slope, world};

#[derive(Clone, Copy, Default)]
struct Node {
    stamp: u32,
    cost: u32,
    parent: u32,
    has_links: bool,
}

/// On hexagons the map is joined from east to west.
struct FlatAStar<const IS_HEX: bool> {
    width: i32,
    floor_height: i32,
    /// What the cheapest step costs, and the cheapest link.
    least: [u32; 2],
    steps: Vec<[u16; 8]>,
    links: HashMap<u32, Vec<(Point, u32)>>,
    nodes: Vec<Node>,
    open: BinaryHeap<Reverse<u64>>,
    stamp: u32,
    route: Vec<u32>,
}

impl<const IS_HEX: bool> FlatAStar<IS_HEX> {
    const UNIT: u32 = if IS_HEX { 1 } else { STRAIGHT };

    fn new(grid: &Grid, moves: Moves) -> Self {
        let index = |at: Point| at.y * grid.width() + at.x;
        let mut steps = vec![[0; 8]; (grid.width() * grid.height()) as usize];
        for at in grid.open_tiles() {
            let cost = |way| grid.step_cost(at, way, moves).map_or(0, |cost| cost.straight() + cost.diagonal());
            steps[index(at) as usize] = Direction::ALL.map(|way| cost(way) as u16);
        }
        let (mut nodes, mut links) = (vec![Node::default(); steps.len()], HashMap::<_, Vec<_>>::new());
        for (from, to, cost) in grid.links() {
            nodes[index(from) as usize].has_links = true;
            links.entry(index(from)).or_default().push((to, cost));
        }
        let cheapest = steps.iter().flatten().filter(|&&cost| cost > 0).min().map_or(1, |&cost| cost.into());
        let least = [cheapest, grid.links().map(|link| link.2).min().unwrap_or(0)];
        let (width, floor_height) = (grid.width() as i32, grid.floor_height() as i32);
        Self { width, floor_height, least, steps, links, nodes, open: BinaryHeap::new(), stamp: 0, route: Vec::new() }
    }

    fn find(&mut self, start: Point, goal: Point) -> f64 {
        let Self { width, floor_height, least, steps, links, nodes, open, stamp, route } = self;
        let (width, floor_height, least) = (*width, *floor_height, *least);
        let (goal_floor, goal_y) = (goal.y as i32 / floor_height, goal.y as i32 % floor_height);
        let estimate = |x: i32, y: i32, floor: i32| {
            let (dx, dy) = (x - goal.x as i32, (y - floor * floor_height).abs_diff(goal_y));
            if IS_HEX {
                let halves = (2 * dx + (y & 1) - (goal_y & 1)).unsigned_abs();
                return least[0] * (dy + halves.min(2 * width as u32 - halves).saturating_sub(dy) / 2);
            }
            least[0] * across::<8>(dx.unsigned_abs(), dy) + least[1] * STRAIGHT * floor.abs_diff(goal_floor)
        };
        let [first, last] = [start, goal].map(|at| at.y * width as u32 + at.x);
        *stamp += 1;
        nodes[first as usize] = Node { stamp: *stamp, cost: 0, ..nodes[first as usize] };
        open.clear();
        let total = estimate(start.x as i32, start.y as i32, start.y as i32 / floor_height);
        open.push(Reverse(u64::from(total) << 32 | u64::from(first)));
        while let Some(Reverse(best)) = open.pop() {
            let (index, node) = (best as u32, nodes[best as u32 as usize]);
            let (x, y) = (index as i32 % width, index as i32 / width);
            let floor = y / floor_height;
            if (best >> 32) as u32 != node.cost + estimate(x, y, floor) {
                continue;
            }
            if index == last {
                route.clear();
                route.extend(std::iter::successors(Some(last), |&at| (at != first).then(|| nodes[at as usize].parent)));
                route.reverse();
                return f64::from(node.cost) / f64::from(Self::UNIT);
            }
            let mut offer = |x: i32, y: i32, floor: i32, cost: u32| {
                let next = &mut nodes[(y * width + x) as usize];
                if next.stamp != *stamp || cost < next.cost {
                    *next = Node { stamp: *stamp, cost, parent: index, ..*next };
                    open.push(Reverse(u64::from(cost + estimate(x, y, floor)) << 32 | (y * width + x) as u64));
                }
            };
            for (way, price) in Direction::ALL.into_iter().zip(steps[index as usize]).filter(|step| step.1 > 0) {
                let (dx, dy) = way.delta();
                if IS_HEX {
                    let x = x + if dy == 0 { dx } else { dx.min(0) + (y & 1) };
                    let x = if x < 0 {
                        width - 1
                    } else if x == width {
                        0
                    } else {
                        x
                    };
                    offer(x, y + dy, 0, node.cost + u32::from(price));
                } else {
                    let length = if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                    offer(x + dx, y + dy, floor, node.cost + u32::from(price) * length);
                }
            }
            if node.has_links {
                for &(to, price) in &links[&index] {
                    offer(to.x as i32, to.y as i32, to.y as i32 / floor_height, node.cost + price * Self::UNIT);
                }
            }
        }
        f64::NAN
    }
}

pub fn routes(_: &Corpus) {
    heading(
        "Floors, fences, rivers and slopes, beside flat A*",
        &["map", "flat A* µs", "no index", "index", "build s", "bytes a tile", "edit: mean ms", "99th percentile"],
    );
    let made = "the sizes are allowed";
    beside_flat::<false>("colony", &colony().expect(made));
    beside_flat::<true>("world 256x160", &world(256, 160).expect(made));
    beside_flat::<true>("world 1024x512", &world(1024, 512).expect(made));
    beside_flat::<false>("slope 1024x1024", &slope(1024).expect(made));
}

fn beside_flat<const IS_HEX: bool>(name: &str, grid: &Grid) {
    const _: () = assert!(matches!(HEX, Moves::Hex(Stagger::OddRows)), "flat A* shifts the odd rows");
    let moves = if IS_HEX { HEX } else { EIGHT };
    let (mut flat, mut searcher) = (FlatAStar::<IS_HEX>::new(grid, moves), Searcher::new());
    let trips: Vec<_> = random_trips(grid).filter(|&(start, goal)| !flat.find(start, goal).is_nan()).take(40).collect();
    let (build, mut index) = index_of(grid, moves);
    let speeds = beside_peer(name, (&index, moves), &trips, |start, goal| flat.find(start, goal));
    let bytes = index.bytes() as f64 / f64::from(grid.width() * grid.height());
    let (mut random, mut milliseconds) = (Random::new(1, 0), Vec::new());
    for _ in 0..EDITS {
        edit(index.grid_mut(), &mut random, &trips);
        milliseconds.push(1e3 * once(|| cost(index.find(&mut searcher, trips[0].0, trips[0].0))).0);
    }
    milliseconds.sort_by(f64::total_cmp);
    let prices = [build, bytes, milliseconds.iter().sum::<f64>() / EDITS as f64, milliseconds[EDITS * 99 / 100]];
    row(name, &[&speeds[..], &prices.map(figure)].concat());
}
