//! The shortest walk at any angle, for units that move freely between tiles.
//!
//! It is Lazy Theta* (Nash, Koenig and Tovey, 2010): A* in which a tile takes its neighbour's parent for its own if it can
//! see it. The turns that this leaves are then moved about for as long as that shortens the walk.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::free_ground::{FreeGround, length};
use super::route::Route;
use crate::base::area::Area;
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;

/// On terrain, and where a search of all that could help would be long, the walk keeps within so many tiles of the route.
const BAND: u32 = 12;
/// Such a search may expand so many tiles, and so many more for each step of the route.
const MOST_TILES: (usize, usize) = (1 << 18, 64);
/// A tile looks back past so many turns, if each is within so many tiles of it.
const EARLIER_TURNS: u32 = 3;
const NEAR_TURN: u32 = 4;
/// A turn is tried at each tile within so many of it.
const NUDGE: i32 = 2;
/// So many turns in a row may become one.
const MOST_MERGED: usize = 4;
/// Costs that differ by less are equal.
const ROUNDING: f64 = 1e-7;

impl Route {
    /// The turns of a shortest walk between the route's ends, joined by straight lines at any angle. It may pass on the
    /// other side of an obstacle, and it never costs more than the route.
    ///
    /// A line, from centre to centre, touches no wall, not even at a corner, and crosses no fence. It counts as costing
    /// what its dearest tile does all the way, so it never wades through a swamp to save a few steps. One-way tiles, tiles
    /// whose steps have their own costs, and those that the query avoided count as walls. Jumps stay as they are.
    ///
    /// This takes a search of its own. On the Moving AI maps the walk is on average within 0.5% of the shortest that there is.
    ///
    /// The result is in the grid's tiles, also for a route through square cells. A route on hexagons, or through cells
    /// of another shape, keeps its waypoints.
    #[doc(alias("any-angle", "Theta*", "string pulling"))]
    pub fn smoothed(&self, grid: &Grid) -> Vec<Point> {
        if self.cells.is_some() {
            return self.to_tiles().map_or_else(|_| self.waypoints(), |route| route.smoothed(grid));
        }
        if self.moves.stagger().is_some() || !self.points.iter().all(|&at| grid.layout().contains(at)) {
            return self.waypoints();
        }
        let is_step = |from: &Point, to: &Point| {
            Area::at(*from).moves_from(*to) == 1
                && !grid.has_link(*from, *to)
                && grid.floor_of(*from).1 == grid.floor_of(*to).1
        };
        self.points.chunk_by(is_step).flat_map(|stretch| self.smooth_stretch(grid, stretch)).collect()
    }

    fn smooth_stretch(&self, grid: &Grid, stretch: &[Point]) -> Vec<Point> {
        let (start, goal) = (stretch[0], stretch[stretch.len() - 1]);
        if start == goal {
            return vec![start];
        }
        let price = |step: &[Point]| {
            let heading = step[0].direction_to(step[1]).unwrap_or(Direction::North);
            grid.price_of_step_for(step[0], heading, step[1], &self.unit).max(1)
        };
        let steps: HashMap<Point, (Point, u16)> =
            stretch.windows(2).map(|step| (step[0], (step[1], price(step)))).collect();
        let (cheapest, dearest) =
            steps.values().fold((u16::MAX, 1), |(least, most), step| (least.min(step.1), most.max(step.1)));
        let round_route = stretch.iter().fold(Area::at(start), |area, &at| area.with(at));
        // Any shorter walk lies in an ellipse round the ends.
        let whole: f64 = stretch.windows(2).map(|step| length(step[0], step[1])).sum();
        let bulge = ((whole * whole - length(start, goal).powi(2)).max(0.0).sqrt() / 2.0) as u32 + 2;
        let ellipse = grown(Area::new(start, goal), bulge, grid).with(round_route.low).with(round_route.high);
        let mut ground =
            FreeGround::new(grid, self, if cheapest == dearest { ellipse } else { grown(round_route, BAND, grid) });
        if ground.price_of_line(start, goal, cheapest).is_some() {
            return vec![start, goal];
        }
        let errand = Errand { start, goal, steps: &steps, cheapest: cheapest.into() };
        let anywhere =
            (cheapest == dearest).then(|| errand.search(&mut ground, MOST_TILES.0 + MOST_TILES.1 * stretch.len()));
        let turns = anywhere.flatten().or_else(|| {
            ground.keep_near(stretch, BAND);
            errand.search(&mut ground, usize::MAX)
        });
        errand.tighten(&mut ground, turns.expect("the route's own steps lead there"))
    }
}

/// An area with a margin, as far as its floor goes.
fn grown(area: Area, margin: u32, grid: &Grid) -> Area {
    let top = grid.floor_of(area.low).1 * grid.floor_height();
    let low = Point::new(area.low.x.saturating_sub(margin), area.low.y.saturating_sub(margin).max(top));
    let (right, bottom) = (area.high.x.saturating_add(margin), area.high.y.saturating_add(margin));
    Area { low, high: Point::new(right.min(grid.width() - 1), bottom.min(top + grid.floor_height() - 1)) }
}

struct Errand<'a> {
    start: Point,
    goal: Point,
    /// The route's own step from each of its tiles, and its price. Some are no clear lines, as at a cut corner.
    steps: &'a HashMap<Point, (Point, u16)>,
    cheapest: f64,
}

#[derive(Clone, Copy)]
struct Node {
    at: Point,
    cost: f64,
    parent: u32,
    /// Of the line from the parent.
    price: u16,
    /// Whether that line is known to be clear.
    is_checked: bool,
    is_done: bool,
}

#[derive(Default)]
struct Search {
    /// For each tile of the ground, its node's number plus one.
    numbers: Vec<u32>,
    nodes: Vec<Node>,
    queue: BinaryHeap<(Reverse<u64>, u32)>,
}

impl Errand<'_> {
    /// The price of a line between two turns, which may be a step of the route.
    fn price(&self, ground: &mut FreeGround<'_>, from: Point, to: Point) -> Option<u16> {
        let own = || self.steps.get(&from).filter(|step| step.0 == to).map(|step| step.1);
        let line = ground.price_of_line(from, to, u16::MAX);
        if line.is_some_and(|price| f64::from(price) <= self.cheapest) || Area::at(from).moves_from(to) > 1 {
            return line;
        }
        line.into_iter().chain(own()).min()
    }

    /// `None` if it takes more than so many tiles.
    fn search(&self, ground: &mut FreeGround<'_>, most_tiles: usize) -> Option<Vec<Point>> {
        let mut search = Search { numbers: vec![0; ground.tiles()], ..Search::default() };
        let first = Node { at: self.start, cost: 0.0, parent: 0, price: 0, is_checked: true, is_done: false };
        self.offer(&mut search, ground, first);
        while let Some((Reverse(total), number)) = search.queue.pop().filter(|_| search.nodes.len() <= most_tiles) {
            let node = search.nodes[number as usize];
            if node.is_done || total != self.total(node) {
                continue;
            }
            if !node.is_checked
                && ground.price_of_line(search.nodes[node.parent as usize].at, node.at, node.price).is_none()
            {
                self.take_best_neighbour(&mut search, ground, number);
                continue;
            }
            let node = Node { is_done: true, ..self.shortcut(&search, ground, node) };
            search.nodes[number as usize] = node;
            if node.at == self.goal {
                let numbers = std::iter::successors(Some(number), |&number| {
                    (number > 0).then(|| search.nodes[number as usize].parent)
                });
                let mut turns: Vec<Point> = numbers.map(|number| search.nodes[number as usize].at).collect();
                turns.reverse();
                return Some(turns);
            }
            let parent = search.nodes[node.parent as usize];
            for at in Direction::ALL.map(|side| node.at.step(side)) {
                if ground.place(at).is_none_or(|place| search.node(place).is_some_and(|node| node.is_done)) {
                    continue;
                }
                let Some(price) = self.price(ground, node.at, at) else { continue };
                let by_step = node.cost + f64::from(price) * length(node.at, at);
                let by_line = parent.cost + f64::from(price.max(node.price)) * length(parent.at, at);
                let offer = match number > 0 && by_line <= by_step + ROUNDING {
                    true => Node {
                        at,
                        cost: by_line,
                        price: price.max(node.price),
                        is_checked: false,
                        is_done: false,
                        ..node
                    },
                    false => Node { at, cost: by_step, parent: number, price, is_checked: true, is_done: false },
                };
                self.offer(&mut search, ground, offer);
            }
        }
        None
    }

    /// Costs are never below 0, so their bits are in their order.
    fn total(&self, node: Node) -> u64 {
        (node.cost + self.cheapest * length(node.at, self.goal)).to_bits()
    }

    fn offer(&self, search: &mut Search, ground: &FreeGround<'_>, offer: Node) {
        let Some(place) = ground.place(offer.at) else { return };
        match search.node(place) {
            Some(known) if known.cost <= offer.cost + ROUNDING => return,
            Some(_) => search.nodes[search.numbers[place] as usize - 1] = offer,
            None => {
                search.nodes.push(offer);
                search.numbers[place] = search.nodes.len() as u32;
            }
        }
        search.queue.push((Reverse(self.total(offer)), search.numbers[place] - 1));
    }

    /// Among small obstacles, a tile often sees an earlier turn that none of its neighbours can.
    fn shortcut(&self, search: &Search, ground: &mut FreeGround<'_>, mut node: Node) -> Node {
        let mut turn = search.nodes[node.parent as usize];
        for _ in 0..EARLIER_TURNS {
            if Area::at(turn.at).moves_from(node.at) > NEAR_TURN {
                break;
            }
            let (parent, earlier) = (turn.parent, search.nodes[turn.parent as usize]);
            if let Some(price) = ground.price_of_line(earlier.at, node.at, node.price.max(turn.price)) {
                let cost = earlier.cost + f64::from(price) * length(earlier.at, node.at);
                node = if cost < node.cost + ROUNDING { Node { cost, parent, price, ..node } } else { node };
            }
            turn = earlier;
        }
        node
    }

    /// For a tile that cannot see the parent that it had hoped for.
    fn take_best_neighbour(&self, search: &mut Search, ground: &mut FreeGround<'_>, number: u32) {
        let at = search.nodes[number as usize].at;
        search.nodes[number as usize].cost = f64::INFINITY;
        for from in Direction::ALL.map(|side| at.step(side)) {
            let Some((place, node)) = ground.place(from).and_then(|place| Some((place, search.node(place)?))) else {
                continue;
            };
            if let Some(price) = node.is_done.then(|| self.price(ground, from, at)).flatten() {
                let (cost, parent) = (node.cost + f64::from(price) * length(from, at), search.numbers[place] - 1);
                self.offer(search, ground, Node { at, cost, parent, price, is_checked: true, is_done: false });
            }
        }
    }

    fn cost(&self, ground: &mut FreeGround<'_>, turns: &[Point]) -> f64 {
        let line = |line: &[Point]| Some(f64::from(self.price(ground, line[0], line[1])?) * length(line[0], line[1]));
        turns.windows(2).map(line).sum::<Option<f64>>().unwrap_or(f64::INFINITY)
    }

    /// Leaves out, moves, merges and doubles turns for as long as that helps.
    fn tighten(&self, ground: &mut FreeGround<'_>, mut turns: Vec<Point>) -> Vec<Point> {
        let near = |at: Point| (-NUDGE..=NUDGE).flat_map(move |dy| (-NUDGE..=NUDGE).map(move |dx| at.shifted(dx, dy)));
        let (mut done, mut rest) = (vec![turns[0]], turns.split_off(1));
        rest.reverse();
        while rest.len() > 1 {
            // What is saved, how many turns go, and those that come in their place.
            let mut best: (f64, usize, Vec<Point>) = (0.0, 0, Vec::new());
            for count in 1..rest.len().min(MOST_MERGED + 1) {
                let old: Vec<Point> =
                    done.last().into_iter().chain(rest.iter().rev().take(count + 1)).copied().collect();
                let (before, turn, after, whole) = (old[0], old[1], old[count + 1], self.cost(ground, &old));
                let mut offer = |trial: &[Point]| {
                    // Fewer turns win a tie.
                    let bonus = if trial.len() < old.len() { ROUNDING } else { -1e4 * ROUNDING };
                    let bound: f64 = trial.windows(2).map(|line| self.cheapest * length(line[0], line[1])).sum();
                    let is_sound =
                        || trial.windows(2).all(|line| line[0] != line[1] && ground.place(line[1]).is_some());
                    if whole - bound + bonus > best.0 && is_sound() {
                        let saving = whole - self.cost(ground, trial) + bonus;
                        if saving > best.0 {
                            best = (saving, count, trial[1..trial.len() - 1].to_vec());
                        }
                    }
                };
                offer(&[before, after]);
                old[1..=count].iter().flat_map(|&turn| near(turn)).for_each(|at| offer(&[before, at, after]));
                for at in near(turn).filter(|_| count == 1) {
                    offer(&[before, at, turn, after]);
                    offer(&[before, turn, at, after]);
                }
            }
            let (_, count, new) = best;
            if count == 0 {
                done.extend(rest.pop());
                continue;
            }
            rest.truncate(rest.len() - count);
            rest.extend(new.iter().rev());
            // The turn before may now have a better place too.
            rest.extend(if done.len() > 1 { done.pop() } else { None });
        }
        done.extend(rest);
        done.dedup();
        // A straight line stays whole where the ground changes under it.
        let is_turn = |place: usize| {
            let [from, at, to] =
                [place - 1, place, place + 1].map(|place| [done[place].x, done[place].y].map(i64::from));
            let (inward, outward) = ([at[0] - from[0], at[1] - from[1]], [to[0] - at[0], to[1] - at[1]]);
            inward[0] * outward[1] != inward[1] * outward[0] || inward[0] * outward[0] + inward[1] * outward[1] < 0
        };
        (0..done.len())
            .filter(|&place| place == 0 || place + 1 == done.len() || is_turn(place))
            .map(|place| done[place])
            .collect()
    }
}

impl Search {
    #[inline]
    fn node(&self, place: usize) -> Option<Node> {
        Some(self.nodes[(self.numbers[place] as usize).checked_sub(1)?])
    }
}
