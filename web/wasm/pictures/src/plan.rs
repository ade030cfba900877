//! Plans for many agents.

use std::time::Duration;

use mazewright::{Level, Point};
use mazewright_app::plan;
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{Declared, from_json, points, to_json};
use wasm_bindgen::prelude::*;

/// `trips` has each agent's start and goal. Returns the JSON of the program's `plan`.
#[wasm_bindgen]
pub fn plan(saved: &str, trips: &[u32], options: &str) -> Result<String> {
    let level: Level = from_json(saved)?;
    let request: plan::Request = from_json::<Declared>(options)?.options()?;
    let trips: Vec<(Point, Point)> = points(trips).as_chunks().0.iter().map(|&[start, goal]| (start, goal)).collect();
    let began = js_sys::Date::now();
    let clock = || Duration::from_millis((js_sys::Date::now() - began) as u64);
    to_json(&request.run_for(&level, &trips, clock, |_| {})?)
}
