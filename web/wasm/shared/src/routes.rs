//! The question for a route, and its answer as numbers.

use mazewright::{Cost, Point, Status};
use mazewright_app::solve::Request;
use mazewright_app::{Endpoints, parse};

use crate::refusal::Result;
use crate::rules::Rules;
use crate::values::{named, points};

/// The TypeScript has their names in this order.
const STATUSES: [Status; 3] = [Status::Found, Status::Partial, Status::GaveUp];

/// `ends` are the start and then the goals. With none, they are the map's own.
pub fn request(ends: &[u32], rules: &Rules) -> Result<Request> {
    let mut goals = points(ends);
    let start = (!goals.is_empty()).then(|| goals.remove(0));
    let usual = Request::default();
    Ok(Request {
        ends: Endpoints { start, goals },
        movement: rules.movement()?,
        search: named(&rules.algorithm())?.unwrap_or(usual.search),
        profile: rules.profile(),
        unit_size: rules.unit_size(),
        within: rules.within().unwrap_or(0),
        in_sight: rules.in_sight(),
        nearest: rules.nearest(),
        fewest_turns: rules.fewest_turns(),
        budget: rules.budget().map(|budget| budget as u64),
        order: rules.order().as_deref().map(parse::order).transpose()?,
        waypoints: rules.waypoints(),
        smooth: rules.smooth(),
        avoid: rules.avoided(),
        ..usual
    })
}

/// The cost, the steps, the status and then the positions.
pub fn numbers(cost: Cost, steps: usize, status: Status, path: &[Point]) -> Vec<f64> {
    let status = STATUSES.iter().position(|&known| known == status).unwrap_or(0);
    let mut numbers = vec![0.0; 3 + 2 * path.len()];
    numbers[..3].copy_from_slice(&[cost.to_f64(), steps as f64, status as f64]);
    for (index, at) in path.iter().enumerate() {
        numbers[3 + 2 * index] = at.x.into();
        numbers[4 + 2 * index] = at.y.into();
    }
    numbers
}
