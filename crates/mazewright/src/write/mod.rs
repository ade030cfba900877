//! Writing levels as text, data and pictures.

#[cfg(feature = "pdf")]
mod book;
#[cfg(feature = "json")]
mod data_set;
mod drawing;
#[cfg(feature = "json")]
mod json;
mod lattice;
#[cfg(feature = "pictures")]
mod overlay;
mod palette;
#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pictures")]
mod png;
mod scene;
mod svg;
mod text;
mod tile_rows;
#[cfg(feature = "tiled")]
mod tiled;

use std::io::{BufWriter, Write};

#[cfg(feature = "pdf")]
pub use book::{Book, Paper};
#[cfg(feature = "json")]
pub use data_set::DataSet;

use self::drawing::Drawing;
use self::scene::Scene;
use self::tile_rows::TileRows;
use crate::error::{Error, Result};
use crate::generate::Generator;
use crate::geometry::Point;
use crate::level::Level;
use crate::names::named_enum;

named_enum! {
    /// A kind of file that a [`Writer`] makes.
    pub enum OutputFormat: "output format" {
        /// One character a tile: `#`, space, `S`, `G`, `o` for a route, and digits for costs up to 9.
        Text = "text",
        /// Walls between cells, drawn with `+--+`.
        Plus = "plus",
        /// Walls between cells, drawn with box-drawing characters.
        Box = "box",
        /// Micromouse text, drawn with `o---o`.
        Micromouse = "micromouse",
        /// A Moving AI benchmark map, which has no place for ends or a route.
        MovingAi = "movingai",
        /// This library's JSON, which keeps everything. Needs the `json` feature.
        Json = "json",
        /// A Tiled map as JSON. Needs the `tiled` feature.
        Tmj = "tmj",
        /// A Tiled map as XML. Needs the `tiled` feature.
        Tmx = "tmx",
        /// A picture. Needs the `pictures` feature.
        Png = "png",
        /// A drawing.
        Svg = "svg",
        /// A drawing on one page. Needs the `pdf` feature.
        Pdf = "pdf",
    }
}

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
    format: OutputFormat,
    route: &'a [Point],
    heat_map: bool,
    cell_pixels: Option<u32>,
}

impl<'a> Writer<'a> {
    /// A writer of the level alone.
    pub fn new(format: OutputFormat) -> Self {
        Self { format, route: &[], heat_map: false, cell_pixels: None }
    }

    /// Draws a route too, given as every position on it.
    pub fn route(self, route: &'a [Point]) -> Self {
        Self { route, ..self }
    }

    /// Colours each position by its distance from the start. Only pictures and drawings can show that.
    pub fn heat_map(self, heat_map: bool) -> Self {
        Self { heat_map, ..self }
    }

    /// Sets how many pixels a cell or a tile takes in a PNG or an SVG. Without it, the size of the maze decides.
    pub fn cell_pixels(self, pixels: u32) -> Self {
        Self { cell_pixels: Some(pixels), ..self }
    }

    /// Writes a level. If the format cannot hold it, nothing is written.
    ///
    /// # Errors
    /// If the format cannot hold the level or what was asked for, or writing fails.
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
            let stream = generator.stream()?.filter(|_| self.route.is_empty() && !self.heat_map);
            match (stream.map(|(rows, openings)| TileRows::streamed(generator, rows, openings)), self.format) {
                (Some(rows), OutputFormat::Text) => text::write_tiles(rows, out),
                #[cfg(feature = "pictures")]
                (Some(rows), OutputFormat::Png) if png::is_large(rows.size()) => {
                    png::write_tiles(rows, self.cell_pixels.map(|pixels| pixels / 2), out)
                }
                _ => self.write_level(&generator.generate()?, out),
            }
        })
    }

    fn buffered(&self, out: &mut dyn Write, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        if self.cell_pixels.is_some_and(|pixels| !(1..=1000).contains(&pixels)) {
            return Err(Error::invalid("the size of a cell is out of range")
                .with_fix("use 1 to 1000 pixels")
                .with_settings(&["cell-pixels"]));
        }
        let mut out = BufWriter::with_capacity(1 << 16, out);
        write(&mut out)?;
        Ok(out.flush()?)
    }

    fn write_level(&self, level: &Level, out: &mut dyn Write) -> Result<()> {
        use OutputFormat::*;
        if self.heat_map && !matches!(self.format, Png | Svg | Pdf) {
            return Err(Error::invalid(format!("{} cannot show a heat map", self.format))
                .with_fix("write png, svg or pdf")
                .with_settings(&["format"]));
        }
        let scene = Scene::new(level, self.route, self.heat_map)?;
        match self.format {
            Text => text::write_tiles(TileRows::of(&scene.in_tiles(Text)?.plain_enough(Text, 9)?)?, out),
            MovingAi => text::write_moving_ai(&scene.in_tiles(MovingAi)?.plain_enough(MovingAi, 1)?, out),
            Plus | Box | Micromouse => lattice::write(&scene.in_cells(self.format)?, self.format, out),
            Svg => svg::write(&Drawing::of(&scene.prefer_cells())?, self.cell_pixels, out),
            #[cfg(feature = "json")]
            Json => json::write(level, self.route, None, out),
            #[cfg(feature = "tiled")]
            Tmj | Tmx => tiled::write(&scene.in_tiles(self.format)?.plain_enough(self.format, 1)?, self.format, out),
            #[cfg(feature = "pictures")]
            Png => png::write(scene, self.cell_pixels, out),
            #[cfg(feature = "pdf")]
            Pdf => pdf::write(&Drawing::of(&scene.prefer_cells())?, out),
            #[allow(unreachable_patterns, reason = "it is reached when a feature is off")]
            format => Err(Error::invalid(format!("this build cannot write {format}"))
                .with_fix("turn on the library's default features")),
        }
    }
}
