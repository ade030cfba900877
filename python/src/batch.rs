//! Many routes at once, on several threads.

use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};

use mazewright::{Batch, BatchMethod, Index, IndexBudget, Point, Searcher, Status};
use mazewright_app::board::Board;
use mazewright_app::solve::Request;
use mazewright_app::{Endpoints, Error};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Positions, positions};
use crate::map::{Map, Shared};
use crate::options::{Options, Value};
use crate::refusal::{Refusal, Result};
use crate::route::rules;
use crate::work::Stop;

/// What is kept of a route: its cost, its steps, and its positions if they are wanted.
type Found = Option<(f64, usize, Option<Vec<Point>>)>;
type Columns<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<i64>>, Vec<Option<Positions<'py>>>);

struct Job {
    request: Request,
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
            request: rules(options)?,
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
        let board = shared.board.read();
        let moves = self.request.movement.on(board.level());
        // A batch builds an index of its own, if there are enough queries to pay for it.
        let mut batch = None;
        if self.request.is_plain() && board.index(moves).is_none() {
            let budget = IndexBudget::default().threads(self.threads);
            batch = Some(Batch::with_budget(board.grid()?.clone(), moves, BatchMethod::Auto, &self.trips, budget)?);
        }
        let index = batch.as_ref().and_then(Batch::index);
        let next = AtomicUsize::new(0);
        let share =
            || shared.with_scratch(|scratch| self.take_share(&board, index, &next, &mut scratch.searcher, stop));
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = if self.threads == 0 { cores } else { self.threads }.min(self.trips.len());
        let mut answers = std::thread::scope(|scope| {
            // The share of a thread that cannot be started falls to the others.
            let start = |_| std::thread::Builder::new().spawn_scoped(scope, share).ok();
            let helpers: Vec<_> = (1..threads).filter_map(start).collect();
            let mut answers = share();
            for helper in helpers {
                answers.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            }
            answers
        });
        answers.sort_unstable_by_key(|&(number, _)| number);
        answers.into_iter().map(|(_, found)| found).collect()
    }

    /// Answers the next query until none is left, or one is refused.
    fn take_share(
        &self,
        board: &Board,
        index: Option<&Index>,
        next: &AtomicUsize,
        searcher: &mut Searcher,
        stop: &Stop,
    ) -> Vec<(usize, Result<Found>)> {
        let mut request = self.request.clone();
        let mut answers = Vec::new();
        loop {
            stop.check();
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(&(start, goal)) = self.trips.get(number) else { return answers };
            request.ends = Endpoints { start: Some(start), goals: vec![goal] };
            let answer = match index {
                Some(index) => index.find(searcher, start, goal).map_err(Error::from),
                None => board.find(&request, searcher),
            };
            let found = match answer {
                Err(error) => Err(Refusal::about(&format!("query {number}: "), error)),
                // An infinite cost would say that there is no route.
                Ok(answer) if answer.status() == Status::GaveUp => Err(Refusal::of_value(format!(
                    "query {number}: the search gave up; raise the budget or choose another algorithm (budget=, algorithm=)"
                ))),
                Ok(answer) => Ok(answer.route().map(|route| {
                    (route.cost().to_f64(), route.steps(), self.keeps_paths.then(|| route.points().to_vec()))
                })),
            };
            if found.is_err() {
                next.store(self.trips.len(), Ordering::Relaxed);
            }
            answers.push((number, found));
        }
    }
}
