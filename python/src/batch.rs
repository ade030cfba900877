//! Many routes at once, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering};

use mazewright::{Answer, Batch, BatchMethod, IndexBudget, Point, Query, Status};
use mazewright_app::route::RouteOptions;
use mazewright_app::tiles::Tiles;
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

use crate::arrays::{Positions, positions};
use crate::map::{Map, Shared};
use crate::options::{Options, Value};
use crate::refusal::{Refusal, Result};
use crate::work::Stop;

/// What is kept of a route: its cost, its steps, and its positions if they are wanted.
type Found = Option<(f64, usize, Option<Vec<Point>>)>;
type Columns<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<i64>>, Vec<Option<Positions<'py>>>);

struct Job {
    options: RouteOptions,
    trips: Vec<(Point, Point)>,
    threads: usize,
    keeps_paths: bool,
}

pub(crate) fn trips(starts: &Bound<'_, PyAny>, goals: &Bound<'_, PyAny>) -> Result<Vec<(Point, Point)>> {
    let starts = Vec::<Point>::of("starts", starts)?;
    let goals = Vec::<Point>::of("goals", goals)?;
    if starts.len() != goals.len() {
        let cause = format!("starts has {} positions and goals has {}", starts.len(), goals.len());
        return Err(Refusal::of_value(format!("{cause}; give one goal for each start")));
    }
    Ok(starts.into_iter().zip(goals).collect())
}

/// Returns the costs, the steps and the paths.
#[pyfunction]
pub(crate) fn find_paths<'py>(
    map: &Map,
    starts: &Bound<'py, PyAny>,
    goals: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<Columns<'py>> {
    let py = options.py();
    let trips = trips(starts, goals)?;
    let job = Options::read(options, |options| {
        Ok(Job {
            options: options.declared()?,
            trips,
            threads: options.threads()?,
            keeps_paths: options.or("paths", true)?,
        })
    })?;
    let all = map.work(py, move |shared, stop| job.run(shared, stop))?;
    let costs: Vec<f64> = all.iter().map(|found| found.as_ref().map_or(f64::INFINITY, |found| found.0)).collect();
    let steps: Vec<i64> = all.iter().map(|found| found.as_ref().map_or(-1, |found| found.1 as i64)).collect();
    let paths = all.into_iter().map(|found| Some(positions(py, &found?.2?))).collect();
    Ok((costs.into_pyarray(py), steps.into_pyarray(py), paths))
}

impl Job {
    fn run(&self, shared: &Shared, stop: &Stop) -> Result<Vec<Found>> {
        let index = shared.index.read();
        let (level, unit) = (index.level(), self.options.unit.on(index.level()));
        let mut only_moves = RouteOptions::default();
        only_moves.unit.movement = self.options.unit.movement;
        // A batch builds an index of its own, if there are enough queries to pay for it.
        let mut batch = None;
        if self.options == only_moves && !index.units().contains(&unit) {
            let (grid, budget) = (index.grid()?.clone(), IndexBudget::default().threads(self.threads));
            batch = Some(Batch::with_budget(grid, unit.moves(), BatchMethod::Auto, &self.trips, budget)?);
        }
        let first_refused = AtomicUsize::new(usize::MAX);
        let find = |(number, &(start, goal)): (usize, &(Point, Point))| {
            stop.check();
            if number > first_refused.load(Ordering::Relaxed) {
                return Ok(None);
            }
            let query = self.options.apply(Query::new(start, goal), level);
            let found = shared.with_scratch(|scratch| match batch.as_ref().and_then(Batch::index) {
                Some(own) => self.kept(number, scratch.searcher.find(own, query)),
                None => self.kept(number, scratch.searcher.find(&*index, query)),
            });
            found.inspect_err(|_| _ = first_refused.fetch_min(number, Ordering::Relaxed))
        };
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.min(self.trips.len())).build();
        let pool =
            pool.map_err(|error| Refusal::of_value(format!("the threads cannot be started: {error}; use fewer")))?;
        let answers: Vec<Result<Found>> = pool.install(|| self.trips.par_iter().enumerate().map(find).collect());
        answers.into_iter().collect()
    }

    fn kept(&self, number: usize, answer: mazewright::Result<&Answer>) -> Result<Found> {
        let answer = answer.map_err(|error| Refusal::about(&format!("query {number}: "), error))?;
        // An infinite cost would say that there is no route.
        if answer.status() == Status::GaveUp {
            let fix = "raise the budget or choose another algorithm (budget=, algorithm=)";
            return Err(Refusal::of_value(format!("query {number}: the search gave up; {fix}")));
        }
        let kept = |route: &mazewright::Route| {
            (route.cost().to_f64(), route.steps(), self.keeps_paths.then(|| route.points().to_vec()))
        };
        Ok(answer.route().map(kept))
    }
}
