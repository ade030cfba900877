//! How a maze is to be written.

use std::io::Write;

use mazewright::{ErrorKind, Grid, Ink, InputFormat, Level, OutputFormat, Reader, Route, Style, Writer};

use crate::error::{Cause, Result};
use crate::options::options;

pub(crate) const EXTENSIONS: [(&str, OutputFormat); 10] = [
    ("txt", OutputFormat::Text),
    ("text", OutputFormat::Text),
    ("map", OutputFormat::MovingAi),
    ("json", OutputFormat::Json),
    ("jsonl", OutputFormat::Json),
    ("tmj", OutputFormat::Tmj),
    ("tmx", OutputFormat::Tmx),
    ("png", OutputFormat::Png),
    ("svg", OutputFormat::Svg),
    ("pdf", OutputFormat::Pdf),
];

/// The format that a file's extension stands for, in either case. A name with none is text.
///
/// # Errors
/// If the extension is unknown.
pub fn format_of_extension(extension: Option<&str>) -> Result<OutputFormat> {
    let Some(extension) = extension else { return Ok(OutputFormat::Text) };
    let known = EXTENSIONS.into_iter().find(|(known, _)| extension.eq_ignore_ascii_case(known));
    Ok(known.ok_or(Cause::UnknownExtension)?.1)
}

/// Whether a format can show hexagons, joined edges and links.
pub fn holds_any_map(format: OutputFormat) -> bool {
    matches!(format, OutputFormat::Json | OutputFormat::Pdf | OutputFormat::Png | OutputFormat::Svg)
}

/// Whether what was written for a level gives back its map, its moves and any ends that it has.
pub fn reads_back(written: &[u8], level: &Level) -> bool {
    let Ok(reading) = Reader::new().read(written) else { return false };
    let in_tiles = |level: &Level| level.to_tiles().unwrap_or_else(|_| level.clone());
    let level = in_tiles(level);
    let back = in_tiles(reading.level());
    // A reader finds ends in the gaps of a map that had none.
    let start = level.start().and(back.start());
    let goals = if level.goals().is_empty() { Vec::new() } else { back.goals().to_vec() };
    reading.level().doubts().is_empty() && back.with_ends(start, goals) == level
}

options! {
    /// A format, and how a maze looks in it.
    #[derive(Copy)]
    pub struct Options {
        /// Write this format, whatever the extension.
        format: OutputFormat = OutputFormat::Png,
        /// Colour each place by its distance from the start (png, svg, pdf and the terminal).
        heat: bool = false,
        /// The size of a cell in a png or an svg.
        cell_pixels: Option<u32> = None,
        /// How a picture looks: any of classic, thin, bold, rounded, tubes, arrows, icons, kids, line=0.2, and a colour
        /// such as #246 for wall=, floor=, answer=, start= or goal=, with commas between them.
        style: Style = Style::default() => "--style NAME",
        /// What a picture is printed with [default: colour].
        ink: Option<Ink> = None,
    }
}

impl Options {
    /// The maze alone, in this format.
    pub fn new(format: OutputFormat) -> Self {
        Self { format, ..Self::default() }
    }

    /// The style, in its ink.
    pub fn style(self) -> Style {
        self.ink.into_iter().fold(self.style, Style::ink)
    }

    /// Writes a level, and any route through it.
    ///
    /// # Errors
    /// If the format cannot hold them, or writing fails.
    pub fn write(self, level: &Level, route: Option<&Route>, out: impl Write) -> Result<()> {
        Ok(self.writer(route).write(level, out)?)
    }

    /// Writes a level that was read from `picture`. A plain PNG, SVG or PDF is that picture with the route drawn on it.
    ///
    /// # Errors
    /// As [`write`](Self::write).
    #[cfg(feature = "pictures")]
    pub fn write_over(self, picture: &[u8], level: &Level, route: Option<&Route>, out: impl Write) -> Result<()> {
        let is_drawing = matches!(self.format, OutputFormat::Png | OutputFormat::Svg | OutputFormat::Pdf);
        if !is_drawing || self.heat || self.style() != Style::default() {
            return self.write(level, route, out);
        }
        Ok(self.writer(route).write_on_picture(picture, level, out)?)
    }

    /// The library's writer for these options.
    pub fn writer(self, route: Option<&Route>) -> Writer<'_> {
        let mut writer = Writer::new(self.format).heat_map(self.heat).style(self.style());
        if let Some(route) = route {
            writer = writer.route(route.points());
        }
        if let Some(pixels) = self.cell_pixels {
            writer = writer.cell_pixels(pixels);
        }
        writer
    }
}

/// Writes a level as text in the style of the file that it came from.
///
/// The text is only to be looked at, so whatever it cannot hold is left out.
///
/// # Errors
/// If the cells are not square, or writing fails.
pub fn sketch(level: &Level, route: Option<&Route>, read_as: InputFormat, mut out: impl Write) -> Result<()> {
    let format = match read_as {
        InputFormat::Plus | InputFormat::Underscore => OutputFormat::Plus,
        InputFormat::Box => OutputFormat::Box,
        InputFormat::Micromouse | InputFormat::Maz | InputFormat::Num => OutputFormat::Micromouse,
        _ => OutputFormat::Text,
    };
    let writer = Options::new(format).writer(route);
    let mut text = Vec::new();
    match (writer.write(level, &mut text), level.grid()) {
        (Err(error), Some(grid)) if error.kind() == ErrorKind::Invalid => {
            let mut plain = Grid::from_fn(grid.width(), grid.height(), |at| grid.is_open(at))?;
            plain.set_floors(grid.floors())?;
            writer.write(&Level::from(plain).with_ends(level.start(), level.goals().to_vec()), &mut text)?;
        }
        (outcome, _) => outcome?,
    }
    // An empty line follows each floor, and then comes the key.
    let mut empty_lines = text.windows(2).zip(1..).filter(|(pair, _)| pair == b"\n\n");
    let end = empty_lines.nth(level.grid().map_or(1, Grid::floors) as usize - 1).map_or(text.len(), |(_, end)| end);
    Ok(out.write_all(&text[..end]).map_err(mazewright::Error::from)?)
}
