//! Routes and the index.

use mazewright::{Cost, Index, IndexBudget, Point, Status};
use mazewright_app::solve::{self, Request};
use mazewright_app::{Endpoints, parse};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{named, points};
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};
use crate::rules::Rules;

/// The TypeScript has their names in this order.
const STATUSES: [Status; 3] = [Status::Found, Status::Partial, Status::GaveUp];

fn request(rules: &Rules, ends: Endpoints) -> Result<Request> {
    let usual = Request::default();
    Ok(Request {
        ends,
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

fn steps_between(turns: &[Point]) -> usize {
    turns.windows(2).map(|leg| leg[0].x.abs_diff(leg[1].x).max(leg[0].y.abs_diff(leg[1].y)) as usize).sum()
}

fn numbers(cost: Cost, steps: usize, status: Status, path: &[Point]) -> Vec<f64> {
    let status = STATUSES.iter().position(|&known| known == status).unwrap_or(0);
    let mut numbers = vec![0.0; 3 + 2 * path.len()];
    numbers[..3].copy_from_slice(&[cost.to_f64(), steps as f64, status as f64]);
    for (index, at) in path.iter().enumerate() {
        numbers[3 + 2 * index] = at.x.into();
        numbers[4 + 2 * index] = at.y.into();
    }
    numbers
}

#[wasm_bindgen]
impl Board {
    /// `ends` are the start and then the goals. With none, they are the map's own.
    ///
    /// Returns the cost, the steps, the status and then the positions; or nothing if there is no route.
    pub fn find_path(&self, ends: &[u32], rules: &Rules) -> Result<Option<Vec<f64>>> {
        let mut goals = points(ends);
        let start = (!goals.is_empty()).then(|| goals.remove(0));
        let request = request(rules, Endpoints { start, goals })?;
        SEARCHER.with_borrow_mut(|searcher| {
            let trip = self.0.indexed_trip(&request).filter(|_| request.waypoints && !request.smooth);
            // Such an index has no jumps or hexagons, so the steps can be told from the turns.
            if let Some((index, [start, goal])) = trip.filter(|(index, _)| index.fallback_reason().is_none()) {
                let found = index.waypoints(searcher, start, goal)?;
                return Ok(found.map(|(cost, turns)| numbers(cost, steps_between(&turns), Status::Found, &turns)));
            }
            let answer = self.0.find(&request, searcher)?;
            let status = answer.status();
            let so_far;
            let route = match answer.route() {
                Some(route) => route,
                None if status == Status::GaveUp => {
                    so_far = self.0.best_so_far(&request, searcher)?;
                    &so_far
                }
                None => return Ok(None),
            };
            let turns: Vec<Point>;
            let mut path = route.points();
            if request.smooth || request.waypoints {
                let level = self.0.level();
                turns = if request.smooth {
                    solve::smoothed(route, level, request.movement.on(level))?
                } else {
                    route.waypoints()
                };
                path = &turns;
            }
            Ok(Some(numbers(route.cost(), route.steps(), status, path)))
        })
    }

    /// Returns why the index answers by plain search, if it does.
    pub fn build_index(&mut self, rules: &Rules) -> Result<Option<String>> {
        let moves = rules.moves_on(self.0.level())?;
        let mut budget = IndexBudget::default();
        if let Some(bytes) = rules.max_bytes() {
            budget = budget.bytes(bytes as usize);
        }
        let index = Index::with_budget(self.0.grid()?.clone(), moves, budget)?;
        let fallback = index.fallback_reason().map(String::from);
        self.0.adopt(index, moves);
        Ok(fallback)
    }
}
