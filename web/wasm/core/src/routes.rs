//! Routes and the index.

use mazewright::{Index, IndexBudget, Point, Status};
use mazewright_app::solve;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::routes::{numbers, request};
use mazewright_wasm_shared::rules::Rules;
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};

fn steps_between(turns: &[Point]) -> usize {
    turns.windows(2).map(|leg| leg[0].x.abs_diff(leg[1].x).max(leg[0].y.abs_diff(leg[1].y)) as usize).sum()
}

#[wasm_bindgen]
impl Board {
    /// Returns the route's [`numbers`], or nothing if there is no route.
    pub fn find_path(&self, ends: &[u32], rules: &Rules) -> Result<Option<Vec<f64>>> {
        let request = request(ends, rules)?;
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
