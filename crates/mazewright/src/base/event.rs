//! What algorithms report while they work.

use std::cell::RefCell;

use super::cost::Cost;
use super::geometry::{Direction, Point};

/// One thing that a solver or a generator did.
///
/// See [`Searcher::observe`](crate::Searcher::observe) and [`Generator::observe`](crate::Generator::observe).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A solver put a position on its frontier.
    #[non_exhaustive]
    Discover {
        /// The position.
        at: Point,
        /// Where it was reached from. Jump point search reaches far, diagonal steps first.
        from: Option<Point>,
        /// The cost from the start (g), if the solver keeps one. In a search backward, it is the cost to the goal.
        cost: Option<Cost>,
        /// The least that can remain (h), if the solver estimates it.
        estimate: Option<Cost>,
    },
    /// A solver took a position from its frontier to look around it.
    Expand(Point),
    /// A solver tried a direction from a position, and met a wall.
    Blocked(Point, Direction),
    /// A solver tried a direction from a position, and had been there already.
    Seen(Point, Direction),
    /// A solver or a random walk stepped from the first position to the second.
    Advance(Point, Point),
    /// A solver or a generator gave up the first position, and went back to the second.
    Retreat(Point, Point),
    /// Jump point search looked along the straight line from the first position to the second.
    Scan(Point, Point),
    /// A dead end, or a tile of a level, was filled in.
    Fill(Point),
    /// A generator took in a cell, or dug out a tile.
    Open(Point),
    /// A generator removed the wall between two cells.
    Carve(Point, Point),
    /// A generator took down every inner wall, before it builds some again.
    Clear,
    /// A generator put up a wall between two cells.
    Build(Point, Point),
    /// A solver that is greedy, or has a weight or a heuristic of the caller's, guessed what remains from a position.
    ///
    /// The guess is in millionths, before any weight. That position's `Discover` comes next, with no estimate.
    Guess(Point, u64),
}

/// Receives events, if anyone listens. They are made inside a closure, so a silent run pays for one test.
#[derive(Clone, Copy)]
pub(crate) struct Observer<'a>(Option<&'a dyn Fn(Event)>);

impl Observer<'_> {
    pub(crate) const SILENT: Self = Self(None);

    /// Does some work with an observer that tells `listener`.
    pub(crate) fn telling<T>(listener: impl FnMut(Event), work: impl FnOnce(Observer<'_>) -> T) -> T {
        let listener = RefCell::new(listener);
        work(Observer(Some(&|event| listener.borrow_mut()(event))))
    }

    /// Code that only works out events can be skipped if not.
    #[inline(always)]
    pub(crate) fn listens(self) -> bool {
        self.0.is_some()
    }

    #[inline(always)]
    pub(crate) fn note(self, event: impl FnOnce() -> Event) {
        if let Some(listener) = self.0 {
            std::hint::cold_path();
            listener(event());
        }
    }
}
