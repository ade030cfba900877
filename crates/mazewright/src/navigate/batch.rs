//! Many queries on one grid.

use super::index::Index;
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
    means: Means,
}

#[derive(Clone, Debug)]
enum Means {
    Search(Grid, Solver),
    Index(Index),
}

/// How many queries are tried by plain search, to judge what the whole batch would take.
const SAMPLE: usize = 12;
/// Building an index takes about as long as this many expansions for each open tile.
const EXPANSIONS_PER_TILE: u64 = 10;

impl<'a> Batch<'a> {
    /// Gets ready for the queries, which includes building any index.
    ///
    /// # Errors
    /// If memory cannot be had.
    pub fn new(grid: Grid, moves: Moves, method: BatchMethod, trips: &'a [(Point, Point)]) -> Result<Self> {
        let means = match method {
            BatchMethod::AStar => Means::Search(grid, Solver::AStar),
            BatchMethod::Jps => Means::Search(grid, Solver::Jps),
            BatchMethod::Auto if !index_pays(&grid, moves, trips) => Means::Search(grid, Solver::Auto),
            BatchMethod::Auto | BatchMethod::Index => Means::Index(Index::new(grid, moves)?),
        };
        Ok(Self { trips, moves, means })
    }

    /// The index, if one was built.
    pub fn index(&self) -> Option<&Index> {
        if let Means::Index(index) = &self.means { Some(index) } else { None }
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
                keep(match &self.means {
                    Means::Search(grid, solver) => {
                        searcher.find(grid, Query::new(start, goal).moves(self.moves).solver(*solver))
                    }
                    Means::Index(index) => index.find(searcher, start, goal),
                })
            },
        ))
    }
}

/// Counts work, not time, so the same batch always gets the same method.
fn index_pays(grid: &Grid, moves: Moves, trips: &[(Point, Point)]) -> bool {
    if trips.len() < 8 * SAMPLE {
        return false;
    }
    let mut searcher = Searcher::new();
    let spacing = trips.len() / SAMPLE;
    let sampled =
        trips.iter().skip(spacing / 2).step_by(spacing).map(|&(start, goal)| {
            searcher.find(grid, Query::new(start, goal).moves(moves)).map_or(0, Answer::expanded)
        });
    sampled.sum::<u64>() * spacing as u64 > grid.open_bits().count_ones() as u64 * EXPANSIONS_PER_TILE
}
