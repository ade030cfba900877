//! The reusable searcher.

use std::fmt;

use super::Effort;
use super::answer::{Answer, Status};
use super::engine::{Engine, Task};
use super::impasse::Impasse;
use super::jps::Jps;
use super::query::{Query, Rules, Solver};
use crate::base::cost::Cost;
use crate::base::error::{Error, Result};
use crate::base::event::{Event, Listener, Observer, Silent};
use crate::base::geometry::Point;
use crate::map::either::{Map, MapRef, with_graph};
use crate::map::grid::Grid;
use crate::map::units::{cell_of, tile_of};
use crate::store::revision::Revision;

/// Answers one query after another, on any maps, and allocates nothing once its memory has grown to fit them.
///
/// ```
/// use mazewright::{Grid, Query, Searcher, Status};
///
/// let grid = Grid::from_fn(99, 99, |at| at.x % 2 == 0 || at.y % 2 == 0)?;
/// let mut searcher = Searcher::new();
/// let mut answer = searcher.find(&grid, Query::new((0, 0), (98, 98)).budget(10))?;
/// while answer.can_resume() {
///     // A frame is drawn here.
///     answer = searcher.resume(&grid, 10)?;
/// }
/// assert_eq!(answer.status(), Status::Found);
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone)]
pub struct Searcher {
    start: Point,
    goals: Vec<Point>,
    rules: Rules,
    state: State,
    /// The map that the last search ran on.
    revision: Revision,
    stand_in: Option<StandIn>,
    tile_goals: Vec<Point>,
    engine: Engine,
    answer: Answer,
    tables: Tables,
}

/// Memory that an index borrows for its queries.
#[derive(Clone, Default)]
pub(crate) struct Tables {
    /// All zero between queries.
    pub(crate) by_hub: Vec<u32>,
    pub(crate) links: [Vec<(u32, u32)>; 2],
    pub(crate) waypoints: Vec<Point>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Paused,
    Done,
}

/// The grid that is searched in place of a map: what a large unit sees, or a maze in tiles.
#[derive(Clone)]
struct StandIn {
    made_from: (Revision, u32),
    grid: Grid,
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Searcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Searcher").finish_non_exhaustive()
    }
}

impl Searcher {
    /// A searcher that has not been used yet.
    pub fn new() -> Self {
        Self {
            start: Point::default(),
            goals: Vec::new(),
            rules: Rules::default(),
            state: State::Idle,
            revision: Revision::default(),
            stand_in: None,
            tile_goals: Vec::new(),
            engine: Engine::default(),
            answer: Answer::empty(),
            tables: Tables::default(),
        }
    }

    /// Answers a query. The answer is kept until the next one; clone it to keep it longer.
    ///
    /// # Errors
    /// As [`Query::solve`].
    pub fn find(&mut self, map: &impl Map, query: Query<'_>) -> Result<&Answer> {
        self.find_silently(map.map_ref(), &query)
    }

    /// Answers a query exactly as [`find`](Self::find) does, and tells `observer` each step on the way.
    ///
    /// Jump point search works on a [`Maze`](crate::Maze) in tiles, and reports positions in tiles.
    ///
    /// # Errors
    /// As [`Query::solve`].
    pub fn observe(&mut self, map: &impl Map, query: Query<'_>, mut observer: impl FnMut(Event)) -> Result<&Answer> {
        self.find_aloud(map.map_ref(), &query, &mut observer)
    }

    /// Gives the last query so many more expansions. If the map has changed since, the search starts over.
    ///
    /// # Errors
    /// If there is no query to go on with, or a change to the map has walled in one of its ends.
    pub fn resume(&mut self, map: &impl Map, expansions: u64) -> Result<&Answer> {
        self.resume_silently(map.map_ref(), expansions)
    }

    /// Says why the last query reached no goal. `None` unless it ended [`Status::Unreachable`] or [`Status::Partial`].
    ///
    /// What the search has already visited is not visited again.
    ///
    /// ```
    /// use mazewright::{Level, Point, Searcher};
    ///
    /// let level: Level = "S.#G\n..#.".parse()?;
    /// let mut searcher = Searcher::new();
    /// searcher.find(&level, level.query()?)?;
    /// let impasse = searcher.explain(&level)?.expect("there is no route");
    /// assert_eq!((impasse.region, impasse.closest), (4, Point::new(1, 0)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the last query was not answered by [`find`](Self::find) on this map as it is now.
    pub fn explain(&mut self, map: &impl Map) -> Result<Option<Impasse>> {
        self.explain_on(map.map_ref())
    }

    fn explain_on(&mut self, map: MapRef<'_>) -> Result<Option<Impasse>> {
        if self.state == State::Idle || self.revision != map.revision() {
            return Err(Error::invalid("there is no search of this map to explain").with_fix("ask a query first"));
        }
        if !matches!(self.answer.status, Status::Unreachable | Status::Partial) {
            return Ok(None);
        }
        let searched = match &self.stand_in {
            Some(stand_in) if self.rules.unit_size > 1 => MapRef::Tiles(&stand_in.grid),
            _ => map,
        };
        let end = self.answer.route().and_then(|route| route.points().last().copied());
        let mut impasse = match end {
            Some(closest) if !self.searches_maze_in_tiles(map) => {
                Some(Impasse { region: self.engine.surveyed(), closest, goal: self.answer.goal })
            }
            _ => with_graph!(searched, self.rules.moves, |graph| {
                let task = Task {
                    graph,
                    grid: None,
                    real_grid: None,
                    start: self.start,
                    goals: &self.goals,
                    rules: self.rules,
                };
                self.engine.impasse(&task, self.answer.solver)?
            }),
        };
        if let (Some(impasse), Some(end)) = (&mut impasse, end) {
            impasse.closest = end;
            impasse.goal = self.answer.goal;
        }
        Ok(impasse)
    }

    // The next three are not generic, so the solvers are compiled here, optimised as this crate is.

    fn find_silently(&mut self, map: MapRef<'_>, query: &Query<'_>) -> Result<&Answer> {
        self.ask(query);
        self.work(map, query.rules.budget, &mut Silent)
    }

    fn find_aloud(&mut self, map: MapRef<'_>, query: &Query<'_>, observer: &mut dyn FnMut(Event)) -> Result<&Answer> {
        self.ask(query);
        self.work(map, query.rules.budget, &mut Listener(observer))
    }

    fn resume_silently(&mut self, map: MapRef<'_>, expansions: u64) -> Result<&Answer> {
        if self.goals.is_empty() {
            return Err(Error::invalid("there is no search to resume").with_fix("ask a query with a budget first"));
        }
        if self.revision != map.revision() {
            self.state = State::Idle;
        }
        self.work(map, expansions, &mut Silent)
    }

    fn ask(&mut self, query: &Query<'_>) {
        self.forget();
        self.start = query.start;
        self.rules = query.rules;
        self.goals.extend_from_slice(query.goals());
    }

    /// Lends out the memory, for a query that an index answers.
    #[inline]
    pub(crate) fn lend(&mut self) -> (&mut Answer, &mut Jps, &mut Tables) {
        self.forget();
        (&mut self.answer, &mut self.engine.jps, &mut self.tables)
    }

    /// Drops the last query, so that it cannot be resumed.
    #[inline]
    fn forget(&mut self) {
        self.state = State::Idle;
        self.goals.clear();
    }

    fn work(&mut self, map: MapRef<'_>, budget: u64, observer: &mut impl Observer) -> Result<&Answer> {
        let is_new = match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle => true,
            State::Paused => false,
            State::Done => {
                self.state = State::Done;
                return Ok(&self.answer);
            }
        };
        if is_new {
            self.prepare(map)?;
        }
        let effort = &mut self.engine.work.effort;
        effort.limit = effort.expanded.saturating_add(budget);

        let mut start = self.start;
        let mut goals = &self.goals;
        let mut rules = self.rules;
        let mut searched = map;
        let in_tiles = self.searches_maze_in_tiles(map);
        if in_tiles {
            start = tile_of(start);
            goals = &self.tile_goals;
            rules.within = rules.within.saturating_mul(2);
        }
        if let Some(stand_in) = self.stand_in.as_ref().filter(|_| in_tiles || rules.unit_size > 1) {
            searched = MapRef::Tiles(&stand_in.grid);
        }
        let grid = if let MapRef::Tiles(grid) = searched { Some(grid) } else { None };
        let real_grid = match map {
            MapRef::Tiles(grid) if rules.unit_size > 1 => Some(grid),
            _ => None,
        };
        with_graph!(searched, rules.moves, |graph| {
            let task = Task { graph, grid, real_grid, start, goals, rules };
            if is_new {
                self.engine.begin(&task, &mut self.answer, observer)?;
            }
            self.engine.run(&task, &mut self.answer, observer)?;
        });
        self.state = if self.answer.can_resume { State::Paused } else { State::Done };

        if let (MapRef::Cells(maze), Some(_)) = (map, self.answer.route()) {
            let route = &mut self.answer.route;
            if in_tiles {
                route.points.retain_mut(|at| cell_of(*at).map(|cell| *at = cell).is_some());
                route.cost = Cost::new(route.steps() as u64, 0);
                self.answer.goal = cell_of(self.answer.goal).unwrap_or_default();
            }
            route.note_headings(maze);
        }
        Ok(&self.answer)
    }

    fn searches_maze_in_tiles(&self, map: MapRef<'_>) -> bool {
        matches!(map, MapRef::Cells(_)) && self.rules.solver == Solver::Jps
    }

    fn prepare(&mut self, map: MapRef<'_>) -> Result<()> {
        self.rules.check(map, self.start, &self.goals)?;
        self.revision = map.revision();
        self.engine.work.effort = Effort::default();
        self.answer.route.reset(map, self.rules.moves, self.rules.unit_size);

        if self.searches_maze_in_tiles(map) {
            self.tile_goals.clear();
            self.tile_goals.extend(self.goals.iter().copied().map(tile_of));
        } else if self.rules.unit_size == 1 {
            return Ok(());
        }
        let made_from = (self.revision, self.rules.unit_size);
        if self.stand_in.as_ref().is_none_or(|stand_in| stand_in.made_from != made_from) {
            let grid = match map {
                MapRef::Tiles(grid) => grid.for_unit(self.rules.unit_size),
                MapRef::Cells(maze) => maze.to_grid()?,
            };
            self.stand_in = Some(StandIn { made_from, grid });
        }
        Ok(())
    }
}

impl Query<'_> {
    /// Answers the question. To ask many, keep a [`Searcher`], which reuses its memory.
    ///
    /// # Errors
    /// If an end is off the map or in a wall, or the rules do not suit the map or each other.
    pub fn solve(self, map: &impl Map) -> Result<Answer> {
        Searcher::new().find(map, self).cloned()
    }
}
