//! Jump point search, for maps on which every tile costs the same.
//!
//! Harabor and Grastien, "Online Graph Pruning for Pathfinding on Grid Maps" (AAAI 2011) and "Improving Jump Point
//! Search" (ICAPS 2014). Invariant: among the cheapest routes there is one that always takes its *spine* steps before
//! its *ray* steps, except where a wall forces otherwise. With 8 moves a spine is a diagonal and its rays are its two
//! parts; with 4 moves a spine is vertical and its rays are horizontal. Only the tiles where a wall forces a turn are
//! queued.
//!
//! The queue sorts only to a fraction of a step. The answer is exact all the same, because a tile is queued again
//! whenever a cheaper way to it turns up, and the search ends only when nothing queued could beat the best route.
//!
//! Frozen: which of several cheapest 4-way routes comes out. The game sets its monsters along that route, and a seed
//! gives the same level for ever. So the order of the scans, of the queue and of its ties must stay as it is.

mod corridor;
mod footprint;
mod goals;
mod jump;
mod pruning;

pub(crate) use pruning::{bend, rays_of};

use self::footprint::Footprint;
use self::goals::{Goals, Several, Straight};
use self::jump::Jumper;
use super::route::push_leg;
use super::targets::Targets;
use super::{Effort, Progress};
use crate::base::cost::{Cost, Scale};
use crate::base::error::Result;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Directions, Point};
use crate::base::moves::{Corners, Moves};
use crate::map::grid::Grid;
use crate::store::buckets::Buckets;
use crate::store::limits::grow;

/// A tile that has been queued, and how it was reached.
#[derive(Clone, Copy)]
struct Node {
    cost: u64,
    at: Point,
    parent: u32,
    arrival: Direction,
    /// The directions still to be tried from here.
    onward: Directions,
}

#[derive(Clone, Default)]
pub(super) struct Jps {
    /// The first node is the start.
    nodes: Vec<Node>,
    /// Each slot's latest node. An entry counts only if that node is really at the slot, so nothing needs clearing.
    latest: Vec<u32>,
    queue: Buckets,
    /// The cheapest arrival at a goal so far.
    best: Option<Node>,
    moves: Moves,
    /// What every tile costs. The search itself counts 1.
    tile_cost: u16,
    footprint: Footprint,
}

/// The queue's buckets are two fifths of a step wide with diagonals, and exact without.
const fn bucket_shift(moves: Moves) -> u32 {
    if moves.has_diagonals() { 29 } else { 0 }
}

impl Jps {
    /// A search that `may_pause` keeps a record of where it has looked.
    pub(super) fn begin(
        &mut self,
        grid: &Grid,
        moves: Moves,
        start: Point,
        targets: &Targets,
        may_pause: bool,
        observer: Observer<'_>,
    ) -> Result<()> {
        let goals = Several(targets, grid.layout());
        self.footprint.reset(may_pause, start);
        grow(&mut self.latest, grid.layout().slots())?;
        let scale = Scale::of(moves);
        let slot = grid.layout().slot(start);
        let onward = grid.land_exits(slot, moves);
        let node = Node { cost: 0, at: start, parent: 0, arrival: Direction::North, onward };
        let estimate = goals.estimate(scale, start, slot);
        self.moves = moves;
        self.tile_cost = grid.cheapest();
        self.best = goals.contains(start, slot).then_some(node);
        self.nodes.clear();
        self.nodes.push(node);
        self.latest[slot] = 0;
        self.queue.reset(estimate >> bucket_shift(moves));
        self.queue.push(0, 0);
        let cost = Some(Cost::default());
        let estimate = || Some(scale.cost(estimate).times(grid.cheapest()));
        observer.note(|| Event::Discover { at: start, from: None, cost, estimate: estimate() });
        Ok(())
    }

    fn jump(
        &mut self,
        grid: &Grid,
        goals: &impl Goals,
        effort: &mut Effort,
        observer: Observer<'_>,
    ) -> Result<Progress> {
        Ok(match self.moves.corners() {
            None => Jumper::<_, 0>::new(self, grid, goals, observer)?.run(effort),
            Some(Corners::Never) => Jumper::<_, 1>::new(self, grid, goals, observer)?.run(effort),
            Some(Corners::One) => Jumper::<_, 2>::new(self, grid, goals, observer)?.run(effort),
            Some(Corners::Always) => Jumper::<_, 3>::new(self, grid, goals, observer)?.run(effort),
        })
    }

    pub(super) fn run(
        &mut self,
        grid: &Grid,
        targets: &Targets,
        effort: &mut Effort,
        observer: Observer<'_>,
    ) -> Result<Progress> {
        match *targets.points() {
            [goal] if !observer.listens() && !self.footprint.is_kept() => {
                self.jump(grid, &Straight(goal), effort, observer)
            }
            _ => self.jump(grid, &Several(targets, grid.layout()), effort, observer),
        }
    }

    /// False only if no scan has depended on a tile.
    pub(super) fn has_seen(&self, at: Point) -> bool {
        self.footprint.touches(at)
    }

    /// Calls `visit` with the tiles that a route can be traced to, but for the first `skipped`. Returns their number.
    pub(super) fn for_each_reached(&self, skipped: usize, mut visit: impl FnMut(Point)) -> usize {
        self.nodes[skipped..].iter().chain(&self.best).for_each(|node| visit(node.at));
        self.nodes.len()
    }

    /// Writes every tile of the route to a slot that has been reached. Returns its cost if they are all the cheapest.
    pub(super) fn trace(&self, grid: &Grid, end: usize, points: &mut Vec<Point>) -> Cost {
        let at_goal = self.best.filter(|best| grid.layout().slot(best.at) == end);
        let mut node = at_goal.unwrap_or_else(|| self.nodes[self.latest[end] as usize]);
        let cost = Scale::of(self.moves).cost(node.cost).times(self.tile_cost);
        points.push(node.at);
        while node.cost > 0 {
            let parent = self.nodes[node.parent as usize];
            let mut at = node.at;
            if !self.moves.cuts_corners() {
                at = corridor::retrace(grid, self.moves, (at, node.arrival), grid.layout().slot(parent.at), points);
            }
            push_leg(points, at, bend(self.moves, parent.at, at), parent.at);
            debug_assert!(parent.cost < node.cost && points.last() == Some(&parent.at), "a leg misses its parent");
            node = parent;
        }
        points.reverse();
        cost
    }
}
