//! One route, and the index that finds routes faster.

use std::sync::Arc;

use mazewright::{Area, Level, Moves, Point, Solver, Status};
use mazewright_app::route::{SlicedSearch, Trip, Walk};
use mazewright_app::tiles::{IndexOptions, Tiles};
use mazewright_app::{Endpoints, solve};
use parking_lot::{Mutex, RwLockUpgradableReadGuard};
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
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
    fn of(Walk { route, status, goal, solver, expanded }: Walk, trip: &Trip, level: &Level) -> Self {
        Self { walk: route, moves: trip.options.unit.movement.on(level), status, goal, solver, expanded }
    }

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
        let waypoints = map.ask(py, move |index, _| Ok(solve::smoothed(&route.walk, index.level(), route.moves)?))?;
        Ok(positions(py, &waypoints))
    }

    fn holds(&self, map: &Map, steps_taken: &Bound<'_, PyAny>) -> Result<bool> {
        let steps = u32::of("steps_taken", steps_taken)?;
        Ok(self.walk.holds(map.index(steps_taken.py()).grid()?, steps as usize))
    }

    /// `map` is the one that it was found on.
    fn to_tiles(&self, py: Python<'_>, map: &Map) -> Result<Self> {
        let goal = self.goal.map(|goal| map.index(py).level().tile(goal));
        Ok(Self { walk: self.walk.to_tiles()?, goal, ..*self })
    }
}

#[pyfunction]
pub(crate) fn load_route(saved: &[u8]) -> Result<Route> {
    let (walk, moves, status, goal, solver, expanded): (_, _, String, _, String, _) = state::load(saved)?;
    Ok(Route { walk, moves, status: status.parse()?, goal, solver: solver.parse()?, expanded })
}

/// Two opposite corners.
pub(crate) type Corners = (Position, Position);

/// Ends that are left out are the map's own.
pub(crate) fn trip(
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<Corners>,
    options: &Bound<'_, PyDict>,
) -> Result<Trip> {
    Ok(Trip {
        ends: Endpoints { start: start.map(point), goals: goals.into_iter().map(point).collect() },
        area: area.map(|(corner, opposite)| Area::new(point(corner), point(opposite))),
        options: Options::read(options, Options::declared)?,
    })
}

#[pyfunction]
pub(crate) fn find_path(
    map: &Map,
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<Corners>,
    options: &Bound<'_, PyDict>,
) -> Result<Option<Route>> {
    let trip = trip(start, goals, area, options)?;
    map.ask(options.py(), move |index, scratch| {
        Ok(trip.find(index, &mut scratch.searcher)?.map(|walk| Route::of(walk, &trip, index.level())))
    })
}

/// Returns the fields of a Python `Impasse`.
#[pyfunction]
pub(crate) fn explain(
    map: &Map,
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<Corners>,
    options: &Bound<'_, PyDict>,
) -> Result<Option<(u64, Position, Position)>> {
    let trip = trip(start, goals, area, options)?;
    let impasse = map.ask(options.py(), move |index, scratch| Ok(trip.explain(index, &mut scratch.searcher)?))?;
    Ok(impasse.map(|impasse| (impasse.region, position(impasse.closest), position(impasse.goal))))
}

/// Its lock is taken after the map's, and never with the GIL held.
#[pyclass(frozen, module = "mazewright._core")]
pub(crate) struct Search(Arc<Mutex<SlicedSearch>>);

#[pymethods]
impl Search {
    #[new]
    fn new(
        start: Option<Position>,
        goals: Vec<Position>,
        area: Option<Corners>,
        options: &Bound<'_, PyDict>,
    ) -> Result<Self> {
        Ok(Self(Arc::new(Mutex::new(trip(start, goals, area, options)?.into()))))
    }

    fn run(&self, map: &Map, expansions: &Bound<'_, PyAny>) -> Result<Option<Route>> {
        let (search, most) = (self.0.clone(), u64::of("expansions", expansions)?);
        map.ask(expansions.py(), move |index, _| {
            let mut search = search.lock();
            Ok(search.run(index, most)?.map(|walk| Route::of(walk, search.trip(), index.level())))
        })
    }

    fn is_paused(&self, py: Python<'_>) -> bool {
        self.0.lock_py_attached(py).is_paused()
    }
}

/// Returns why the index answers by plain search, if it does.
#[pyfunction]
pub(crate) fn build_index(map: &Map, options: &Bound<'_, PyDict>) -> Result<Option<&'static str>> {
    let (wanted, threads): (IndexOptions, _) =
        Options::read(options, |options| Ok((options.declared()?, options.threads()?)))?;
    map.work(options.py(), move |shared, stop| {
        // Queries go on meanwhile. Edits wait, since the new index would miss them.
        let index = shared.index.upgradable_read();
        let (built, fallback) = wanted.build(&index, threads)?;
        stop.check();
        *RwLockUpgradableReadGuard::upgrade(index) = built;
        Ok(fallback)
    })
}
