//! Many agents: a step at a time, or planned to the end.

use std::sync::Arc;
use std::time::Instant;

use mazewright::{Agent, Point};
use mazewright_app::crowd::{AgentOptions, Numbered};
use mazewright_app::tiles::Tiles;
use mazewright_app::{Movement, plan::Request};
use parking_lot::{Mutex, MutexGuard};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::PyDict;

use crate::arrays::{Plane, Positions, pair, positions, room_for, shaped};
use crate::batch::trips;
use crate::map::Map;
use crate::options::{Options, Position, Value, point, position};
use crate::refusal::Result;
use crate::state::{self, Recipe};
use crate::work::watched_if;

/// With fewer agents times tiles, even a first step is over in a fraction of a second.
const SIZE_OF_LONG_STEP: u64 = 1 << 24;

/// Whoever needs the map too takes the crowd's lock first.
#[pyclass(frozen, module = "mazewright._core")]
pub(crate) struct Crowd(Arc<Mutex<Numbered>>);

impl Crowd {
    fn of(crowd: mazewright::Crowd, added: Vec<Agent>) -> Self {
        Self(Arc::new(Mutex::new(Numbered { crowd, added })))
    }

    fn members(&self, py: Python<'_>) -> MutexGuard<'_, Numbered> {
        self.0.lock_py_attached(py)
    }

    fn member(&self, number: &Bound<'_, PyAny>) -> Result<(MutexGuard<'_, Numbered>, Agent)> {
        let place = number.extract::<usize>().ok();
        let members = self.members(number.py());
        if let Some(agent) = place.and_then(|place| members.agent(place)) {
            return Ok((members, agent));
        }
        drop(members);
        Err(PyIndexError::new_err(format!("the crowd has no agent {number}; use a number that add() gave")).into())
    }
}

#[pymethods]
impl Crowd {
    #[new]
    fn new(map: &Map, options: &Bound<'_, PyDict>) -> Result<Self> {
        let movement: Movement = Options::read(options, Options::declared)?;
        Ok(Self::of(mazewright::Crowd::new(movement.on(map.index(options.py()).level())), Vec::new()))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Recipe<'py>> {
        let members = self.members(py);
        let saved = state::save(&(&members.crowd, &members.added))?;
        drop(members);
        state::recipe(py, "load_crowd", saved)
    }

    fn add(
        &self,
        map: &Map,
        start: Position,
        goal: Position,
        scale: f64,
        options: &Bound<'_, PyDict>,
    ) -> Result<usize> {
        let (py, agent): (_, AgentOptions) = (options.py(), Options::read(options, Options::declared)?);
        Ok(self.members(py).add(&map.index(py), [start, goal].map(point), &agent, scale)?)
    }

    fn order(&self, py: Python<'_>, map: &Map, numbers: Vec<Bound<'_, PyAny>>, goal: Position) -> Result<()> {
        let agents: Vec<Agent> = numbers.iter().map(|number| Ok(self.member(number)?.1)).collect::<Result<_>>()?;
        Ok(self.members(py).crowd.order(&*map.index(py), &agents, point(goal))?)
    }

    fn set_speed(&self, agent: &Bound<'_, PyAny>, speed: &Bound<'_, PyAny>, scale: f64) -> Result<()> {
        let speed = f64::of("speed", speed)?;
        let (mut members, agent) = self.member(agent)?;
        Ok(members.set_speed(agent, speed, scale)?)
    }

    fn is_at_goal(&self, agent: &Bound<'_, PyAny>) -> Result<bool> {
        let (members, agent) = self.member(agent)?;
        Ok(members.crowd.is_at_goal(agent))
    }

    fn route<'py>(&self, map: &Map, agent: &Bound<'py, PyAny>) -> Result<Positions<'py>> {
        let (py, (mut members, agent)) = (agent.py(), self.member(agent)?);
        let route = members.crowd.route(&*map.index(py), agent)?;
        drop(members);
        Ok(positions(py, &route))
    }

    /// As columns and rows.
    fn exact_positions<'py>(&self, py: Python<'py>) -> Plane<'py, f64> {
        let numbers = self.members(py).exact_positions();
        shaped(py, [numbers.len() / 2, 2], numbers)
    }

    fn remove(&self, agent: &Bound<'_, PyAny>) -> Result<()> {
        let (mut members, agent) = self.member(agent)?;
        members.crowd.remove(agent);
        Ok(())
    }

    fn place(&self, py: Python<'_>, map: &Map, agent: &Bound<'_, PyAny>, at: Position) -> Result<()> {
        let (mut members, agent) = self.member(agent)?;
        Ok(members.crowd.place(map.index(py).grid()?, agent, point(at))?)
    }

    fn set_goal(&self, agent: &Bound<'_, PyAny>, goal: Position) -> Result<()> {
        let (mut members, agent) = self.member(agent)?;
        members.crowd.set_goal(agent, point(goal));
        Ok(())
    }

    fn set_held(&self, agent: &Bound<'_, PyAny>, held: &Bound<'_, PyAny>) -> Result<()> {
        let is_held = bool::of("held", held)?;
        let (mut members, agent) = self.member(agent)?;
        members.crowd.set_held(agent, is_held);
        Ok(())
    }

    fn position(&self, agent: &Bound<'_, PyAny>) -> Result<Position> {
        let (members, agent) = self.member(agent)?;
        Ok(position(members.crowd.position(agent).unwrap_or_default()))
    }

    fn goal(&self, agent: &Bound<'_, PyAny>) -> Result<Position> {
        let (members, agent) = self.member(agent)?;
        Ok(position(members.crowd.goal(agent).unwrap_or_default()))
    }

    fn agents(&self, py: Python<'_>) -> Vec<usize> {
        let members = self.members(py);
        members.numbers(members.crowd.agents().map(|(agent, _)| agent))
    }

    fn positions<'py>(&self, py: Python<'py>) -> Positions<'py> {
        let points: Vec<Point> = self.members(py).crowd.agents().map(|(_, at)| at).collect();
        positions(py, &points)
    }

    fn has_arrived(&self, py: Python<'_>) -> bool {
        self.members(py).crowd.has_arrived()
    }

    fn stuck(&self, steps: &Bound<'_, PyAny>) -> Result<Vec<usize>> {
        let patience = u32::of("steps", steps)?;
        let members = self.members(steps.py());
        Ok(members.numbers(members.crowd.stuck(patience)))
    }

    fn step(&self, map: &Map, options: &Bound<'_, PyDict>) -> Result<()> {
        let py = options.py();
        let budget = Options::read(options, |options| options.or("budget", u64::MAX))?;
        let agents = self.members(py).crowd.agents().count() as u64;
        let (members, shared) = (self.0.clone(), map.shared());
        watched_if(py, agents.saturating_mul(map.tiles()) > SIZE_OF_LONG_STEP, move || {
            let crowd = &mut members.lock().crowd;
            Ok(crowd.step_within(&*shared.index.read(), budget)?)
        })
    }
}

#[pyfunction]
pub(crate) fn load_crowd(saved: &[u8]) -> Result<Crowd> {
    let (crowd, added) = state::load(saved)?;
    Ok(Crowd::of(crowd, added))
}

/// Returns the fields of a Python `Plan`.
#[pyfunction]
pub(crate) fn plan<'py>(
    map: &Map,
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<Bound<'py, PyDict>> {
    let py = options.py();
    let trips = trips(starts, goals)?;
    let request: Request = Options::read(options, Options::declared)?;
    let report = map.work(py, move |shared, stop| {
        // A copy, so that edits need not wait for seconds.
        let level = shared.index.read().level().clone();
        let began = Instant::now();
        Ok(request.run_for(&level, &trips, || began.elapsed(), |_| stop.check())?)
    })?;
    let mut paths = None;
    if let Some(plan) = &report.plan {
        let ticks = plan.makespan() + 1;
        let mut numbers = room_for(report.agents * ticks * 2, "the plan's paths")?;
        for path in plan.paths() {
            numbers.extend((0..ticks).flat_map(|tick| pair(path[tick.min(path.len() - 1)])));
        }
        paths = Some(shaped(py, [report.agents, ticks, 2], numbers));
    }
    let fields = PyDict::new(py);
    fields.set_item("status", report.status.name())?;
    fields.set_item("paths", paths)?;
    fields.set_item("makespan", report.makespan)?;
    fields.set_item("sum_of_costs", report.sum_of_costs)?;
    fields.set_item("lower_bound", report.lower_bound)?;
    Ok(fields)
}
