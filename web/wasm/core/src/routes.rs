//! Routes, the index and plans.

use std::time::Duration;

use mazewright::{Index, IndexBudget, Point, Status};
use mazewright_app::solve::{self, Request};
use mazewright_app::{Endpoints, parse, plan};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{named, points, seed, to_json};
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};
use crate::rules::Rules;

/// The TypeScript has their names in this order.
const STATUSES: [Status; 3] = [Status::Found, Status::Partial, Status::GaveUp];

fn request(rules: Rules, ends: Endpoints) -> Result<Request> {
    let usual = Request::default();
    Ok(Request {
        ends,
        movement: rules.movement()?,
        search: named(&rules.algorithm)?.unwrap_or(usual.search),
        profile: rules.profile(),
        unit_size: rules.unit_size(),
        within: rules.within,
        in_sight: rules.in_sight,
        nearest: rules.nearest,
        fewest_turns: rules.fewest_turns,
        budget: rules.budget,
        order: rules.order.as_deref().map(parse::order).transpose()?,
        waypoints: rules.waypoints,
        smooth: rules.smooth,
        avoid: rules.avoid,
        ..usual
    })
}

#[wasm_bindgen]
impl Board {
    /// `ends` are the start and then the goals. With none, they are the map's own.
    ///
    /// Returns the cost, the steps, the status and then the positions; or nothing if there is no route.
    pub fn find_path(&self, ends: &[u32], rules: &str) -> Result<Option<Vec<f64>>> {
        let mut goals = points(ends);
        let start = (!goals.is_empty()).then(|| goals.remove(0));
        let request = request(Rules::of(rules)?, Endpoints { start, goals })?;
        SEARCHER.with_borrow_mut(|searcher| {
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
            let status = STATUSES.iter().position(|&known| known == status).unwrap_or(0);
            let mut numbers = Vec::with_capacity(3 + 2 * path.len());
            numbers.extend([route.cost().to_f64(), route.steps() as f64, status as f64]);
            numbers.extend(path.iter().flat_map(|at| [at.x, at.y].map(f64::from)));
            Ok(Some(numbers))
        })
    }

    /// Returns why the index answers by plain search, if it does.
    pub fn build_index(&mut self, rules: &str) -> Result<Option<String>> {
        let rules = Rules::of(rules)?;
        let moves = rules.moves_on(self.0.level())?;
        let mut budget = IndexBudget::default();
        if let Some(bytes) = rules.max_bytes {
            budget = budget.bytes(bytes as usize);
        }
        let index = Index::with_budget(self.0.grid()?.clone(), moves, budget)?;
        let fallback = index.fallback_reason().map(String::from);
        self.0.adopt(index, moves);
        Ok(fallback)
    }

    /// `trips` has each agent's start and goal. Returns the JSON of the program's `plan`.
    pub fn plan(&self, trips: &[u32], rules: &str) -> Result<String> {
        let rules = Rules::of(rules)?;
        let usual = plan::Request::default();
        let request = plan::Request {
            movement: rules.movement()?,
            seconds: rules.seconds.map_or(Ok(usual.seconds), |seconds| parse::seconds(&seconds.to_string()))?,
            seed: rules.seed.as_deref().map_or(Ok(usual.seed), seed)?,
            ..usual
        };
        let trips: Vec<(Point, Point)> =
            points(trips).as_chunks().0.iter().map(|&[start, goal]| (start, goal)).collect();
        let began = js_sys::Date::now();
        let clock = || Duration::from_millis((js_sys::Date::now() - began) as u64);
        to_json(&request.run_for(self.0.level(), &trips, clock, |_| {})?)
    }
}
