//! The lockstep rule: which of several cheapest routes is the answer.
//!
//! Going back from the goal, always take the first move that lies on a cheapest route from the start. The order is the
//! step that keeps nearest the straight line between the ends, then the others by how little they turn from that one,
//! and then the far moves. It depends on the map and the ends alone. So any method that can tell which moves lie on a
//! cheapest route gives the same tiles, whatever it has done before.
//!
//! A search need not know that of every tile that ties with its result. Such a tile is tried depth first, and marked so
//! that it is not tried again. The same marks keep a loop of free links from being walked for ever.

use super::ground::Ground;
use super::straight_line::Line;
use crate::base::cost::Scale;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Directions, Point};
use crate::store::bits::Bits;

/// A tile, and what it must cost to get there from the start.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub(crate) slot: usize,
    pub(crate) at: Point,
    pub(crate) key: u64,
}

impl Stop {
    /// The stop from which the step on one side comes.
    #[inline]
    fn before(self, side: Direction, ground: &Ground<'_>, scale: Scale) -> Self {
        let key = self.key - u64::from(ground.entry(self.slot, side)) * scale.step(side);
        Self { slot: ground.step(self.slot, side), at: self.at.step(side), key }
    }
}

/// What a search has found out about the costs from its start.
pub(crate) trait Findings {
    /// The sides from which a step leads to a stop at its cost: those that surely do, and those that may.
    fn sides(&mut self, stop: Stop) -> [Directions; 2];

    /// Goes back from a stop for as long as that is easy, and lists the tiles that it leaves.
    #[inline]
    fn hurry(&mut self, stop: Stop, _: &mut Line, _: &mut Vec<Point>) -> Stop {
        stop
    }

    /// Whether the other end of a far move can be reached at its cost, or `None` if that is not known.
    fn reaches(&mut self, stop: Stop) -> Option<bool>;

    /// What a stop is known to cost. It is less than it must only while a search is paused.
    #[inline]
    fn key(&self, stop: Stop) -> u64 {
        stop.key
    }
}

/// The findings of a search that has a cost for each tile that it has reached.
pub(crate) struct ByTile<'a, Known, MayTie> {
    pub(crate) ground: &'a Ground<'a>,
    pub(crate) scale: Scale,
    /// Huge for a slot that has not been reached.
    pub(crate) known: Known,
    /// Whether a stop may be reached at its cost, though the search has not found that.
    pub(crate) may_tie: MayTie,
    /// The totals along a cheapest route never fall, so once the walk has left the ties, it meets no more.
    pub(crate) is_among_ties: bool,
}

impl<Known: Fn(usize) -> u64, MayTie: Fn(Stop) -> bool> Findings for ByTile<'_, Known, MayTie> {
    #[inline]
    fn sides(&mut self, stop: Stop) -> [Directions; 2] {
        let (costs, mut keys, mut steps, mut sure) = (self.ground.entries(stop.slot), [0; 8], 0, 0);
        for side in Direction::ALL {
            let step = u64::from(costs[side as usize]) * self.scale.step(side);
            keys[side as usize] = stop.key.wrapping_sub(step);
            steps |= u8::from((step > 0) & (step <= stop.key)) << side as u8;
            sure |= u8::from((self.known)(self.ground.step(stop.slot, side)) <= keys[side as usize]) << side as u8;
        }
        self.is_among_ties = self.is_among_ties && (self.may_tie)(stop);
        if !self.is_among_ties {
            return [Directions(steps & sure), Directions::NONE];
        }
        let others = Directions(steps & !sure);
        let before =
            |side| Stop { slot: self.ground.step(stop.slot, side), at: stop.at.step(side), key: keys[side as usize] };
        [Directions(steps & sure), others.filter(|&side| (self.may_tie)(before(side))).collect()]
    }

    fn reaches(&mut self, stop: Stop) -> Option<bool> {
        let is_known = (self.known)(stop.slot) <= stop.key;
        (is_known || !self.is_among_ties || !(self.may_tie)(stop)).then_some(is_known)
    }

    #[inline]
    fn key(&self, stop: Stop) -> u64 {
        stop.key.min((self.known)(stop.slot))
    }
}

/// A stop of the walk, and the moves into it that are still to be tried.
#[derive(Clone, Copy)]
struct Choice {
    stop: Stop,
    sure: Directions,
    unsure: Directions,
    far_moves_tried: u32,
    /// How many tiles of the route were listed, with this one.
    listed: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Retrace {
    choices: Vec<Choice>,
    /// How many more dead ends it may meet.
    patience: u64,
    marks: Bits,
    marked: Vec<u32>,
}

impl Retrace {
    /// Writes the tiles from `start` to `end`, which the search has reached. Returns false if it met more dead ends
    /// than it has `patience` for.
    #[inline]
    pub(crate) fn run(
        &mut self,
        (ground, scale): (&Ground<'_>, Scale),
        (start, end): (Point, Stop),
        patience: u64,
        findings: &mut impl Findings,
        points: &mut Vec<Point>,
    ) -> Result<bool> {
        self.marked.drain(..).for_each(|slot| self.marks.put(slot as usize, false));
        self.choices.clear();
        self.patience = patience;
        points.clear();
        let mut line = Line::new(start, end.at, ground.moves.corners().is_some());
        let mut stop = end;
        while stop.at != start {
            points.push(stop.at);
            let [sure, unsure] = findings.sides(stop);
            let listed = points.len();
            if unsure.is_empty() && !sure.is_empty() {
                // Such a step always leads on to the start, so nothing else is ever tried here.
                stop = stop.before(line.first_of(sure, stop.at), ground, scale);
            } else {
                self.choices.push(Choice { stop, sure, unsure, far_moves_tried: 0, listed });
                let Some(before) = self.choose((ground, scale), &mut line, findings, points)? else { return Ok(false) };
                stop = before;
            }
            stop.key = findings.key(stop);
            stop = findings.hurry(stop, &mut line, points);
        }
        points.push(start);
        points.reverse();
        Ok(true)
    }

    /// Takes the next move that is left to try, from the last stop that has one.
    #[inline(never)]
    fn choose(
        &mut self,
        (ground, scale): (&Ground<'_>, Scale),
        line: &mut Line,
        findings: &mut dyn Findings,
        points: &mut Vec<Point>,
    ) -> Result<Option<Stop>> {
        let layout = ground.grid.layout();
        loop {
            let choice = self.choices.last_mut().expect("some move gave the goal its cost");
            points.truncate(choice.listed);
            let Choice { stop, sure, unsure, .. } = *choice;
            if sure.0 | unsure.0 != 0 {
                let side = line.first_of(Directions(sure.0 | unsure.0), stop.at);
                (choice.sure, choice.unsure) = (sure.without(side), unsure.without(side));
                let before = stop.before(side, ground, scale);
                if sure.has(side) || self.mark(before.slot, layout.slots())? {
                    return Ok(Some(before));
                }
                continue;
            }
            let mut found = None;
            if ground.far.has(stop.slot) {
                for (slot, cost) in ground.graph().far_moves(stop.slot, true).skip(choice.far_moves_tried as usize) {
                    choice.far_moves_tried += 1;
                    let Some(key) = stop.key.checked_sub(cost.key_on(scale)) else { continue };
                    let before = Stop { slot, at: layout.point(slot), key };
                    found = Some((before, findings.reaches(before))).filter(|found| found.1 != Some(false));
                    if found.is_some() {
                        break;
                    }
                }
            }
            let Some((before, is_sure)) = found else {
                self.choices.pop();
                self.patience -= 1;
                if self.patience == 0 {
                    return Ok(None);
                }
                continue;
            };
            let is_free = before.key == stop.key;
            if is_free {
                self.mark(stop.slot, layout.slots())?;
            }
            if is_sure.is_some() && !is_free || self.mark(before.slot, layout.slots())? {
                return Ok(Some(before));
            }
        }
    }

    /// Returns whether the mark is new.
    fn mark(&mut self, slot: usize, slots: usize) -> Result<bool> {
        self.marks.grow(slots)?;
        let is_new = !self.marks.get(slot);
        if is_new {
            self.marks.set(slot);
            self.marked.push(slot as u32);
        }
        Ok(is_new)
    }
}
