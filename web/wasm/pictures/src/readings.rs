//! A file that has been read, in every way that it can be.
//!
//! A saved map holds one reading. So a maze in doubt stays in this module, and whatever is asked of it is put to them all.

use js_sys::Object;
use mazewright::{Cost, Level, Reading, Status};
use mazewright_wasm_shared::refusal::{Refusal, Result};
use mazewright_wasm_shared::routes::{numbers, request};
use mazewright_wasm_shared::rules::Rules;
use mazewright_wasm_shared::values::to_json;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::files::reading;

#[derive(Serialize)]
struct Account<'a> {
    likeliest: String,
    cells: Option<String>,
    format: &'static str,
    warnings: &'a [String],
    skipped: &'a [String],
}

#[wasm_bindgen]
pub struct Readings(Reading);

impl Readings {
    fn check<T: PartialEq>(&self, question: impl FnMut(&Level) -> Option<T>) -> Result<()> {
        Ok(self.0.level().check_readings_agree(question)?)
    }
}

#[wasm_bindgen]
impl Readings {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8], options: &str, tilesets: &Object) -> Result<Readings> {
        let reading = reading(bytes, options, tilesets)?;
        // A picture's doubt about its ends is no rival reading, and would be lost.
        match reading.level().query().err() {
            Some(doubt) if doubt.shows_in_reading() => Err(doubt.into()),
            _ => Ok(Self(reading)),
        }
    }

    /// Returns the JSON of an [`Account`].
    pub fn account(&self) -> Result<String> {
        let cells = self.0.cells().map(Level::likeliest);
        to_json(&Account {
            likeliest: to_json(&self.0.level().clone().likeliest())?,
            cells: cells.as_ref().map(to_json).transpose()?,
            format: self.0.format().name(),
            warnings: self.0.warnings(),
            skipped: self.0.skipped(),
        })
    }

    /// Each as the error that it would be thrown as.
    pub fn doubts(&self) -> Vec<JsValue> {
        self.0.level().doubts().into_iter().map(|doubt| Refusal::from(doubt.clone()).into()).collect()
    }

    pub fn check_start(&self) -> Result<()> {
        self.check(Level::start)
    }

    pub fn check_goals(&self) -> Result<()> {
        self.check(|level| Some(level.goals().to_vec()).filter(|goals| !goals.is_empty()))
    }

    /// Refuses readings that differ in more than their ends.
    pub fn check_map(&self) -> Result<()> {
        self.check(|level| Some(level.clone().with_ends(None, [])))
    }

    pub fn check_settled(&self) -> Result<()> {
        Ok(self.0.level().check_settled()?)
    }

    /// As the core's, for a route that stands in every reading.
    pub fn find_path(&self, ends: &[u32], rules: &Rules) -> Result<Option<Vec<f64>>> {
        let request = request(ends, rules)?;
        let report = request.run(self.0.level())?;
        Ok(match &report.route {
            Some(route) => {
                let path = if report.waypoints.is_empty() { route.points() } else { &report.waypoints };
                Some(numbers(route.cost(), route.steps(), report.status, path))
            }
            None if report.status == Status::GaveUp => {
                Some(numbers(Cost::new(0, 0), 0, report.status, &[report.start]))
            }
            None => None,
        })
    }
}
