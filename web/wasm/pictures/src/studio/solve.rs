//! A user's file: its route, what was read in it, and the maze that it holds.

use js_sys::Object;
use mazewright::{Axes, InputFormat, Level, OutputFormat, Place, Point, Reading, Writer};
use mazewright_app::sheet::{Frame, Sheet, Spot};
use mazewright_app::{Error, convert, inspect, solve, trace, write};
use mazewright_wasm_shared::refusal::{Problem, Refusal, Result, sentence};
use mazewright_wasm_shared::values::{flat, named, to_json};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::copy::MazeCopy;
use super::{Outcome, Puzzle, unable};
use crate::files::reading;

/// Something in a file that can be taken in two ways.
#[derive(Serialize)]
struct Doubt {
    question: String,
    /// The two answers.
    assumptions: Vec<String>,
}

impl Doubt {
    fn of(error: &Error) -> Option<Self> {
        let assumptions = error.assumptions().to_vec();
        let question = sentence(&error.describe(Axes::XY));
        (!assumptions.is_empty()).then_some(Self { question, assumptions })
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Facts {
    is_picture: bool,
    width: u32,
    height: u32,
    start: Option<Point>,
    goal: Option<Point>,
    /// Where those two are in the picture, and the place that is in question, in shares of its width and its height.
    places: [Option<Spot>; 3],
    /// Why there was no search, and the settings that could mend that.
    problem: Option<String>,
    settings: Vec<&'static str>,
    /// Of the route, if there is one.
    steps: Option<usize>,
    cost: Option<f64>,
    counts_pixels: bool,
    unable: Vec<&'static str>,
    /// The doubt that changes the answer.
    doubt: Option<Doubt>,
    notes: Vec<String>,
}

enum Origin {
    Map,
    /// The file of a picture.
    Picture(Vec<u8>),
    /// A link's copy of what was read in a picture, and the cells that it showed.
    Pixels(Option<Level>),
}

/// A file that has been read. The worker keeps the last, since reading a photograph takes longest.
#[wasm_bindgen]
pub struct Opened {
    origin: Origin,
    reading: Reading,
    /// The likeliest reading, to show.
    level: Level,
    search: Result<solve::Report, Error>,
}

impl Opened {
    fn has_pixels(&self) -> bool {
        !matches!(self.origin, Origin::Map)
    }

    fn route(&self) -> &[Point] {
        self.search.as_ref().ok().and_then(|report| report.route.as_ref()).map_or(&[], |route| route.points())
    }

    /// For a picture, its cells if they are clear.
    fn cells(&self) -> Option<Level> {
        match &self.origin {
            Origin::Pixels(cells) => cells.clone(),
            _ => self.reading.cells().map(Level::likeliest),
        }
    }

    fn places(&self, positions: [Option<Point>; 3]) -> [Option<Spot>; 3] {
        let share = |pixel: u32, side: u32| (f64::from(pixel) + 0.5) / f64::from(side);
        if self.has_pixels() {
            return positions
                .map(|at| at.map(|at| (share(at.x, self.level.width()), share(at.y, self.level.height()))));
        }
        let sheet = Sheet::of(&self.level, self.route());
        positions.map(|at| sheet.place_of(at?))
    }

    /// With `as_read`, a picture gives way to the walls that were found in it.
    fn picture(&self, route: &[Point], as_read: bool) -> Result<Vec<u8>, Problem> {
        if !self.has_pixels() {
            return Ok(Sheet::of(&self.level, route).picture()?);
        }
        self.on_picture(OutputFormat::Png, route, as_read)
    }

    fn on_picture(&self, format: OutputFormat, route: &[Point], as_read: bool) -> Result<Vec<u8>, Problem> {
        let original = match &self.origin {
            Origin::Picture(file) if !as_read => file,
            _ => &walls_as_picture(&self.level)?,
        };
        let mut file = Vec::new();
        Writer::new(format).route(route).write_on_picture(original, &self.level, &mut file)?;
        Ok(file)
    }

    /// The doubt that changes the answer or, for whatever needs the whole maze, any other.
    fn doubt(&self, needs_whole_maze: bool) -> Option<Error> {
        let of_answer = self.search.as_ref().err().filter(|error| Doubt::of(error).is_some());
        let of_maze = self.reading.level().check_settled().err().filter(|_| needs_whole_maze);
        of_answer.cloned().or(of_maze.map(Error::from))
    }

    fn check_settled(&self, needs_whole_maze: bool) -> Result<(), Problem> {
        self.doubt(needs_whole_maze).map_or(Ok(()), |doubt| Err(doubt.into()))
    }
}

/// A PGM with a pixel for each tile.
fn walls_as_picture(level: &Level) -> Result<Vec<u8>, Problem> {
    let mut file = format!("P5 {} {} 255\n", level.width(), level.height()).into_bytes();
    file.extend(level.to_grid()?.to_costs()?.into_iter().map(|cost| if cost == 0 { 0x40 } else { 0xFF }));
    Ok(file)
}

fn is_drawing(format: OutputFormat) -> bool {
    matches!(format, OutputFormat::Svg | OutputFormat::Png | OutputFormat::Pdf)
}

#[wasm_bindgen]
impl Opened {
    /// `options` and `tilesets` are those of the package's `read`. With `is_copy`, the bytes are what `copy` gave.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bytes: Vec<u8>,
        is_copy: bool,
        options: &str,
        tilesets: &Object,
        moves: Option<String>,
    ) -> Result<Opened, Problem> {
        let (reading, origin) = if is_copy {
            let copy = MazeCopy::unpack(&bytes)?;
            let reading = reading(to_json(&copy.level)?.as_bytes(), options, tilesets)?;
            // The cells have ends of their own, which do not follow these.
            let cells = copy.cells.filter(|_| *reading.level() == copy.level);
            (reading, if copy.is_picture { Origin::Pixels(cells) } else { Origin::Map })
        } else {
            let reading = reading(&bytes, options, tilesets)?;
            let is_picture = reading.format() == InputFormat::Picture;
            (reading, if is_picture { Origin::Picture(bytes) } else { Origin::Map })
        };
        let mut request = solve::Request::default();
        request.trip.options.unit.movement.moves = named(&moves)?;
        let search = request.run(reading.level());
        let mut level = request.scene(reading.level().clone());
        // The maze is still shown, so that a wrong end can be moved.
        let can_stand = |at: &Point| level.check_open("", *at).is_ok();
        let (start, goals) =
            (level.start().filter(can_stand), level.goals().iter().copied().filter(can_stand).collect::<Vec<_>>());
        if search.is_err() && (start, &goals[..]) != (level.start(), level.goals()) {
            level = level.with_ends(start, goals);
        }
        Ok(Self { origin, reading, level, search })
    }

    /// The [`Facts`], and the route on the original or on a drawing.
    pub fn solved(&self, as_read: bool) -> Result<Outcome, Problem> {
        let (report, error) = (self.search.as_ref().ok(), self.search.as_ref().err());
        let (start, goal) = (self.level.start(), self.route().last().or(self.level.goals().first()).copied());
        let in_question =
            error.and_then(|error| if let Some(Place::Map(at)) = error.place() { Some(at) } else { None });
        let facts = Facts {
            is_picture: matches!(self.origin, Origin::Picture(_)),
            width: self.level.width(),
            height: self.level.height(),
            start,
            goal,
            places: self.places([start, goal, in_question]),
            problem: error.map(|error| sentence(&error.describe(Axes::XY))),
            settings: error.iter().flat_map(|error| error.options()).map(|setting| setting.name()).collect(),
            steps: report.and_then(|report| report.steps),
            cost: report.and_then(|report| report.cost),
            counts_pixels: self.has_pixels(),
            unable: if self.has_pixels() { Vec::new() } else { unable(&self.level) },
            doubt: error.and_then(Doubt::of),
            notes: self.reading.warnings().iter().map(|warning| sentence(warning)).collect(),
        };
        Ok(Outcome { facts: to_json(&facts)?, file: self.picture(self.route(), as_read)? })
    }

    /// The JSON of the [`Doubt`] to settle before the maze is written in a format, or with none taken anywhere.
    pub fn doubt_before(&self, format: Option<String>) -> Result<String, Problem> {
        let needs_whole_maze = !named(&format)?.is_some_and(is_drawing);
        Ok(to_json(&self.doubt(needs_whole_maze).as_ref().and_then(Doubt::of))?)
    }

    /// The rows of the program's `inspect`, and a picture of what was taken for wall.
    pub fn seen(&self) -> Result<Outcome, Problem> {
        let rows = inspect::Request::default().run(&self.reading).map(|report| report.rows(Axes::XY));
        let mut file = Vec::new();
        if let Origin::Picture(_) = self.origin {
            Writer::new(OutputFormat::Png).write_reading(&self.reading, &mut file)?;
        } else {
            file = self.picture(&[], true)?;
        }
        Ok(Outcome { facts: to_json(&rows.unwrap_or_default())?, file })
    }

    /// The position at a place in the picture, which is given in shares of its width and its height. Empty for none.
    pub fn position_at(&self, across: f64, down: f64) -> Vec<u32> {
        if !self.has_pixels() {
            return flat(Sheet::of(&self.level, self.route()).position_at(across, down));
        }
        let pixel = |share: f64, side: u32| ((share * f64::from(side)) as u32).min(side - 1);
        vec![pixel(across, self.level.width()), pixel(down, self.level.height())]
    }

    /// The maze with its route. A drawing of a picture is the picture itself, and its other forms are cells or coarse tiles.
    pub fn written(&self, format: &str) -> Result<Vec<u8>, Problem> {
        let format: OutputFormat = format.parse()?;
        self.check_settled(!is_drawing(format))?;
        if self.has_pixels() && is_drawing(format) {
            return self.on_picture(format, self.route(), false);
        }
        let maze = match self.cells() {
            None if self.has_pixels() => Some(trace::coarsened(&self.level)?.0),
            cells => cells,
        };
        let mut file = Vec::new();
        match maze {
            Some(maze) => {
                let request = convert::Request { solution: !self.route().is_empty(), ..Default::default() };
                request.run(maze)?.write(write::Options::new(format), &mut file)?;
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
        self.check_settled(true)?;
        if let Some(maze) = self.cells().or_else(|| (!self.has_pixels()).then(|| self.level.clone())) {
            let puzzle = Puzzle { maze: to_json(&maze)?, frame: Sheet::of(&maze, &[]).frame() };
            return Ok(Outcome { facts: to_json(&puzzle)?, file: Vec::new() });
        }
        let (tiles, side) = trace::coarsened(&self.level)?;
        let in_tiles = |pixels: u32| f64::from(pixels) / f64::from(side);
        let frame = Frame { margin: 0.0, width: in_tiles(self.level.width()), height: in_tiles(self.level.height()) };
        Ok(Outcome { facts: to_json(&Puzzle { maze: to_json(&tiles)?, frame })?, file: self.picture(&[], false)? })
    }

    /// The maze as it was read, for a link. If it has over `most_bytes`, a picture's cells stand in, or it is empty.
    pub fn copy(&self, most_bytes: usize) -> Result<Vec<u8>, Problem> {
        self.check_settled(true)?;
        // Which ink is in doubt depends on the route, and a copy has no faint ink.
        if let Some(error) = self.search.as_ref().err().filter(|_| self.has_pixels()) {
            let cause = format!("a picture can be shared once it has an answer, and {}", error.describe(Axes::XY));
            return Err(Refusal::of_value(&cause).into());
        }
        let whole = MazeCopy { level: self.level.clone(), is_picture: self.has_pixels(), cells: self.cells() };
        let cells = whole.cells.clone().map(|level| MazeCopy { level, is_picture: false, cells: None });
        for copy in [whole].into_iter().chain(cells) {
            if let Some(packed) = copy.pack()?.filter(|packed| packed.len() <= most_bytes) {
                return Ok(packed);
            }
        }
        Ok(Vec::new())
    }
}
