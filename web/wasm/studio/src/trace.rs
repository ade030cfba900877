//! A maze that is solved by hand.

use mazewright::Point;
use mazewright_app::trace;
use mazewright_wasm_shared::refusal::{Problem, Refusal, Result};
use mazewright_wasm_shared::values::{flat, from_json, points};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Trace(trace::Trace);

impl Trace {
    fn centres(&self, positions: &[Point]) -> Vec<f64> {
        positions.iter().flat_map(|&at| <[f64; 2]>::from(self.0.centre(at))).collect()
    }
}

#[wasm_bindgen]
impl Trace {
    #[wasm_bindgen(constructor)]
    pub fn new(saved: &str, trail: &[u32]) -> Result<Trace, Problem> {
        let mut trace = trace::Trace::new(from_json(saved)?)?;
        if !points(trail).into_iter().all(|at| trace.go_to(at)) {
            return Err(Refusal::of_value("the line that was drawn does not fit this maze").into());
        }
        Ok(Self(trace))
    }

    pub fn touch(&mut self, x: f64, y: f64) {
        self.0.touch((x, y));
    }

    pub fn follow(&mut self, x: f64, y: f64) {
        self.0.follow((x, y));
    }

    pub fn push(&mut self, across: f64, down: f64) {
        self.0.push((across, down));
    }

    pub fn trail(&self) -> Vec<u32> {
        flat(self.0.trail().iter().copied())
    }

    /// Where the trail is drawn.
    pub fn line(&self) -> Vec<f64> {
        self.centres(self.0.trail())
    }

    /// Where the goals are drawn.
    pub fn goals(&self) -> Vec<f64> {
        self.centres(self.0.level().goals())
    }

    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    pub fn status(&self) -> String {
        self.0.status()
    }
}
