//! How a map hangs together.

use mazewright_app::UnitOptions;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::routes::request;
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::{flat, points};
use wasm_bindgen::prelude::*;

use crate::board::{Board, SEARCHER};

#[wasm_bindgen]
impl Board {
    pub fn connected(&self, ends: &[u32], rules: &Rules) -> Result<bool> {
        let trip = request(ends, rules)?.trip;
        let query = trip.game_query(self.0.level())?;
        Ok(SEARCHER.with_borrow_mut(|searcher| searcher.connected(&self.0, query))?)
    }

    pub fn would_block(&self, tiles: &[u32], ends: &[u32], rules: &Rules) -> Result<bool> {
        let trip = request(ends, rules)?.trip;
        let query = trip.game_query(self.0.level())?;
        Ok(SEARCHER.with_borrow_mut(|searcher| searcher.would_block(&self.0, &points(tiles), query))?)
    }

    /// Returns its id and its size.
    pub fn region(&self, x: u32, y: u32, rules: &Rules) -> Result<Option<Vec<u32>>> {
        let unit = options::<UnitOptions>(rules)?.on(self.0.level());
        let region = SEARCHER.with_borrow_mut(|searcher| searcher.region(&self.0, (x, y), &unit))?;
        Ok(region.map(|region| vec![region.id, region.size as u32]))
    }

    pub fn chokepoints(&self, rules: &Rules) -> Result<Vec<u32>> {
        let unit = options::<UnitOptions>(rules)?.on(self.0.level());
        Ok(flat(SEARCHER.with_borrow_mut(|searcher| searcher.chokepoints(&self.0, &unit))?))
    }
}
