//! A walker that goes from waypoint to waypoint.

use mazewright_app::route::PatrolOptions;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::rules::{Rules, options};
use mazewright_wasm_shared::values::{flat, from_json, points, to_json};
use wasm_bindgen::prelude::*;

use crate::board::Board;

#[wasm_bindgen]
pub struct Patrol(mazewright::Patrol);

#[wasm_bindgen]
impl Patrol {
    #[wasm_bindgen(constructor)]
    pub fn new(board: &Board, waypoints: &[u32], rules: &Rules) -> Result<Patrol> {
        Ok(Self(options::<PatrolOptions>(rules)?.through(&points(waypoints), board.0.level())?))
    }

    pub fn load(saved: &str) -> Result<Patrol> {
        from_json(saved).map(Self)
    }

    pub fn save(&self) -> Result<String> {
        to_json(&self.0)
    }

    pub fn next(&mut self, board: &Board, x: u32, y: u32) -> Result<Vec<u32>> {
        Ok(flat([self.0.next(&board.0, (x, y))?]))
    }
}
