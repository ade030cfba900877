//! A maze from its settings, as a file.

use mazewright::{Ink, Outline, Reader, Style};
use mazewright_app::book::Trim;
use mazewright_app::sheet::Sheet;
use mazewright_app::{convert, write};
use mazewright_wasm_shared::making::Options;
use mazewright_wasm_shared::refusal::{Problem, Result, sentence};
use mazewright_wasm_shared::values::{from_json, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Outcome, Puzzle, unable};
use crate::making::outline;

#[derive(Serialize)]
struct Facts {
    #[serde(flatten)]
    puzzle: Puzzle,
    width: u32,
    height: u32,
    steps: Option<usize>,
    unable: Vec<&'static str>,
    notes: Vec<String>,
}

/// A format that is no picture takes no style. A PDF has the puzzle, and then its answer.
#[wasm_bindgen]
pub fn studio_make(
    options: &str,
    style: &str,
    ink: &str,
    has_answer: bool,
    format: &str,
    paper: &str,
) -> Result<Outcome, Problem> {
    let request = from_json::<Options>(options)?.request(outline)?;
    let solved = convert::Request { solution: true, ..Default::default() }.run(request.generator().generate()?)?;
    let steps = solved.route.as_ref().map(mazewright::Route::steps);
    let mut looks = write::Options::new(format.parse()?);
    if matches!(format, "svg" | "png" | "pdf") {
        looks.style = style.parse::<Style>()?.ink(ink.parse::<Ink>()?);
    }
    let Trim { width, height } = paper.parse()?;
    let writer = looks.writer(solved.route.as_ref().filter(|_| has_answer || format == "pdf"));
    let (level, mut file) = (&solved.level, Vec::new());
    writer.paper(width.0, height.0).puzzle_page(true).write(level, &mut file)?;
    let facts = Facts {
        puzzle: Puzzle::of(&Sheet::of(level, &[]))?,
        width: level.width(),
        height: level.height(),
        steps,
        unable: unable(level),
        notes: request.mask.iter().flat_map(Outline::warnings).map(|warning| sentence(warning)).collect(),
    };
    Ok(Outcome { facts: to_json(&facts)?, file })
}

/// A mask's shape with nothing else of its file, for a link.
#[wasm_bindgen]
pub fn studio_mask_copy(file: &[u8]) -> Result<Vec<u8>, Problem> {
    Ok(Reader::new().copy_outline(file)?)
}
