//! A user's file: its route, what was read in it, and the maze that it holds.

use mazewright::{Axes, InputFormat, Level, OutputFormat, Point, Reading, Setting, Writer};
use mazewright_app::sheet::{Frame, Sheet};
use mazewright_app::{Error, Movement, convert, inspect, solve, trace, write};
use mazewright_wasm_shared::refusal::{Problem, Result, sentence};
use mazewright_wasm_shared::values::{flat, named, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::{Outcome, Puzzle};
use crate::files::reading;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts {
    is_picture: bool,
    width: u32,
    height: u32,
    start: Option<Point>,
    goal: Option<Point>,
    /// The outcome of the search, or why there was none.
    summary: String,
    has_route: bool,
    is_in_doubt: bool,
    /// Whether giving the ends would settle the doubt.
    wants_ends: bool,
    notes: Vec<String>,
}

/// A file that has been read. The worker keeps the last, since reading a photograph takes longest.
#[wasm_bindgen]
pub struct Opened {
    bytes: Vec<u8>,
    reading: Reading,
    level: Level,
    search: Result<solve::Report, Error>,
}

impl Opened {
    fn is_picture(&self) -> bool {
        self.reading.format() == InputFormat::Picture
    }

    fn route(&self) -> &[Point] {
        self.search.as_ref().ok().and_then(|report| report.route.as_ref()).map_or(&[], |route| route.points())
    }

    /// For a picture, its cells if they are clear.
    fn maze(&self) -> Level {
        self.reading.cells().unwrap_or_else(|| self.level.clone())
    }

    fn picture(&self) -> Result<Vec<u8>, Problem> {
        if !self.is_picture() {
            return Ok(Sheet::of(&self.level, self.route()).picture()?);
        }
        let mut file = Vec::new();
        Writer::new(OutputFormat::Png).route(self.route()).write_on_picture(&self.bytes, &self.level, &mut file)?;
        Ok(file)
    }
}

#[wasm_bindgen]
impl Opened {
    /// `options` are those of the package's `read`.
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: Vec<u8>, options: &str, moves: Option<String>) -> Result<Opened, Problem> {
        let reading = reading(&bytes, options)?;
        let request =
            solve::Request { movement: Movement { moves: named(&moves)?, corners: None }, ..Default::default() };
        let search = request.run(reading.level());
        let mut level = request.scene(reading.level().clone());
        // The maze is still shown, so that a wrong end can be moved.
        let can_stand = |at: &Point| level.check_open("", *at).is_ok();
        let (start, goals) =
            (level.start().filter(can_stand), level.goals().iter().copied().filter(can_stand).collect::<Vec<_>>());
        if search.is_err() && (start, &goals[..]) != (level.start(), level.goals()) {
            level = level.with_ends(start, goals);
        }
        Ok(Self { bytes, reading, level, search })
    }

    /// The [`Facts`], and the route on the original or on a drawing.
    pub fn solved(&self) -> Result<Outcome, Problem> {
        let is_an_end = |setting: &_| [Setting::From.into(), Setting::To.into()].contains(setting);
        let facts = Facts {
            is_picture: self.is_picture(),
            width: self.level.width(),
            height: self.level.height(),
            start: self.level.start(),
            goal: self.route().last().or(self.level.goals().first()).copied(),
            summary: match &self.search {
                Ok(solve::Report { steps: Some(steps), .. }) if self.is_picture() => {
                    format!("Found a route: {steps} pixels long.")
                }
                Ok(report) => report.summary(Axes::XY),
                Err(error) => sentence(&error.describe(Axes::XY)),
            },
            has_route: !self.route().is_empty(),
            is_in_doubt: self.search.is_err(),
            wants_ends: self.search.as_ref().is_err_and(|error| error.options().iter().any(is_an_end)),
            notes: self.reading.warnings().iter().map(|warning| sentence(warning)).collect(),
        };
        Ok(Outcome { facts: to_json(&facts)?, file: self.picture()? })
    }

    /// The rows of the program's `inspect`, and a picture of what was taken for wall.
    pub fn seen(&self) -> Result<Outcome, Problem> {
        let rows = inspect::Request::default().run(&self.reading).map(|report| report.rows(Axes::XY));
        let mut file = Vec::new();
        if self.is_picture() {
            Writer::new(OutputFormat::Png).write_reading(&self.reading, &mut file)?;
        } else {
            file = Sheet::of(&self.level, &[]).picture()?;
        }
        Ok(Outcome { facts: to_json(&rows.unwrap_or_default())?, file })
    }

    /// The position at a place in the picture, which is given in shares of its width and its height. Empty for none.
    pub fn position_at(&self, across: f64, down: f64) -> Vec<u32> {
        if !self.is_picture() {
            return flat(Sheet::of(&self.level, self.route()).position_at(across, down));
        }
        let pixel = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
        vec![pixel(across, self.level.width()), pixel(down, self.level.height())]
    }

    /// The maze with its route. A PNG of a picture is the picture itself.
    pub fn written(&self, format: &str) -> Result<Vec<u8>, Problem> {
        let format: OutputFormat = format.parse()?;
        if self.is_picture() && format == OutputFormat::Png {
            return self.picture();
        }
        let mut file = Vec::new();
        match self.reading.cells() {
            Some(cells) => {
                let request = convert::Request { solution: !self.route().is_empty(), ..Default::default() };
                request.run(cells)?.write(write::Options::new(format), &mut file)?;
            }
            None => Writer::new(format).route(self.route()).write(&self.level, &mut file)?,
        }
        Ok(file)
    }

    /// A [`Puzzle`]. If it is traced on the original, the file is that picture, and otherwise empty.
    pub fn puzzle(&self) -> Result<Outcome, Problem> {
        if let Err(error) = &self.search {
            return Err(error.clone().into());
        }
        if !self.is_picture() || self.reading.cells().is_some() {
            let puzzle = Puzzle { maze: to_json(&self.maze())?, frame: Sheet::of(&self.maze(), &[]).frame() };
            return Ok(Outcome { facts: to_json(&puzzle)?, file: Vec::new() });
        }
        let (tiles, side) = trace::coarsened(&self.level)?;
        let in_tiles = |pixels: u32| f64::from(pixels) / f64::from(side);
        let frame = Frame { margin: 0.0, width: in_tiles(self.level.width()), height: in_tiles(self.level.height()) };
        let mut file = Vec::new();
        Writer::new(OutputFormat::Png).write_on_picture(&self.bytes, &self.level, &mut file)?;
        Ok(Outcome { facts: to_json(&Puzzle { maze: to_json(&tiles)?, frame })?, file })
    }
}
