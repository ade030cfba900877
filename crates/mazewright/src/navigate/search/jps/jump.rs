//! The inner loop of jump point search, compiled once for each rule of movement.

use super::goals::Goals;
use super::pruning::{Choice, Choices, choices, natural, rays_of};
use super::{Jps, Node, bucket_shift};
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::{Grid, Stops, window};
use crate::navigate::search::{Effort, Progress};
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// A tile on the way from the node being expanded.
#[derive(Clone, Copy)]
struct Spot {
    at: Point,
    slot: usize,
    cost: u64,
}

/// `RULE` is a [`Moves::index`].
pub(super) struct Jumper<'a, T, const RULE: usize> {
    search: &'a mut Jps,
    open: &'a Bits,
    stops: &'a Stops,
    layout: Layout,
    offsets: [isize; 8],
    choices: &'static Choices,
    goals: &'a T,
    observer: Observer<'a>,
    is_watched: bool,
    /// The node being expanded.
    parent: u32,
}

impl<'a, T: Goals, const RULE: usize> Jumper<'a, T, RULE> {
    pub(super) fn new(search: &'a mut Jps, grid: &'a Grid, goals: &'a T, observer: Observer<'a>) -> Result<Self> {
        let open = grid.land_bits();
        let stops = grid.stops()?;
        let layout = grid.layout();
        Ok(Self {
            choices: choices(search.moves),
            is_watched: observer.listens() || search.footprint.is_kept(),
            search,
            open,
            stops,
            layout,
            offsets: layout.offsets(),
            goals,
            observer,
            parent: 0,
        })
    }

    pub(super) fn run(mut self, effort: &mut Effort) -> Progress {
        while let Some(index) = self.search.queue.pop() {
            let node = self.search.nodes[index as usize];
            let priority = self.search.queue.cursor();
            let from = self.spot_of(node);
            if let Some(best) = self.search.best {
                if priority << bucket_shift(self.moves()) >= best.cost {
                    break;
                }
                if self.total(from) >= best.cost {
                    continue;
                }
            }
            if node.onward.is_empty() {
                continue;
            }
            if !effort.spend() {
                self.search.queue.push(priority, index);
                return Progress::Paused;
            }
            self.note(Event::Expand(node.at));
            let first_new = self.search.nodes.len();
            self.parent = index;
            for direction in node.onward {
                match rays_of(self.moves(), direction) {
                    Some(rays) => self.spine(from, direction, rays),
                    None => self.ray(from, direction, self.stops.plane(direction).bit(from.at)),
                }
            }
            self.queue_from(first_new);
        }
        self.search.best.map_or(Progress::Exhausted, |best| Progress::Found(self.layout.slot(best.at)))
    }

    #[inline(always)]
    fn note(&mut self, event: Event) {
        if T::MAY_BE_WATCHED && self.is_watched {
            self.search.footprint.record(event);
            self.observer.note(|| event);
        }
    }

    #[inline(always)]
    fn moves(&self) -> Moves {
        Moves::ALL[RULE]
    }

    #[inline(always)]
    fn scale(&self) -> Scale {
        Scale::of(self.moves())
    }

    #[inline(always)]
    fn total(&self, spot: Spot) -> u64 {
        spot.cost + self.goals.estimate(self.scale(), spot.at, spot.slot)
    }

    #[inline(always)]
    fn advance(&self, from: Spot, direction: Direction, steps: u32, step_cost: u64) -> Spot {
        Spot {
            at: from.at.advance(direction, steps),
            slot: from.slot.wrapping_add_signed(self.offsets[direction as usize] * steps as isize),
            cost: from.cost + step_cost * u64::from(steps),
        }
    }

    #[inline(always)]
    fn is_open(&self, from: Spot, direction: Direction, steps: u32) -> bool {
        self.open.get(from.slot.wrapping_add_signed(self.offsets[direction as usize] * steps as isize))
    }

    #[inline(always)]
    fn choice(&self, slot: usize, arrival: Direction) -> Choice {
        self.choices[arrival as usize][window(self.open, self.layout.stride(), slot)]
    }

    /// Walks a spine, whose first step is known to be legal, and scans both rays from each of its tiles.
    #[inline(always)]
    fn spine(&mut self, mut spot: Spot, direction: Direction, rays: [Direction; 2]) {
        let planes = [self.stops.plane(rays[0]), self.stops.plane(rays[1])];
        let mut bits = [planes[0].bit(spot.at), planes[1].bit(spot.at)];
        let strides = [planes[0].offset(direction), planes[1].offset(direction)];
        loop {
            let last = spot.at;
            spot = self.advance(spot, direction, 1, self.scale().step(direction));
            self.note(Event::Scan(last, spot.at));
            bits = [bits[0].wrapping_add_signed(strides[0]), bits[1].wrapping_add_signed(strides[1])];
            if self.goals.may_line_up(spot.at) && self.goals.contains(spot.at, spot.slot) {
                return self.arrive(spot, direction);
            }
            let goes_on = if self.moves().cuts_corners() {
                let onward = self.choice(spot.slot, direction).onward;
                if onward.0 & !natural(self.moves(), direction).0 != 0 {
                    return self.arrive(spot, direction);
                }
                onward.has(direction)
            } else {
                self.is_open(spot, direction, 1)
                    & (!self.moves().has_diagonals() || self.is_open(spot, rays[0], 1) & self.is_open(spot, rays[1], 1))
            };
            self.ray(spot, rays[0], bits[0]);
            self.ray(spot, rays[1], bits[1]);
            if !goes_on {
                return;
            }
        }
    }

    /// Scans a ray for its first goal or forced turn. `bit` is where `from` lies in the ray's plane.
    #[inline(always)]
    fn ray(&mut self, from: Spot, direction: Direction, bit: usize) {
        let plane = self.stops.plane(direction);
        let mut run = plane.run(bit);
        debug_assert!(self.is_open(from, direction, run - 1), "a scan passed a wall");
        let (reach, is_turn) = if self.moves().cuts_corners() {
            // A unit that cuts corners turns one tile before a side opens. At `from` itself that is already seen to.
            if run == 1 && self.is_open(from, direction, 1) {
                run += plane.run(bit + 1);
            }
            (run - 1, run > 1)
        } else {
            let is_turn = self.is_open(from, direction, run);
            (run - u32::from(!is_turn), is_turn)
        };
        let goal = if self.goals.may_line_up(from.at) { self.goals.along(from.at, direction, reach) } else { None };
        let steps = goal.unwrap_or(reach);
        if steps > 0 {
            self.note(Event::Scan(from.at, from.at.advance(direction, steps)));
        }
        if is_turn || goal.is_some() {
            let spot = self.advance(from, direction, steps, self.scale().straight);
            if self.known(spot).is_none_or(|known| spot.cost < known.cost) {
                self.arrive(spot, direction);
            }
        }
    }

    /// The node that a tile already has.
    #[inline(always)]
    fn known(&mut self, spot: Spot) -> Option<&mut Node> {
        self.search.nodes.get_mut(self.search.latest[spot.slot] as usize).filter(|known| known.at == spot.at)
    }

    /// Follows any corridor from a tile, and makes its end a node unless that is a dead end or was reached more
    /// cheaply.
    #[inline(never)]
    fn arrive(&mut self, mut spot: Spot, mut arrival: Direction) {
        let onward = loop {
            if self.goals.contains(spot.at, spot.slot) {
                return self.reach_goal(spot, arrival);
            }
            let choice = self.choice(spot.slot, arrival);
            let Some(direction) = choice.corridor else { break choice.onward };
            // A corridor that is one closed loop has no junction to stop at.
            if spot.at == self.search.nodes[0].at {
                return;
            }
            self.note(Event::Scan(spot.at, spot.at.step(direction)));
            spot = self.advance(spot, direction, 1, self.scale().straight);
            arrival = direction;
        };
        if onward.is_empty() {
            return;
        }
        let index = self.search.nodes.len() as u32;
        if let Some(known) = self.known(spot) {
            if known.cost <= spot.cost {
                return;
            }
            known.onward = Default::default();
        }
        self.search.latest[spot.slot] = index;
        self.search.nodes.push(Node { cost: spot.cost, at: spot.at, parent: self.parent, arrival, onward });
    }

    /// Queues the nodes that an expansion made. Estimating them together lets their cache misses overlap.
    #[inline(always)]
    fn queue_from(&mut self, first: usize) {
        for index in first..self.search.nodes.len() {
            let spot = self.spot_of(self.search.nodes[index]);
            let total = self.total(spot);
            self.search.queue.push(total >> bucket_shift(self.moves()), index as u32);
            self.announce(spot, total);
        }
    }

    #[inline(always)]
    fn spot_of(&self, node: Node) -> Spot {
        Spot { at: node.at, slot: self.layout.slot(node.at), cost: node.cost }
    }

    #[cold]
    fn reach_goal(&mut self, spot: Spot, arrival: Direction) {
        if self.search.best.is_none_or(|best| spot.cost < best.cost) {
            let onward = Default::default();
            self.search.best = Some(Node { cost: spot.cost, at: spot.at, parent: self.parent, arrival, onward });
            self.announce(spot, spot.cost);
        }
    }

    #[inline(always)]
    fn announce(&mut self, spot: Spot, total: u64) {
        let scale = self.scale();
        let observer = if T::MAY_BE_WATCHED { self.observer } else { Observer::SILENT };
        observer.note(|| Event::Discover {
            at: spot.at,
            from: Some(self.search.nodes[self.parent as usize].at),
            cost: Some(scale.cost(spot.cost).times(self.search.tile_cost)),
            estimate: Some(scale.cost(total - spot.cost).times(self.search.tile_cost)),
        });
    }
}
