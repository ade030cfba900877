//! The positions that a solver expands, in order, from what it tells its observer.

use mazewright::{Event, Point, Solver};

/// There are as many as [`mazewright::Answer::expanded`] counts. A goal is reached, but never expanded.
pub(crate) struct Expansions<'a> {
    goals: &'a [Point],
    pub(crate) order: Vec<Point>,
}

impl<'a> Expansions<'a> {
    pub(crate) fn new(solver: Solver, start: Point, goals: &'a [Point]) -> Self {
        // A solver that walks is on the start already, with no event.
        let walks = matches!(solver, Solver::Backtrack | Solver::WallFollower);
        let order = if walks && !goals.contains(&start) { vec![start] } else { Vec::new() };
        Self { goals, order }
    }

    /// Returns whether the event begins an expansion.
    pub(crate) fn note(&mut self, event: Event) -> bool {
        match event {
            Event::Expand(at) | Event::Fill(at) => self.order.push(at),
            Event::Advance(_, to) if !self.goals.contains(&to) => self.order.push(to),
            _ => return false,
        }
        true
    }
}
