//! The settings for writing a level, and handing it to a format's writer.

use std::io::{self, BufWriter, Write};

#[cfg(feature = "json")]
use super::json;
use super::output_format::OutputFormat;
#[cfg(feature = "tiled")]
use super::tiled;
use super::{lattice, moving_ai, tiles};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;
use crate::draw::drawing::Drawing;
#[cfg(feature = "pdf")]
use crate::draw::pdf;
#[cfg(feature = "pictures")]
use crate::draw::png;
use crate::draw::scene::Scene;
use crate::draw::style::Style;
use crate::draw::svg;
use crate::draw::tile_rows::TileRows;
use crate::generate::Generator;
use crate::map::level::Level;

/// Writes a level, optionally with a route or a heat map.
///
/// ```
/// use mazewright::{Algorithm, Generator, OutputFormat, Writer};
///
/// let level = Generator::new(Algorithm::Backtracker, 2, 1).generate()?;
/// let mut text = Vec::new();
/// Writer::new(OutputFormat::Text).write(&level, &mut text)?;
/// assert_eq!(text, b"#####\n#S G#\n#####\n");
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Writer<'a> {
    pub(super) format: OutputFormat,
    encode: Encoder,
    pub(super) route: &'a [Point],
    heat_map: bool,
    costs: Option<&'a [f64]>,
    cell_pixels: Option<u32>,
    style: Style,
    #[cfg(feature = "pdf")]
    pub(super) paper: (f32, f32),
    #[cfg(feature = "pdf")]
    has_puzzle_page: bool,
}

impl<'a> Writer<'a> {
    /// A writer of the level alone.
    #[inline(always)]
    pub fn new(format: OutputFormat) -> Self {
        Self {
            format,
            encode: encoder(format),
            route: &[],
            heat_map: false,
            costs: None,
            cell_pixels: None,
            style: Style::default(),
            #[cfg(feature = "pdf")]
            paper: pdf::A4,
            #[cfg(feature = "pdf")]
            has_puzzle_page: false,
        }
    }

    /// Draws a route too, given as every position on it.
    pub fn route(self, route: &'a [Point]) -> Self {
        Self { route, ..self }
    }

    /// Colours each position by its distance from the start. Only pictures and drawings can show that.
    pub fn heat_map(self, heat_map: bool) -> Self {
        Self { heat_map, ..self }
    }

    /// Draws a heat map of these costs, such as those of [`Distances::write_costs`](crate::Distances::write_costs).
    ///
    /// The level must be of tiles, with a cost for each, row by row. A tile whose cost is not finite stays plain.
    ///
    /// ```
    /// use mazewright::{Level, OutputFormat, Writer};
    ///
    /// let level: Level = "S..G".parse()?;
    /// let writer = Writer::new(OutputFormat::Svg);
    /// writer.heat_of(&[3.0, 2.0, f64::INFINITY, 0.0]).write(&level, Vec::new())?;
    /// assert!(writer.heat_of(&[3.0]).write(&level, Vec::new()).is_err());
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn heat_of(self, costs: &'a [f64]) -> Self {
        Self { heat_map: true, costs: Some(costs), ..self }
    }

    /// Sets how many pixels a cell or a tile takes in a PNG or an SVG. Without it, the size of the maze decides.
    pub fn cell_pixels(self, pixels: u32) -> Self {
        Self { cell_pixels: Some(pixels), ..self }
    }

    /// Sets how a PNG, an SVG or a PDF looks.
    pub fn style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// Sets the size of a PDF's upright page, in points. Without it, that is A4. A wide maze turns the page.
    #[cfg(feature = "pdf")]
    pub fn paper(self, width: f32, height: f32) -> Self {
        Self { paper: (width, height), ..self }
    }

    /// Gives a PDF a first page that has the puzzle without the route.
    #[cfg(feature = "pdf")]
    pub fn puzzle_page(self, has_puzzle_page: bool) -> Self {
        Self { has_puzzle_page, ..self }
    }

    /// Writes a level. If the format cannot hold it, nothing is written.
    ///
    /// # Errors
    /// If the format cannot hold the level or what was asked for, the level has [doubts](Level::doubts), or writing
    /// fails.
    pub fn write(&self, level: &Level, mut out: impl Write) -> Result<()> {
        self.buffered(&mut out, |out| self.write_level(level, out))
    }

    /// Generates a level and writes it.
    ///
    /// The algorithms that work by rows write text and large PNGs as they go, in memory that depends only on the width,
    /// unless they are braided or their ends are the farthest.
    ///
    /// # Errors
    /// As [`Generator::generate`] and [`write`](Self::write).
    pub fn write_generated(&self, generator: &Generator, mut out: impl Write) -> Result<()> {
        self.buffered(&mut out, |out| {
            let stream = generator
                .stream()?
                .filter(|_| self.route.is_empty() && !self.heat_map && self.style == Style::default());
            match (stream.map(|(rows, openings)| TileRows::streamed(generator, rows, openings)), self.format) {
                (Some(rows), OutputFormat::Text) => tiles::write::write_tiles(rows, b' ', out),
                #[cfg(feature = "pictures")]
                (Some(rows), OutputFormat::Png) if png::is_large(rows.size()) => {
                    png::write_tiles(rows, self.cell_pixels.map(|pixels| pixels / 2), out)
                }
                _ => self.write_level(&generator.generate()?, out),
            }
        })
    }

    pub(super) fn buffered(&self, out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if self.cell_pixels.is_some_and(|pixels| !(1..=1000).contains(&pixels)) {
            return Err(Error::invalid("the size of a cell is out of range")
                .with_fix("use 1 to 1000 pixels")
                .with_settings(&[Setting::CellPixels]));
        }
        let mut out = BufWriter::with_capacity(1 << 16, Watched { out, fault: None });
        let outcome = write(&mut out).and_then(|()| Ok(out.flush()?));
        outcome.map_err(|error| out.get_mut().fault.take().unwrap_or(error))
    }

    fn write_level(&self, level: &Level, out: &mut dyn Write) -> Result<()> {
        use OutputFormat::{Pdf, Png, Svg};
        level.check_settled()?;
        if (self.heat_map || self.style != Style::default()) && !matches!(self.format, Png | Svg | Pdf) {
            let cause =
                format!("{} cannot show a {}", self.format, if self.heat_map { "heat map" } else { "style or an ink" });
            return Err(Error::of_setting(cause, "write png, svg or pdf", &[Setting::Format]));
        }
        let mut scene = Scene::new(level, self.route, self.heat_map)?.in_style(self.style);
        if let Some(costs) = self.costs.filter(|_| self.heat_map) {
            scene = scene.with_costs(costs)?;
        }
        if self.style != self.style.for_blocks() {
            scene = scene.prefer_cells();
            if scene.level.maze().is_none() {
                let cause = "this style is for walls between cells, and these tiles are not such a maze";
                return Err(Error::of_setting(cause, "choose only its colours and its marks", &[Setting::Style]));
            }
        }
        (self.encode)(self, scene, out)
    }
}

type Encoder = fn(&Writer<'_>, Scene<'_>, &mut dyn Write) -> Result<()>;

/// This is inlined, so that a program which names one format links the code of no other.
#[inline(always)]
fn encoder(format: OutputFormat) -> Encoder {
    use OutputFormat::*;
    match format {
        Text => |_, scene, out| tiles::write::write(&scene.in_tiles(Text.name())?.plain_enough(Text, 9)?, out),
        MovingAi => |_, scene, out| moving_ai::write(&scene.in_tiles(MovingAi.name())?.plain_enough(MovingAi, 1)?, out),
        Plus | Box | Micromouse => {
            |writer, scene, out| lattice::write::write(&scene.in_cells(writer.format)?, writer.format, out)
        }
        Svg => |writer, scene, out| svg::write(&Drawing::of(&scene.prefer_cells())?, writer.cell_pixels, out),
        #[cfg(feature = "json")]
        Json => |writer, scene, out| json::write::write(&scene.level, writer.route, None, out),
        #[cfg(feature = "tiled")]
        Tmj => |_, scene, out| tiled::write::json::write(&scene.in_tiles(Tmj.name())?.plain_enough(Tmj, 1)?, out),
        #[cfg(feature = "tiled")]
        Tmx => |_, scene, out| tiled::write::xml::write(&scene.in_tiles(Tmx.name())?.plain_enough(Tmx, 1)?, out),
        #[cfg(feature = "pictures")]
        Png => |writer, scene, out| png::write(scene, writer.cell_pixels, out),
        #[cfg(feature = "pdf")]
        Pdf => |writer, scene, out| {
            let answer = scene.prefer_cells();
            let puzzle = Scene::new(&answer.level, &[], false)?.in_style(answer.style);
            let pages = if writer.has_puzzle_page { &[&puzzle, &answer][..] } else { &[&answer] };
            pdf::write(pages, writer.paper, out)
        },
        #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
        _ => |writer, _, _| Err(needs_feature(writer.format)),
    }
}

/// Keeps the first failure of a writer, since an encoder may pass on only its text and not its kind.
struct Watched<'a> {
    out: &'a mut dyn Write,
    fault: Option<Error>,
}

impl Write for Watched<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect_err(|error| {
            if self.fault.is_none() && error.kind() != io::ErrorKind::Interrupted {
                self.fault = Some(io::Error::new(error.kind(), error.to_string()).into());
            }
        })
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn needs_feature(format: OutputFormat) -> Error {
    let feature = match format {
        OutputFormat::Png => "pictures",
        OutputFormat::Tmj | OutputFormat::Tmx => "tiled",
        _ => format.name(),
    };
    Error::invalid(format!("this build cannot write {format}"))
        .with_fix(format!("turn on the library's `{feature}` feature"))
}
