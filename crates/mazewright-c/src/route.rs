//! Finding routes.

use std::mem::MaybeUninit;
use std::sync::{Mutex, MutexGuard};

use mazewright::{Answer, Grid, Heuristic, Point, Query, Route, Searcher, Solver, Status};

use crate::boundary::{Buffer, Changed, Out, Result, call, invalid, lock, make, meaning, mw_status, need};
use crate::grid::{mw_grid, read};
use crate::unit::{mw_unit, or_usual};
use crate::values::{NOWHERE, any_direction, limit, mw_direction, mw_point, points, whole};

/// The memory that searches work in. Keep it, and it stops allocating.
///
/// Calls on one searcher take turns, so give each thread its own.
pub struct mw_searcher(Mutex<Searcher>);

#[inline]
pub fn take(searcher: Option<&mw_searcher>) -> Result<MutexGuard<'_, Searcher>> {
    lock("the searcher", searcher.map(|searcher| &searcher.0))
}

/// How to search.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_solver {
    /// The fastest way to a cheapest route. Only this uses an index.
    MW_SOLVER_AUTO = 0,
    /// A*, as the textbook has it.
    MW_SOLVER_A_STAR = 1,
    /// Dijkstra's algorithm.
    MW_SOLVER_DIJKSTRA = 2,
    /// Jump point search, for plain squares of one cost.
    MW_SOLVER_JUMP_POINTS = 3,
    /// From both ends at once.
    MW_SOLVER_BIDIRECTIONAL = 4,
    /// Breadth-first search: the fewest steps, whatever they cost.
    MW_SOLVER_BREADTH_FIRST = 5,
    /// Greedy best-first search, whose route need not be cheapest.
    MW_SOLVER_GREEDY = 6,
    /// Depth-first search, whose route need not be cheapest.
    MW_SOLVER_BACKTRACK = 7,
}

const SOLVERS: [Solver; 8] = [
    Solver::Auto,
    Solver::AStar,
    Solver::Dijkstra,
    Solver::Jps,
    Solver::Bidirectional,
    Solver::Bfs,
    Solver::Greedy,
    Solver::Backtrack,
];

/// How A* or greedy search guesses at the rest of the way.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_heuristic {
    /// The best guess that is never too high.
    MW_HEURISTIC_BEST = 0,
    /// The columns plus the rows.
    MW_HEURISTIC_MANHATTAN = 1,
    /// The length of an 8-way walk.
    MW_HEURISTIC_OCTILE = 2,
    /// The straight line.
    MW_HEURISTIC_EUCLIDEAN = 3,
    /// The greater of the columns and the rows.
    MW_HEURISTIC_CHEBYSHEV = 4,
}

const HEURISTICS: [Option<Heuristic>; 5] =
    [None, Some(Heuristic::Manhattan), Some(Heuristic::Octile), Some(Heuristic::Euclidean), Some(Heuristic::Chebyshev)];

/// Which positions of a route are written. Each list begins with the start.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_path_form {
    /// Every tile.
    MW_PATH_FORM_TILES = 0,
    /// The ends and the turns.
    MW_PATH_FORM_TURNS = 1,
    /// The turns of a shortest walk at any angle. It takes a search of its own, and the cost stays that of the tiles.
    MW_PATH_FORM_SMOOTH = 2,
    /// None, for when only the cost is wanted.
    MW_PATH_FORM_NONE = 3,
}

/// The rules of a search. Null, or all zeros, asks for every tile of a cheapest 4-way route.
#[repr(C)]
pub struct mw_route_options<'a> {
    /// Who moves.
    pub unit: Option<&'a mw_unit>,
    /// Tiles that are closed for this search, such as those that other units stand on.
    pub avoid: *const mw_point,
    /// How many there are.
    pub avoid_count: usize,
    /// Stop where a goal is at most so many moves away. That goal may be a wall.
    pub within: i32,
    /// Stop where a goal can be seen within this range.
    pub in_sight: i32,
    /// Pause after so many expansions, about 40,000 to a millisecond. `mw_resume` goes on.
    pub budget: i32,
    /// With no route, go as near to a goal as can be.
    pub nearest: bool,
    /// Of the cheapest routes, take one with the fewest turns.
    pub fewest_turns: bool,
    /// Which positions to write.
    pub form: MaybeUninit<mw_path_form>,
    /// How to search.
    pub solver: MaybeUninit<mw_solver>,
    /// The guess of A* or greedy search.
    pub heuristic: MaybeUninit<mw_heuristic>,
    /// What A* multiplies its guess by. Over 1 it is sooner, and its route may cost more.
    pub weight: f64,
    /// The order in which breadth-first search and backtracking try the four straight directions.
    pub order: [MaybeUninit<mw_direction>; 4],
}

/// How a search ended.
#[repr(i32)]
pub enum mw_outcome {
    /// There is no route.
    MW_OUTCOME_UNREACHABLE = 0,
    /// The route leads to a goal.
    MW_OUTCOME_FOUND = 1,
    /// There is none to a goal, and this one leads as near as can be.
    MW_OUTCOME_PARTIAL = 2,
    /// The budget ran out, and there is no route yet.
    MW_OUTCOME_PAUSED = 3,
}

/// What a search found.
#[repr(C)]
pub struct mw_route {
    /// What the route costs. With no route it is infinite.
    pub cost: f64,
    /// The number of positions in the path, both ends included. With no route it is 0.
    pub length: usize,
    /// How the search ended.
    pub outcome: mw_outcome,
    /// The goal that was reached, or else (-1, -1).
    pub goal: mw_point,
}

#[inline]
fn form_of(given: MaybeUninit<mw_path_form>) -> Result<mw_path_form> {
    use mw_path_form::*;
    meaning("form of path", given, &[MW_PATH_FORM_TILES, MW_PATH_FORM_TURNS, MW_PATH_FORM_SMOOTH, MW_PATH_FORM_NONE])
}

#[inline]
pub unsafe fn ruled<'a>(query: Query<'a>, options: Option<&mw_route_options<'a>>, grid: &Grid) -> Result<Query<'a>> {
    let Some(options) = options else { return Ok(query) };
    let mut query = query
        .unit(or_usual(options.unit))
        .avoid(unsafe { points("a tile to avoid", options.avoid, options.avoid_count, grid) }?)
        .within(whole("within", options.within)?)
        .budget(limit("a budget", options.budget)?)
        .nearest(options.nearest)
        .fewest_turns(options.fewest_turns)
        .solver(meaning("solver", options.solver, &SOLVERS)?);
    if options.in_sight != 0 {
        query = query.in_sight(whole("a range of sight", options.in_sight)?);
    }
    if let Some(heuristic) = meaning("heuristic", options.heuristic, &HEURISTICS)? {
        query = query.heuristic(heuristic);
    }
    if options.weight != 0.0 {
        query = query.weight(options.weight);
    }
    let [first, second, third, fourth] = options.order;
    match [any_direction(first)?, any_direction(second)?, any_direction(third)?, any_direction(fourth)?] {
        [None, None, None, None] => Ok(query),
        [Some(first), Some(second), Some(third), Some(fourth)] => Ok(query.order([first, second, third, fourth])),
        _ => Err(invalid("an order needs four directions")),
    }
}

/// Where a route is written.
pub struct Written<'a> {
    path: Buffer<'a, mw_point>,
    route: &'a mut MaybeUninit<mw_route>,
    form: mw_path_form,
}

impl<'a> Written<'a> {
    #[inline]
    pub unsafe fn new(
        path: *mut mw_point,
        capacity: usize,
        route: Out<'a, mw_route>,
        form: mw_path_form,
    ) -> Result<Self> {
        Ok(Self { path: unsafe { Buffer::new(path, capacity) }?, route: need("the place for the route", route)?, form })
    }

    #[inline]
    pub fn route(self, route: Option<&Route>, outcome: mw_outcome, goal: Option<Point>, grid: &Grid) -> Result<()> {
        let turns = match (route, self.form) {
            (Some(route), mw_path_form::MW_PATH_FORM_TURNS) => route.waypoints(),
            (Some(route), mw_path_form::MW_PATH_FORM_SMOOTH) => route.smoothed(grid),
            _ => Vec::new(),
        };
        let tiles = route.filter(|_| matches!(self.form, mw_path_form::MW_PATH_FORM_TILES));
        let points = tiles.map_or(&turns[..], Route::points);
        let cost = route.map_or(f64::INFINITY, |route| route.cost().to_f64());
        self.route.write(mw_route { cost, length: points.len(), outcome, goal: goal.map_or(NOWHERE, Into::into) });
        self.path.fill(points.iter().map(|&at| at.into()), &mut MaybeUninit::uninit())
    }

    #[inline]
    fn answer(self, answer: &Answer, grid: &Grid) -> Result<()> {
        let outcome = match answer.status() {
            Status::Found => mw_outcome::MW_OUTCOME_FOUND,
            Status::Partial => mw_outcome::MW_OUTCOME_PARTIAL,
            _ if answer.can_resume() => mw_outcome::MW_OUTCOME_PAUSED,
            _ => mw_outcome::MW_OUTCOME_UNREACHABLE,
        };
        let goal = answer.goal().filter(|_| answer.status() == Status::Found);
        self.route(answer.route(), outcome, goal, grid)
    }
}

/// Makes a searcher.
#[unsafe(no_mangle)]
pub extern "C" fn mw_searcher_new(searcher: Out<Option<Box<mw_searcher>>>) -> mw_status {
    make(searcher, || Ok(mw_searcher(Mutex::default())))
}

/// Frees a searcher.
#[unsafe(no_mangle)]
pub extern "C" fn mw_searcher_free(searcher: Option<Box<mw_searcher>>) {
    drop(searcher);
}

/// Finds a cheapest route, and writes its positions to `path`. `options` may be null.
///
/// If there is none, the status is still `MW_OK`, and `route` says so. With `MW_SHORT_BUFFER`, `route` is written too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_find_path(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    start: mw_point,
    goal: mw_point,
    options: Option<&mw_route_options>,
    path: *mut mw_point,
    capacity: usize,
    route: Out<mw_route>,
) -> mw_status {
    unsafe { mw_find_path_to_any(searcher, grid, start, &raw const goal, 1, options, path, capacity, route) }
}

/// The same, to whichever of some goals is cheapest to reach.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_find_path_to_any(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    start: mw_point,
    goals: *const mw_point,
    goal_count: usize,
    options: Option<&mw_route_options>,
    path: *mut mw_point,
    capacity: usize,
    route: Out<mw_route>,
) -> mw_status {
    call(|| {
        let form = options.map_or(Ok(mw_path_form::MW_PATH_FORM_TILES), |options| form_of(options.form))?;
        let written = unsafe { Written::new(path, capacity, route, form) }?;
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        let start = start.on("the start", index.grid())?;
        let query = match unsafe { points("the goal", goals, goal_count, index.grid()) }? {
            &[goal] => Query::new(start, goal),
            goals => Query::to_any(start, goals),
        };
        written.answer(searcher.find(&*index, unsafe { ruled(query, options, index.grid()) }?)?, index.grid())
    })
}

/// Gives a search that has paused so many more expansions, or with 0 all that it needs. It follows any edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_resume(
    searcher: Changed<mw_searcher>,
    grid: Option<&mw_grid>,
    budget: i32,
    form: MaybeUninit<mw_path_form>,
    path: *mut mw_point,
    capacity: usize,
    route: Out<mw_route>,
) -> mw_status {
    call(|| {
        let written = unsafe { Written::new(path, capacity, route, form_of(form)?) }?;
        let (mut searcher, index) = (take(searcher)?, read(grid)?);
        written.answer(searcher.resume(&*index, limit("a budget", budget)?)?, index.grid())
    })
}
