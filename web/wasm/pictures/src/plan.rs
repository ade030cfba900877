//! Plans for many agents.

use std::time::Duration;

use mazewright::{Level, Point};
use mazewright_app::{Movement, parse, plan};
use mazewright_wasm_shared::refusal::Result;
use mazewright_wasm_shared::values::{from_json, named, points, seed, to_json};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    moves: Option<String>,
    corners: Option<String>,
    seconds: Option<f64>,
    seed: String,
}

/// `trips` has each agent's start and goal. Returns the JSON of the program's `plan`.
#[wasm_bindgen]
pub fn plan(saved: &str, trips: &[u32], options: &str) -> Result<String> {
    let level: Level = from_json(saved)?;
    let options: Options = from_json(options)?;
    let usual = plan::Request::default();
    let request = plan::Request {
        movement: Movement { moves: named(&options.moves)?, corners: named(&options.corners)? },
        seconds: options.seconds.map_or(Ok(usual.seconds), |seconds| parse::seconds(&seconds.to_string()))?,
        seed: seed(&options.seed)?,
        ..usual
    };
    let trips: Vec<(Point, Point)> = points(trips).as_chunks().0.iter().map(|&[start, goal]| (start, goal)).collect();
    let began = js_sys::Date::now();
    let clock = || Duration::from_millis((js_sys::Date::now() - began) as u64);
    to_json(&request.run_for(&level, &trips, clock, |_| {})?)
}
