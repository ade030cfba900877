//! The studio's long jobs. They run in a worker, from the user's files and settings.

mod copy;
mod make;
mod solve;

use mazewright::{ErrorKind, Level, OutputFormat, Writer};
use mazewright_app::sheet::{Frame, Sheet};
use mazewright_app::watch::Sketch;
use mazewright_wasm_shared::refusal::{Problem, Result};
use mazewright_wasm_shared::values::{from_json, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::book::Edition;

/// What a job gives: some JSON, and a file.
#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    pub facts: String,
    pub file: Vec<u8>,
}

/// A maze to trace, and how a picture of it lies over its plane.
#[derive(Serialize)]
struct Puzzle {
    maze: String,
    frame: Frame,
}

impl Puzzle {
    fn of(sheet: &Sheet<'_>) -> Result<Self> {
        Ok(Self { maze: to_json(sheet.shown())?, frame: sheet.frame() })
    }
}

/// Which of `text`, `tmx` and `race` cannot take a level.
fn unable(level: &Level) -> Vec<&'static str> {
    // With no room to write in, a format that takes the level stops at its first bytes.
    let refuses = |format: &OutputFormat| {
        Writer::new(*format).write(level, &mut [][..]).is_err_and(|error| !matches!(error.kind(), ErrorKind::Io(_)))
    };
    let formats = [OutputFormat::Text, OutputFormat::Tmx].into_iter().filter(refuses).map(OutputFormat::name);
    formats.chain(Sketch::new(level, level.moves()).is_err().then_some("race")).collect()
}

/// A saved maze as a [`Puzzle`] and its picture.
#[wasm_bindgen]
pub fn studio_puzzle(saved: &str) -> Result<Outcome, Problem> {
    let level: Level = from_json(saved)?;
    let sheet = Sheet::of(&level, &[]);
    Ok(Outcome { facts: to_json(&Puzzle::of(&sheet)?)?, file: sheet.picture()? })
}

#[wasm_bindgen]
pub fn studio_book(options: &str, font: Option<Vec<u8>>, progress: &js_sys::Function) -> Result<Edition, Problem> {
    Ok(crate::book::book(options, font, progress)?)
}
