//! One route, and the index that finds routes faster.

use mazewright::{Answer, Area, Index, IndexBudget, Moves, Point, Searcher, Solver, Status};
use mazewright_app::board::Board;
use mazewright_app::solve::{self, Request};
use mazewright_app::{Endpoints, parse};
use parking_lot::RwLockUpgradableReadGuard;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Positions, positions};
use crate::map::Map;
use crate::options::{Options, Position, Value, point, position};
use crate::refusal::Result;
use crate::state::{self, Recipe};

#[pyclass(frozen, module = "mazewright._core")]
#[derive(Clone)]
pub(crate) struct Route {
    pub(crate) walk: mazewright::Route,
    pub(crate) moves: Moves,
    status: Status,
    goal: Option<Point>,
    solver: Solver,
    #[pyo3(get)]
    expanded: u64,
}

impl Route {
    pub(crate) fn ends(&self) -> Endpoints {
        Endpoints { start: Some(self.walk.points()[0]), goals: Vec::from_iter(self.goal) }
    }
}

#[pymethods]
impl Route {
    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Recipe<'py>> {
        let parts = (&self.walk, self.moves, self.status.name(), self.goal, self.solver.name(), self.expanded);
        state::recipe(py, "load_route", state::save(&parts)?)
    }

    fn equals(&self, other: &Self) -> bool {
        self.walk == other.walk && self.status == other.status
    }

    fn path<'py>(&self, py: Python<'py>) -> Positions<'py> {
        positions(py, self.walk.points())
    }

    fn cost(&self) -> f64 {
        self.walk.cost().to_f64()
    }

    fn steps(&self) -> usize {
        self.walk.steps()
    }

    fn status(&self) -> &'static str {
        self.status.name()
    }

    fn goal(&self) -> Option<Position> {
        self.goal.map(position)
    }

    fn algorithm(&self) -> &'static str {
        self.solver.name()
    }

    fn waypoints<'py>(&self, py: Python<'py>) -> Positions<'py> {
        positions(py, &self.walk.waypoints())
    }

    fn smoothed<'py>(&self, py: Python<'py>, map: &Map) -> Result<Positions<'py>> {
        let route = self.clone();
        let waypoints = map.agreed(py, move |level| solve::smoothed(&route.walk, level, route.moves))?;
        Ok(positions(py, &waypoints))
    }

    fn holds(&self, map: &Map, steps_taken: &Bound<'_, PyAny>) -> Result<bool> {
        let steps = u32::of("steps_taken", steps_taken)?;
        Ok(self.walk.holds(map.board(steps_taken.py()).grid()?, steps as usize))
    }

    /// `map` is the one that it was found on.
    fn to_tiles(&self, py: Python<'_>, map: &Map) -> Result<Self> {
        let goal = self.goal.map(|goal| map.board(py).level().tile(goal));
        Ok(Self { walk: self.walk.to_tiles()?, goal, ..*self })
    }
}

#[pyfunction]
pub(crate) fn load_route(saved: &[u8]) -> Result<Route> {
    let (walk, moves, status, goal, solver, expanded): (_, _, String, _, String, _) = state::load(saved)?;
    Ok(Route { walk, moves, status: status.parse()?, goal, solver: solver.parse()?, expanded })
}

/// The rules of a search, without its ends.
pub(crate) fn rules(options: &mut Options<'_>) -> Result<Request> {
    let usual = Request::default();
    Ok(Request {
        movement: options.movement()?,
        search: options.named("algorithm")?.unwrap_or(usual.search),
        profile: options.get("profile")?,
        unit_size: options.or("unit_size", usual.unit_size)?,
        avoid: options.or("avoid", Vec::new())?,
        within: options.or("within", usual.within)?,
        in_sight: options.get("in_sight")?,
        nearest: options.or("nearest", usual.nearest)?,
        fewest_turns: options.or("fewest_turns", usual.fewest_turns)?,
        budget: options.get("budget")?,
        order: options.parsed("order", parse::order)?,
        ..usual
    })
}

/// A search that gave up has not shown that there is no route, so it gives the best that it has.
pub(crate) fn route_of(
    board: &Board,
    request: &Request,
    searcher: &mut Searcher,
) -> mazewright_app::Result<Option<Route>> {
    let answer: Answer = board.find(request, searcher)?.clone();
    let level = board.level();
    let (status, goal, solver, expanded) = (answer.status(), answer.goal(), answer.solver(), answer.expanded());
    let mut walk = answer.into_route();
    if status == Status::GaveUp {
        // How far a search gets is not compared between readings.
        level.check_settled()?;
        walk = Some(board.best_so_far(request, searcher)?);
    }
    Ok(walk.map(|walk| Route { walk, moves: request.movement.on(level), status, goal, solver, expanded }))
}

/// `area` is two opposite corners. Ends that are left out are the map's own.
#[pyfunction]
pub(crate) fn find_path(
    map: &Map,
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<(Position, Position)>,
    options: &Bound<'_, PyDict>,
) -> Result<Option<Route>> {
    let mut request = Options::read(options, rules)?;
    request.ends = Endpoints { start: start.map(point), goals: goals.into_iter().map(point).collect() };
    request.area = area.map(|(corner, opposite)| Area::new(point(corner), point(opposite)));
    map.ask(options.py(), move |board, scratch| Ok(route_of(board, &request, &mut scratch.searcher)?))
}

/// Returns why the index answers by plain search, if it does.
#[pyfunction]
pub(crate) fn build_index(map: &Map, options: &Bound<'_, PyDict>) -> Result<Option<&'static str>> {
    let (movement, budget) = Options::read(options, |options| {
        let movement = options.movement()?;
        let mut budget = IndexBudget::default().threads(options.threads()?);
        if let Some(bytes) = options.get::<u64>("max_bytes")? {
            budget = budget.bytes(bytes.try_into().unwrap_or(usize::MAX));
        }
        Ok((movement, budget))
    })?;
    map.work(options.py(), move |shared, stop| {
        // Queries go on meanwhile. Edits wait, since the index would miss them.
        let board = shared.board.upgradable_read();
        let moves = movement.on(board.level());
        let index = Index::with_budget(board.grid()?.clone(), moves, budget)?;
        let fallback = index.fallback_reason();
        stop.check();
        RwLockUpgradableReadGuard::upgrade(board).adopt(index, moves);
        Ok(fallback)
    })
}
