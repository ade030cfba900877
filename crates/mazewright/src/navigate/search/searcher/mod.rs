//! The reusable searcher.

mod readings;
mod regions;

use std::fmt;

pub use regions::Region;

use self::regions::Crossing;
use super::Effort;
use super::answer::{Answer, Status};
use super::engine::Engine;
use super::map::Map;
use super::query::{Query, Solver};
use super::question::Question;
use super::range::{RangeQuery, Reach, Spread};
use super::route::Route;
use super::survey::Impasse;
use super::tables::Tables;
use super::task::Task;
use crate::base::cost::Cost;
use crate::base::error::{Error, Result};
use crate::base::event::{Event, Observer};
use crate::base::geometry::Point;
use crate::map::cell_tiles::{cell_of, tile_of};
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::level::Level;
use crate::navigate::derived_maps::{DerivedGrids, DerivedMaze};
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
#[doc(alias("pathfinder", "path finder", "search context", "open list"))]
pub struct Searcher {
    asked: Asked,
    state: State,
    /// The map that the last search ran on.
    revision: Revision,
    engine: Engine,
    answer: Answer,
    tables: Tables,
    spread: Spread,
    crossing: Crossing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Idle,
    Paused,
    Done,
    /// An index gave the answer, so nothing was searched.
    LookedUp,
}

/// The question, and the maps that stand in for the one that it is asked of.
#[derive(Clone, Default)]
struct Asked {
    question: Question,
    derived_grids: DerivedGrids,
    derived_maze: DerivedMaze,
    tile_goals: Vec<Point>,
}

impl Asked {
    /// The map as the unit sees it.
    fn searched<'a>(&'a self, map: MapRef<'a>) -> MapRef<'a> {
        match map {
            MapRef::Tiles(grid) => MapRef::Tiles(self.derived_grids.seen(grid).positions),
            MapRef::Cells(_) if self.question.avoided.is_empty() => map,
            MapRef::Cells(_) => self.derived_maze.cells().map_or(map, MapRef::Cells),
        }
    }

    fn task<'a>(&'a self, map: MapRef<'a>, in_tiles: bool) -> Task<'a> {
        let Question { mut start, ref goals, mut rules, area, .. } = self.question;
        let (mut goals, mut searched) = (goals, self.searched(map));
        if in_tiles {
            start = tile_of(start);
            goals = &self.tile_goals;
            rules.within = rules.within.saturating_mul(2);
            searched = self.derived_maze.tiles().map_or(searched, MapRef::Tiles);
        }
        let (graph, grid) = (Graph::new(searched, rules.moves), searched.grid());
        let tiles = map.grid().map(|real| self.derived_grids.seen(real).tiles).or(grid);
        Task { graph, grid, tiles, real: map, start, goals, is_to_area: area.is_some(), rules, may_resume: true }
    }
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
            asked: Asked::default(),
            state: State::Idle,
            revision: Revision::default(),
            engine: Engine::default(),
            answer: Answer::empty(),
            tables: Tables::default(),
            spread: Spread::default(),
            crossing: Crossing::default(),
        }
    }

    /// Answers a query. The answer is kept until the next one; clone it to keep it longer.
    ///
    /// # Errors
    /// As [`Query::solve`].
    pub fn find(&mut self, map: &impl Map, query: Query<'_>) -> Result<&Answer> {
        match map.in_doubt() {
            Some(level) => self.find_in_each_reading(level, query),
            None if map.look_up(&query, &mut self.answer, &mut self.tables)? => {
                self.asked.question.set(&query);
                (self.state, self.revision) = (State::LookedUp, map.map_ref().revision());
                Ok(&self.answer)
            }
            None => self.search(map.map_ref(), &query, Observer::SILENT),
        }
    }

    /// Answers a query exactly as [`find`](Self::find) does, and tells `observer` each step on the way.
    ///
    /// Jump point search works on a [`Maze`](crate::Maze) in tiles, and reports positions in tiles.
    ///
    /// # Errors
    /// As [`Query::solve`].
    pub fn observe(&mut self, map: &impl Map, query: Query<'_>, observer: impl FnMut(Event)) -> Result<&Answer> {
        if let Some(level) = map.in_doubt() {
            readings::common_answer(level, query)?;
        }
        Observer::telling(observer, |observer| self.search(map.map_ref(), &query, observer))
    }

    /// Gives the last query so many more expansions.
    ///
    /// After an edit the search starts over, unless it has not yet looked at the edited tiles and still has the same
    /// goals.
    ///
    /// # Errors
    /// If there is no query to go on with, or a change to the map has walled in its start.
    pub fn resume(&mut self, map: &impl Map, expansions: u64) -> Result<&Answer> {
        self.resume_on(map.map_ref(), expansions)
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

    /// The best route that a search has found before its budget ran out: to the position nearest a goal, of those that
    /// it knows a way to. A unit can set off along it while the search goes on. `None` unless the search [can
    /// resume](Answer::can_resume).
    ///
    /// ```
    /// use mazewright::{Grid, Point, Query, Searcher, Solver};
    ///
    /// let (grid, mut searcher) = (Grid::new(99, 1)?, Searcher::new());
    /// searcher.find(&grid, Query::new((0, 0), (98, 0)).solver(Solver::AStar).budget(10))?;
    /// let so_far = searcher.route_so_far(&grid)?.expect("the search is paused");
    /// assert_eq!(so_far.points().last(), Some(&Point::new(10, 0)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the last query was not asked or resumed on this map as it is now.
    pub fn route_so_far(&mut self, map: &impl Map) -> Result<Option<&Route>> {
        self.route_so_far_on(map.map_ref())
    }

    /// Finds everywhere that a unit can go with its points of movement. The last query is forgotten.
    ///
    /// ```
    /// use mazewright::{Grid, RangeQuery, Searcher};
    ///
    /// let (grid, mut searcher) = (Grid::from_costs(4, 1, &[1, 1, 1, 9])?, Searcher::new());
    /// let reach = searcher.reach(&grid, RangeQuery::new((0, 0), 3))?;
    /// assert_eq!(reach.tiles().count(), 3);
    /// assert_eq!(reach.route((2, 0)).map(|route| route.steps()), Some(2));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the unit cannot be at its start, a tile is off the map, or the rules do not suit the map or each other.
    pub fn reach<'a>(&'a mut self, map: &'a impl Map, query: RangeQuery<'_>) -> Result<Reach<'a>> {
        self.forget();
        self.spread.run(map.tiles()?, query, &mut self.asked.derived_grids)
    }

    fn route_so_far_on(&mut self, map: MapRef<'_>) -> Result<Option<&Route>> {
        self.check_is_current(map)?;
        if self.state != State::Paused {
            return Ok(None);
        }
        let in_tiles = self.searches_maze_in_tiles(map);
        self.engine.trace_best_so_far(&self.asked.task(map, in_tiles), &mut self.answer.route)?;
        self.finish_route(map);
        Ok(Some(&self.answer.route))
    }

    fn explain_on(&mut self, map: MapRef<'_>) -> Result<Option<Impasse>> {
        self.check_is_current(map)?;
        if !matches!(self.answer.status, Status::Unreachable | Status::Partial) {
            return Ok(None);
        }
        self.work(map, u64::MAX, Observer::SILENT)?;
        let end = self.answer.route().and_then(|route| route.points().last().copied());
        if end.is_none() || self.searches_maze_in_tiles(map) {
            let impasse = self.engine.impasse(&self.asked.task(map, false))?;
            if end.is_none() {
                return Ok(impasse);
            }
        }
        Ok(end.map(|closest| Impasse { region: self.engine.surveyed(), closest, goal: self.answer.goal }))
    }

    fn check_is_current(&self, map: MapRef<'_>) -> Result<()> {
        if self.state == State::Idle || self.revision != map.revision() {
            return Err(Error::invalid("there is no search of this map as it is now")
                .with_fix("ask a query first, or resume it"));
        }
        Ok(())
    }

    fn search(&mut self, map: MapRef<'_>, query: &Query<'_>, observer: Observer<'_>) -> Result<&Answer> {
        self.state = State::Idle;
        self.asked.question.set(query);
        self.work(map, query.rules.budget, observer)
    }

    fn find_in_each_reading(&mut self, level: &Level, query: Query<'_>) -> Result<&Answer> {
        let common = readings::common_answer(level, query)?;
        self.search(level.map_ref(), &query, Observer::SILENT)?;
        if let Some(common) = common {
            self.answer = common;
            self.state = State::Done;
        }
        Ok(&self.answer)
    }

    fn resume_on(&mut self, map: MapRef<'_>, expansions: u64) -> Result<&Answer> {
        if self.asked.question.is_forgotten() {
            return Err(Error::invalid("there is no search to resume").with_fix("ask a query with a budget first"));
        }
        if self.revision != map.revision() {
            let was_paused = std::mem::replace(&mut self.state, State::Idle) == State::Paused;
            if was_paused && self.survives_edits(map)? {
                self.state = State::Paused;
            }
        }
        self.work(map, expansions, Observer::SILENT)
    }

    /// Lends out the memory, for a query that an index answers.
    #[inline]
    pub(crate) fn lend(&mut self) -> (&mut Answer, &mut Tables) {
        self.forget();
        (&mut self.answer, &mut self.tables)
    }

    /// Drops the last query, so that it cannot be resumed.
    #[inline]
    fn forget(&mut self) {
        self.state = State::Idle;
        self.asked.question.forget();
    }

    fn work(&mut self, map: MapRef<'_>, budget: u64, observer: Observer<'_>) -> Result<&Answer> {
        let is_new = match std::mem::replace(&mut self.state, State::Idle) {
            State::Idle | State::LookedUp => true,
            State::Paused => false,
            State::Done => {
                self.state = State::Done;
                return Ok(&self.answer);
            }
        };
        if is_new {
            self.prepare(map)?;
            self.engine.work.effort = Effort::default();
        }
        let effort = &mut self.engine.work.effort;
        effort.limit = effort.expanded.saturating_add(budget);

        let in_tiles = self.searches_maze_in_tiles(map);
        let task = self.asked.task(map, in_tiles);
        if is_new {
            self.engine.begin(&task, observer)?;
        }
        self.engine.run(&task, &mut self.answer, observer)?;
        self.state = if self.answer.can_resume { State::Paused } else { State::Done };
        if self.answer.route().is_some() {
            self.finish_route(map);
            if in_tiles {
                self.answer.goal = cell_of(self.answer.goal).unwrap_or_default();
            }
        }
        Ok(&self.answer)
    }

    fn survives_edits(&mut self, map: MapRef<'_>) -> Result<bool> {
        if map.grid().is_none_or(|grid| grid.journal().since(self.revision).is_none()) {
            return Ok(false);
        }
        self.prepare(map)?;
        self.engine.survives_edits(&self.asked.task(map, false))
    }

    /// Puts a route that has just been traced on a maze in that maze's own terms.
    fn finish_route(&mut self, map: MapRef<'_>) {
        let MapRef::Cells(maze) = map else { return };
        if self.searches_maze_in_tiles(map) {
            let route = &mut self.answer.route;
            route.points.retain_mut(|at| cell_of(*at).map(|cell| *at = cell).is_some());
            route.cost = Cost::new(route.steps() as u64, 0);
        }
        self.answer.route.note_headings(maze);
    }

    fn searches_maze_in_tiles(&self, map: MapRef<'_>) -> bool {
        matches!(map, MapRef::Cells(_)) && self.asked.question.rules.solver == Solver::Jps
    }

    pub(crate) fn last_route(&self) -> Option<&Route> {
        self.answer.route()
    }

    /// The map as the unit of the last query sees it.
    pub(crate) fn searched<'a>(&'a mut self, map: MapRef<'a>) -> Result<MapRef<'a>> {
        if let (State::LookedUp, MapRef::Tiles(grid)) = (self.state, map) {
            self.asked.derived_grids.refresh(grid, &self.asked.question.unit, &[], None)?;
        }
        Ok(self.asked.searched(map))
    }

    fn prepare(&mut self, map: MapRef<'_>) -> Result<()> {
        self.asked.question.settle(map)?;
        let Question { start, goals, avoided, unit, rules, .. } = &self.asked.question;
        self.revision = map.revision();
        self.answer.route.reset(map, rules.moves);
        self.answer.route.set_unit(unit, avoided);
        match map {
            MapRef::Tiles(grid) => {
                self.asked.derived_grids.refresh(grid, unit, avoided, Some((*start, rules.moves)))?;
                self.asked.question.check_jumps(self.asked.derived_grids.seen(grid).tiles)?;
            }
            MapRef::Cells(maze) => {
                if !avoided.is_empty() {
                    self.asked.derived_maze.refresh_cells(maze, avoided, *start);
                }
                if self.searches_maze_in_tiles(map) {
                    self.asked.tile_goals.clear();
                    self.asked.tile_goals.extend(goals.iter().copied().map(tile_of));
                    self.asked.derived_maze.refresh_tiles(maze, avoided, *start)?;
                }
            }
        }
        Ok(())
    }
}

impl Query<'_> {
    /// Answers the question. To ask many, keep a [`Searcher`], which reuses its memory.
    ///
    /// # Errors
    /// If an end is off the map, the start is in a wall, the rules do not suit the map or each other, or the answer depends on
    /// one of a level's [doubts](Level::doubts).
    pub fn solve(self, map: &impl Map) -> Result<Answer> {
        Searcher::new().find(map, self).cloned()
    }
}
