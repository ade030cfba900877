//! Making a maze or a level.

use std::io::Write;
use std::ops::RangeInclusive;

use mazewright::{Algorithm, Ends, Generator, Grid, OutputFormat, Reader, Shape};

use crate::error::Result;
use crate::note::Note;
use crate::values::Size;
use crate::{convert, write};

/// The most cells across that a picture's outline gets, unless a size is given.
const PICTURE_CELLS: u32 = 40;
/// A random walk takes about the square of a length to cross it.
const LONGEST_QUICK_WALK: u32 = 4000;

/// The outline that a maze fills.
#[derive(Clone, Debug)]
pub struct Mask {
    /// Its open tiles are the shape.
    pub grid: Grid,
    /// Whether its tiles are pixels, which are too many to have a cell each.
    pub is_picture: bool,
}

impl Mask {
    /// Reads an outline drawn in text, or the dark part of a picture.
    ///
    /// # Errors
    /// If the file is empty, damaged or too large.
    pub fn read(bytes: &[u8]) -> Result<Self> {
        #[cfg(feature = "pictures")]
        let is_picture = image::guess_format(bytes).is_ok();
        #[cfg(not(feature = "pictures"))]
        let is_picture = false;
        Ok(Self { grid: Reader::new().read_mask(bytes)?, is_picture })
    }

    /// The size that keeps its proportions. A text has a cell for each character.
    fn usual_size(&self, shape: Shape) -> Size {
        let mut width = self.grid.width();
        let mut height = self.grid.height();
        let longest = u64::from(width.max(height));
        if self.is_picture && longest > PICTURE_CELLS.into() {
            let scaled = |side: u32| (u64::from(side) * u64::from(PICTURE_CELLS)).div_ceil(longest) as u32;
            width = scaled(width);
            height = scaled(height);
        }
        match shape {
            Shape::Triangle if self.is_picture => Size::new(width * 10 / 7, (height * 5).div_ceil(6)),
            Shape::Triangle => Size::new(3 * width, 2 * height),
            _ => Size::new(width, height),
        }
    }
}

/// The maze to make. [`Generator`] describes each setting.
#[derive(Clone, Debug)]
pub struct Request {
    /// How to make it.
    pub algorithm: Algorithm,
    /// The size. Without one, it is the mask's, or one that suits an 80x24 window.
    pub size: Option<Size>,
    /// The seed.
    pub seed: u64,
    /// The shape of the cells.
    pub shape: Shape,
    /// The outline to fill.
    pub mask: Option<Mask>,
    /// The share of the dead ends to open.
    pub braid: f64,
    /// Where the start and the goal go.
    pub ends: Ends,
    /// The widths and heights of a dungeon's rooms.
    pub room_size: Option<RangeInclusive<u32>>,
    /// Whether the solution is drawn too.
    pub solution: bool,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Backtracker,
            size: None,
            seed: 0,
            shape: Shape::Square,
            mask: None,
            braid: 0.0,
            ends: Ends::Corners,
            room_size: None,
            solution: false,
        }
    }
}

impl Request {
    /// Makes the maze, and solves it if that is asked for.
    ///
    /// # Errors
    /// If a setting is out of range, or the settings do not go together.
    pub fn run(&self) -> Result<convert::Report> {
        convert::Request { solution: self.solution, ..Default::default() }.run(self.generator().generate()?)
    }

    /// Makes the maze and writes it, a row at a time where the algorithm and the format allow.
    ///
    /// # Errors
    /// As [`run`](Self::run), and if the format cannot hold the maze or writing fails.
    pub fn write(&self, options: write::Options, out: impl Write) -> Result<()> {
        if self.solution {
            return self.run()?.write(options, out);
        }
        Ok(options.writer(None).write_generated(&self.generator(), out)?)
    }

    /// Why this will be slow, if it will, for the user to be told first.
    pub fn delay(&self) -> Option<Note> {
        let size = self.size();
        let walks = matches!(self.algorithm, Algorithm::Wilson | Algorithm::AldousBroder);
        (walks && size.width.max(size.height) > LONGEST_QUICK_WALK).then_some(Note::SlowWalk)
    }

    fn size(&self) -> Size {
        self.size.unwrap_or_else(|| self.usual_size())
    }

    /// The format to write when none is named: text, if that can hold the shape.
    pub fn usual_format(&self) -> OutputFormat {
        if self.shape == Shape::Square { OutputFormat::Text } else { OutputFormat::Json }
    }

    pub(crate) fn generator(&self) -> Generator {
        let size = self.size();
        let mut generator = Generator::new(self.algorithm, size.width, size.height);
        generator = generator.shape(self.shape).braid(self.braid).ends(self.ends).seed(self.seed);
        if let Some(mask) = &self.mask {
            generator = generator.mask(mask.grid.clone());
        }
        if let Some(tiles) = &self.room_size {
            generator = generator.room_size(tiles.clone());
        }
        generator
    }

    fn usual_size(&self) -> Size {
        match (&self.mask, self.algorithm, self.shape) {
            (Some(mask), ..) => mask.usual_size(self.shape),
            (None, Algorithm::Caves | Algorithm::Dungeon, _) => Size::new(78, 44),
            (None, _, Shape::Square) => Size::new(19, 10),
            (None, _, Shape::Triangle) => Size::new(21, 9),
            (None, ..) => Size::new(14, 14),
        }
    }
}
