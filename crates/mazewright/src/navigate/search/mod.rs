//! Finding routes: the question, the answer, and one file for each solver.

mod answer;
mod backtrack;
mod best_first;
mod bfs;
mod bidirectional;
mod dead_end_fill;
mod engine;
mod estimate;
mod free_ground;
mod goal_tree;
mod heuristic;
mod holds;
pub(crate) mod jps;
mod map;
mod query;
mod question;
mod range;
mod route;
#[cfg(feature = "serde")]
mod saved;
mod searcher;
mod smooth;
mod solvers;
mod survey;
mod tables;
mod targets;
mod task;
mod terrain;
mod trail;
mod trial;
mod wall_follower;
mod work;

pub use answer::{Answer, Status};
pub use heuristic::Heuristic;
pub use map::Map;
pub(crate) use map::Sealed;
pub use query::{Query, Solver};
pub use range::{RangeQuery, Reach};
pub use route::Route;
pub(crate) use route::{cost_if_legal, cost_of, push_leg};
pub use searcher::{Region, Searcher};
pub use survey::Impasse;
pub(crate) use tables::{Link, Tables};
pub(crate) use targets::Targets;

/// How a stretch of a solver's work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// It reached the goal in this slot.
    Found(usize),
    /// It has been everywhere that it can go.
    Exhausted,
    /// The budget ran out. It can go on.
    Paused,
    /// It would go round for ever.
    Circling,
}

/// Counts expansions against a budget.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) expanded: u64,
    pub(crate) limit: u64,
}

impl Effort {
    pub(crate) const UNLIMITED: Self = Self { expanded: 0, limit: u64::MAX };

    /// Pays for one expansion, if the budget allows it.
    #[inline]
    fn spend(&mut self) -> bool {
        let allowed = self.expanded < self.limit;
        self.expanded += u64::from(allowed);
        allowed
    }
}
