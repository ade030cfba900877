//! Many queries on one grid.

use super::index::{Index, IndexBudget};
use super::search::{Answer, Query, Searcher, Solver};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::names::named_enum;
use crate::map::grid::Grid;
use crate::store::parallel::Workers;

named_enum! {
    /// How a [`Batch`] answers its queries.
    pub enum BatchMethod: "batch method" {
        /// Builds an [`Index`] if there are enough queries to pay for it, and otherwise searches.
        Auto = "auto",
        /// [`Solver::AStar`].
        AStar = "astar",
        /// [`Solver::Jps`].
        Jps = "jps",
        /// Always builds an [`Index`].
        Index = "index",
        /// [`Solver::Auto`], and never an index.
        Search = "search",
    }
}

/// Answers many start-and-goal queries on one grid, on several threads if the `threads` feature is on.
///
/// ```
/// use mazewright::{Batch, BatchMethod, Grid, Moves, Point};
///
/// let trips = [(Point::new(0, 0), Point::new(3, 4)), (Point::new(1, 1), Point::new(1, 2))];
/// let batch = Batch::new(Grid::new(8, 8)?, Moves::Four, BatchMethod::Auto, &trips)?;
/// let steps = batch.run(0, |answer| answer.ok()?.route().map(|route| route.steps()))?;
/// assert_eq!(steps, [Some(7), Some(1)]);
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    trips: &'a [(Point, Point)],
    moves: Moves,
    solver: Solver,
    index: Index,
}

/// Up to this many queries are tried by plain search, to judge what the whole batch would take, and at most one in
/// eight.
const SAMPLE: usize = 12;
const LEAST_SPACING: usize = 8;
/// Work, in units of very roughly a nanosecond. Hub labels are tried only without terrain, and only for so long.
const WORK_PER_JUMP: u64 = 300;
const WORK_PER_EXPANSION: u64 = 25;
const OVERLAY_WORK_PER_TILE: u64 = 200;
const LABEL_WORK_PER_TILE: u64 = 1000;
const MOST_LABEL_WORK: u64 = 1_200_000_000;

impl<'a> Batch<'a> {
    /// Gets ready for the queries, which includes building any index.
    ///
    /// # Errors
    /// If the moves do not suit the map, or memory cannot be had.
    pub fn new(grid: Grid, moves: Moves, method: BatchMethod, trips: &'a [(Point, Point)]) -> Result<Self> {
        Self::with_budget(grid, moves, method, trips, IndexBudget::default())
    }

    /// The same, with a budget for any index.
    ///
    /// # Errors
    /// As [`Batch::new`].
    pub fn with_budget(
        grid: Grid,
        moves: Moves,
        method: BatchMethod,
        trips: &'a [(Point, Point)],
        budget: IndexBudget,
    ) -> Result<Self> {
        grid.check_moves(moves)?;
        let has_index = method == BatchMethod::Index || method == BatchMethod::Auto && index_pays(&grid, moves, trips);
        let index = if has_index { Index::with_budget(grid, moves, budget)? } else { grid.into() };
        let solver = match method {
            BatchMethod::AStar => Solver::AStar,
            BatchMethod::Jps => Solver::Jps,
            BatchMethod::Auto | BatchMethod::Index | BatchMethod::Search => Solver::Auto,
        };
        Ok(Self { trips, moves, solver, index })
    }

    /// The index, if one was built.
    pub fn index(&self) -> Option<&Index> {
        Some(&self.index).filter(|index| !index.units().is_empty())
    }

    /// Finds every route, and returns what `keep` makes of each answer, in the order of the queries.
    ///
    /// A query with a bad end gives `keep` an error, and the others still run. `threads` of 0 uses every core,
    /// and 1 starts no thread.
    ///
    /// # Errors
    /// If the threads cannot be started.
    pub fn run<T: Send>(&self, threads: usize, keep: impl Fn(Result<&Answer>) -> T + Sync) -> Result<Vec<T>> {
        Ok(Workers::new(threads.min(self.trips.len().max(1)))?.map(
            self.trips,
            |searcher: &mut Searcher, &(start, goal)| {
                let mut query = Query::new(start, goal).moves(self.moves).solver(self.solver);
                query.needs_open_goals = true;
                keep(searcher.find(&self.index, query))
            },
        ))
    }
}

/// Counts work, not time, so the same batch always gets the same method.
fn index_pays(grid: &Grid, moves: Moves, trips: &[(Point, Point)]) -> bool {
    if trips.len() < 2 * LEAST_SPACING {
        return false;
    }
    let tiles = grid.open_bits().count_ones() as u64;
    let for_labels = if grid.even_cost().is_some() && grid.is_plain_for(moves) {
        (tiles * LABEL_WORK_PER_TILE).min(MOST_LABEL_WORK)
    } else {
        0
    };
    let spacing = (trips.len() / SAMPLE).max(LEAST_SPACING);
    let mut searcher = Searcher::new();
    let mut work = 0;
    for &(start, goal) in trips.iter().skip(spacing / 2).step_by(spacing) {
        let Ok(answer) = searcher.find(grid, Query::new(start, goal).moves(moves)) else { continue };
        let each = if answer.solver() == Solver::Jps { WORK_PER_JUMP } else { WORK_PER_EXPANSION };
        work += answer.expanded() * each * spacing as u64;
        if work > tiles * OVERLAY_WORK_PER_TILE + for_labels {
            return true;
        }
    }
    false
}
