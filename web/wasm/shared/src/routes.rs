//! The question for a route, and its answer as numbers.

use mazewright::{Cost, Point, Status};
use mazewright_app::Endpoints;
use mazewright_app::route::Trip;
use mazewright_app::solve::Request;

use crate::refusal::Result;
use crate::rules::{self, Rules};
use crate::values::points;

/// The TypeScript has their names in this order.
const STATUSES: [Status; 3] = [Status::Found, Status::Partial, Status::GaveUp];

/// `ends` are the start and then the goals. With none, they are the map's own.
pub fn request(ends: &[u32], rules: &Rules) -> Result<Request> {
    let mut goals = points(ends);
    let start = (!goals.is_empty()).then(|| goals.remove(0));
    let (options, turns) = rules::options(rules)?;
    Ok(Request { trip: Trip { ends: Endpoints { start, goals }, area: None, options }, turns })
}

/// The cost, the steps, the status and then the positions.
pub fn numbers(cost: Cost, steps: usize, status: Status, path: &[Point]) -> Vec<f64> {
    let status = STATUSES.iter().position(|&known| known == status).unwrap_or(0);
    let mut numbers = vec![cost.to_f64(), steps as f64, status as f64];
    numbers.extend(path.iter().flat_map(|at| [f64::from(at.x), f64::from(at.y)]));
    numbers
}
