//! A booklet's puzzles and answers, each as pictures of its own.

use std::io::Write;

use mazewright::{Edition, Level, OutputFormat, Shape, Style};

use crate::error::Result;
use crate::{convert, write};

/// The least that a PNG has along its longer side: seven inches at 300 dots to the inch.
const PIXELS: u32 = 2100;

/// One picture of a puzzle or of its answer. Needs the `pictures` feature.
#[derive(Clone, Debug)]
pub struct Export<'a> {
    /// A name for its file, such as `puzzle-007.svg`.
    pub name: String,
    level: &'a Level,
    solution: bool,
    options: write::Options,
}

impl<'a> Export<'a> {
    /// An SVG and a PNG of each puzzle and each answer.
    pub fn all(edition: &'a Edition) -> Vec<Self> {
        let digits = edition.puzzles().len().to_string().len().max(3);
        let mut all = Vec::new();
        for (number, (level, style)) in (1..).zip(edition.puzzles()) {
            for (what, solution) in [("puzzle", false), ("answer", true)] {
                for format in [OutputFormat::Svg, OutputFormat::Png] {
                    let name = format!("{what}-{number:0digits$}.{format}");
                    all.push(Self { name, level, solution, options: options(level, format, style) });
                }
            }
        }
        all
    }

    /// Writes the picture.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write(&self, out: impl Write) -> Result<()> {
        convert::Request { solution: self.solution, ..Default::default() }
            .run(self.level.clone())?
            .write(self.options, out)
    }
}

fn options(level: &Level, format: OutputFormat, style: Style) -> write::Options {
    let (width, height) = (level.width(), level.height());
    // In corridors, and a little under.
    let longer = match level.maze().map(|maze| maze.shape()) {
        Some(Shape::Circle) => 2 * height - 1,
        Some(Shape::Hex) => width.max(height * 6 / 7),
        Some(Shape::Triangle) => (width * 7 / 10).max(height * 6 / 5),
        _ => width.max(height),
    };
    // A multiple of 16 gives walls of whole pixels.
    let cell_pixels = (format == OutputFormat::Png).then(|| PIXELS.div_ceil(longer + 2).next_multiple_of(16));
    write::Options { cell_pixels, style, ..write::Options::new(format) }
}
