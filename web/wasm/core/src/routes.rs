//! Routes and the index.

use mazewright::{Level, Status};
use mazewright_app::route::{SlicedSearch, Trip, Walk};
use mazewright_app::solve::{Request, TurnOptions};
use mazewright_app::tiles::IndexOptions;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::routes::{numbers, request};
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::flat;
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};

fn listed(walk: Option<Walk>, trip: &Trip, turns: &TurnOptions, level: &Level) -> Result<Option<Vec<f64>>> {
    let Some(Walk { route, status, .. }) = walk else { return Ok(None) };
    let waypoints = turns.of(&route, level, trip.options.unit.movement.on(level))?;
    Ok(Some(numbers(route.cost(), route.steps(), status, waypoints.as_deref().unwrap_or(route.points()))))
}

#[wasm_bindgen]
impl Board {
    /// Returns the route's [`numbers`], or nothing if there is no route.
    pub fn find_path(&self, ends: &[u32], rules: &Rules) -> Result<Option<Vec<f64>>> {
        let (Request { trip, turns }, level) = (request(ends, rules)?, self.0.level());
        // A maze's own goals do not stand in for an empty list.
        if trip.ends.start.is_some() && trip.ends.goals.is_empty() && !level.goals().is_empty() {
            return Ok(None);
        }
        SEARCHER.with_borrow_mut(|searcher| {
            if turns.waypoints
                && !turns.smooth
                && let Some((cost, steps, waypoints)) = self.0.stored_turns(searcher, trip.game_query(level)?)?
            {
                return Ok(Some(numbers(cost, steps, Status::Found, &waypoints)));
            }
            listed(trip.find(&self.0, searcher)?, &trip, &turns, level)
        })
    }

    /// Returns the closest position, its goal and the size of the region, or nothing if a goal can be reached.
    pub fn explain(&self, ends: &[u32], rules: &Rules) -> Result<Option<Vec<u32>>> {
        let trip = request(ends, rules)?.trip;
        let impasse = SEARCHER.with_borrow_mut(|searcher| trip.explain(&self.0, searcher))?;
        Ok(impasse.map(|impasse| [flat([impasse.closest, impasse.goal]), vec![impasse.region as u32]].concat()))
    }

    /// Returns why the index answers by plain search, if it does.
    pub fn build_index(&mut self, rules: &Rules) -> Result<Option<String>> {
        let fallback;
        (self.0, fallback) = options::<IndexOptions>(rules)?.build(&self.0, 1)?;
        Ok(fallback.map(String::from))
    }
}

#[wasm_bindgen]
pub struct Search(SlicedSearch, TurnOptions);

#[wasm_bindgen]
impl Search {
    #[wasm_bindgen(constructor)]
    pub fn new(ends: &[u32], rules: &Rules) -> Result<Search> {
        let Request { trip, turns } = request(ends, rules)?;
        Ok(Self(trip.into(), turns))
    }

    /// Returns what [`Board::find_path`] does.
    pub fn run(&mut self, board: &Board, expansions: f64) -> Result<Option<Vec<f64>>> {
        listed(self.0.run(&board.0, expansions as u64)?, self.0.trip(), &self.1, board.0.level())
    }

    pub fn is_paused(&self) -> bool {
        self.0.is_paused()
    }
}
