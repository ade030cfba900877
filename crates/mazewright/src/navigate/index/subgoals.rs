//! The subgoal graph: the open tiles at convex corners of obstacles, and the straight legs between them.
//!
//! Uras, Koenig and Hernández, "Subgoal Graphs for Optimal Pathfinding in Eight-Neighbor Grids" (ICAPS 2013).
//! Invariant: a tile *links* to a subgoal if every shortest way across the gap between them is open and passes no other
//! subgoal. Between any two tiles, some cheapest route is one such leg, or a chain of links.

use super::allowance::Allowance;
use super::ranks::Ranks;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::{Grid, Stops};
use crate::navigate::search::jps::{bend, rays_of};
use crate::store::bits::Bits;
use crate::store::layout::Layout;

#[derive(Clone)]
pub(super) struct Subgoals {
    pub(super) points: Vec<Point>,
    pub(super) moves: Moves,
    layout: Layout,
    numbers: Ranks,
    /// Rays stop at walls and at subgoals.
    stops: Stops,
}

/// The links between subgoals. Those of subgoal `i` are `edges[starts[i]..starts[i + 1]]`, as subgoal and length.
pub(super) struct Network {
    starts: Vec<u32>,
    edges: Vec<(u32, u32)>,
}

impl Network {
    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub(super) fn edges(&self, subgoal: usize) -> &[(u32, u32)] {
        &self.edges[self.starts[subgoal] as usize..self.starts[subgoal + 1] as usize]
    }
}

const WORK_PER_SPINE_STEP: u64 = 12;

impl Subgoals {
    /// `None` if there are more than `most` subgoals.
    pub(super) fn find(grid: &Grid, moves: Moves, most: usize) -> Result<Option<Self>> {
        let (open, layout) = (grid.land_bits(), grid.layout());
        let mut corners = Bits::new(layout.slots())?;
        let stride = layout.stride();
        for slot in (stride + 1..layout.slots() - stride).step_by(64) {
            let beside = |row: usize| {
                open.word(row) & (open.word(slot - 1) & !open.word(row - 1) | open.word(slot + 1) & !open.word(row + 1))
            };
            corners.or_word(slot, open.word(slot) & (beside(slot - stride) | beside(slot + stride)));
        }
        if corners.count_ones() > most {
            return Ok(None);
        }
        let mut passable = open.clone();
        passable.words_mut().iter_mut().zip(corners.words()).for_each(|(word, corners)| *word &= !corners);
        let points = corners.ones().map(|slot| layout.point(slot)).collect();
        Ok(Some(Self {
            points,
            moves,
            layout,
            numbers: Ranks::new(&corners),
            stops: Stops::outside(layout, &passable)?,
        }))
    }

    /// The memory that a map needs before any is spent on its subgoals.
    pub(super) fn base_bytes(layout: Layout) -> usize {
        Ranks::bytes_for(layout.slots()) + (layout.slots() + layout.transposed().slots()) / 4
    }

    #[inline]
    pub(super) fn number(&self, at: Point) -> Option<u32> {
        let slot = self.layout.slot(at);
        self.numbers.contains(slot).then(|| self.numbers.rank(slot) as u32)
    }

    #[inline(always)]
    pub(super) fn run(&self, from: Point, direction: Direction) -> u32 {
        let plane = self.stops.plane(direction);
        plane.run(plane.bit(from))
    }

    #[inline(always)]
    pub(super) fn can_step(&self, open: &Bits, from: Point, direction: Direction) -> bool {
        let is_open = |direction| open.get(self.layout.step(self.layout.slot(from), direction));
        is_open(direction) & (!direction.is_diagonal() || is_open(direction.turned(1)) & is_open(direction.turned(7)))
    }

    /// Calls `found` with each subgoal that a tile links to by one ray, with no spine.
    #[inline]
    pub(super) fn links_along_rays(&self, from: Point, mut found: impl FnMut(u32)) {
        for ray in Direction::STRAIGHT.into_iter().filter(|&way| rays_of(self.moves, way).is_none()) {
            if let Some(subgoal) = self.number(from.advance(ray, self.run(from, ray))) {
                found(subgoal);
            }
        }
    }

    /// Calls `found` with each subgoal that a tile links to, and its length. Returns the number of spine steps taken.
    #[inline]
    pub(super) fn links(&self, open: &Bits, from: Point, mut found: impl FnMut(u32, u32)) -> u64 {
        let scale = Scale::narrow(self.moves);
        let mut spine_steps = 0;
        self.links_along_rays(from, |subgoal| {
            found(subgoal, scale.across(from.gap(self.points[subgoal as usize])) as u32)
        });
        let mut try_link =
            |to: Point| self.number(to).map(|subgoal| found(subgoal, scale.across(from.gap(to)) as u32)).is_some();
        for direction in Direction::ALL.into_iter().filter(|way| self.moves.has_diagonals() || !way.is_diagonal()) {
            let Some(rays) = rays_of(self.moves, direction) else { continue };
            // A ray links only if it is shorter than all before it. Otherwise their ends lie on some shortest way.
            let mut at = from;
            let mut shortest = rays.map(|ray| self.run(from, ray));
            while self.can_step(open, at, direction) {
                at = at.step(direction);
                spine_steps += 1;
                if try_link(at) {
                    break;
                }
                for (&ray, shortest) in rays.iter().zip(&mut shortest) {
                    let run = self.run(at, ray);
                    if run < *shortest {
                        *shortest = run;
                        try_link(at.advance(ray, run));
                    }
                }
            }
        }
        spine_steps
    }

    /// Whether one leg joins two tiles. It may say no if the leg passes a subgoal, since then a chain does as well.
    #[inline]
    pub(super) fn is_one_leg(&self, open: &Bits, from: Point, to: Point) -> bool {
        let bend = bend(self.moves, from, to);
        let mut at = from;
        let (columns, rows) = bend.gap(to);
        if bend.direction_to(to).is_some_and(|ray| self.run(bend, ray) < columns + rows) {
            return false;
        }
        let Some(spine) = from.direction_to(bend) else { return true };
        while at != bend && self.can_step(open, at, spine) {
            at = at.step(spine);
        }
        at == bend
    }

    /// All the links between subgoals. `None` if they take more than the allowance.
    pub(super) fn network(&self, open: &Bits, allowance: &mut Allowance) -> Option<Network> {
        let mut starts = vec![0];
        let mut edges = Vec::new();
        for &at in &self.points {
            let spine_steps = self.links(open, at, |subgoal, length| edges.push((subgoal, length)));
            allowance.spend((spine_steps + 16) * WORK_PER_SPINE_STEP)?;
            // The vector may double once more, and is copied when it does.
            if !allowance.covers(3 * size_of_val(&edges[..]), 0) {
                return None;
            }
            starts.push(edges.len() as u32);
        }
        edges.shrink_to_fit();
        allowance.hold(size_of_val(&edges[..]))?;
        Some(Network { starts, edges })
    }
}
