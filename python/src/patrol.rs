//! A walker that goes from waypoint to waypoint.

use std::sync::Arc;

use mazewright::Point;
use mazewright_app::route::PatrolOptions;
use parking_lot::Mutex;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyDict;

use crate::map::Map;
use crate::options::{Options, Position, Value, point, position};
use crate::refusal::Result;
use crate::state::{self, Recipe};

/// Its lock is taken after the map's.
#[pyclass(frozen, module = "mazewright._core")]
pub(crate) struct Patrol(Arc<Mutex<mazewright::Patrol>>);

#[pymethods]
impl Patrol {
    #[new]
    fn new(map: &Map, waypoints: &Bound<'_, PyAny>, options: &Bound<'_, PyDict>) -> Result<Self> {
        let rules: PatrolOptions = Options::read(options, Options::declared)?;
        let waypoints = Vec::<Point>::of("waypoints", waypoints)?;
        Ok(Self(Arc::new(rules.through(&waypoints, map.index(options.py()).level())?.into())))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Recipe<'py>> {
        let saved = state::save(&*self.0.lock_py_attached(py))?;
        state::recipe(py, "load_patrol", saved)
    }

    fn next(&self, py: Python<'_>, map: &Map, at: Position) -> Result<Position> {
        let patrol = self.0.clone();
        map.ask(py, move |index, _| Ok(position(patrol.lock().next(index, point(at))?)))
    }
}

#[pyfunction]
pub(crate) fn load_patrol(saved: &[u8]) -> Result<Patrol> {
    Ok(Patrol(Arc::new(Mutex::new(state::load(saved)?))))
}
