//! The right-hand rule.
//!
//! Once the hand is on a wall, each step settles the next and the one before, so a walk that misses the goal must
//! come back to its first step. The route returned is the walk without its detours. It takes no link, and no step
//! that cannot be taken back.

use super::Progress;
use super::work::Work;
use crate::base::event::{Event, Observer};
use crate::base::geometry::{Direction, Directions};
use crate::map::graph::Graph;

#[derive(Clone, Default)]
pub(super) struct WallFollower {
    slot: usize,
    /// The side that the walker turns away from to find its next step. `None` until it has met a wall.
    hand: Option<Direction>,
    first_step: Option<(usize, Direction)>,
}

impl WallFollower {
    pub(super) fn begin(&mut self, work: &mut Work) {
        *self = Self { slot: work.start, hand: None, first_step: None };
        work.trail.mark_root(work.start);
    }

    pub(super) fn run(&mut self, graph: &Graph<'_>, work: &mut Work, observer: Observer<'_>) -> Progress {
        while !work.targets.contains(self.slot) {
            if !work.effort.spend() {
                return Progress::Paused;
            }
            let slot = self.slot;
            let sides: Directions = graph.sides(slot).filter(|&side| !graph.is_diagonal(side)).collect();
            let two_way = Directions(sides.0 & graph.exits(slot).0 & graph.entries(slot).0);
            self.hand = self.hand.or(Directions(sides.0 & !two_way.0).next());
            let direction = match self.hand {
                // Hexagons in columns have a corner there.
                None if !sides.has(Direction::East) => Direction::SouthEast,
                None => Direction::East,
                Some(hand) => {
                    let anticlockwise = (1..=8).map(|eighths| hand.turned(8 - eighths)).filter(|&side| sides.has(side));
                    let mut tried = anticlockwise.inspect(|&side| {
                        if !two_way.has(side) {
                            observer.note(|| Event::Blocked(graph.point(slot), side));
                        }
                    });
                    let Some(direction) = tried.find(|&side| two_way.has(side)) else { return Progress::Circling };
                    self.hand = Some(graph.way_back(slot, direction));
                    direction
                }
            };
            if self.first_step == Some((slot, direction)) {
                return Progress::Circling;
            }
            // A walk east round a ring of a circle may never meet a wall, so its first step is kept too.
            if self.first_step.is_none() && (self.hand.is_some() || work.trail.has(graph.step(slot, direction))) {
                self.first_step = Some((slot, direction));
            }
            self.slot = graph.step(slot, direction);
            if !work.trail.has(self.slot) {
                work.trail.mark(self.slot, graph.way_back(slot, direction));
            }
            observer.note(|| Event::Advance(graph.point(slot), graph.point(self.slot)));
        }
        Progress::Found(self.slot)
    }
}
