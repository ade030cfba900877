//! Making a maze or a level.

use std::io::Write;
use std::ops::RangeInclusive;

use mazewright::{Algorithm, Ends, Generator, Outline, OutputFormat, Shape};

use crate::error::Result;
use crate::note::Note;
use crate::options::options;
use crate::values::Size;
use crate::{convert, write};

/// A random walk takes about the square of a length to cross it.
const LONGEST_QUICK_WALK: u32 = 4000;

/// A level of difficulty, from 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DifficultyLevel(pub u8);

options! {
    /// The maze to make. [`Generator`] describes each setting.
    pub struct Request {
        /// How to make it [default: backtracker].
        algorithm: Algorithm = Algorithm::Backtracker => "-a --algorithm",
        /// The shape of the cells [default: square].
        shape: Shape = Shape::Square,
        /// Add loops, by opening this share of the dead ends.
        braid: f64 = 0.0 => "--braid 0..1",
        /// Let corridors pass over and under each other, from 0 for never to 1 for often.
        weave: f64 = 0.0 => "--weave 0..1",
        /// Design a puzzle of this level, or easy, medium, hard or expert. It picks the size, unless one is given.
        difficulty: Option<DifficultyLevel> = None => "--difficulty 1..10",
        /// Where the start and the goal go [default: corners, or anywhere for a designed puzzle].
        ends: Option<Ends> = None,
        /// The widths and heights of a dungeon's rooms, in tiles.
        room_size: Option<RangeInclusive<u32>> = None,
        ;
        /// The size. Without one, it is the difficulty's, the mask's, or one that suits an 80x24 window.
        size: Option<Size> = None,
        /// The seed.
        seed: u64 = 0,
        /// The outline to fill.
        mask: Option<Outline> = None,
        /// Whether the solution is drawn too.
        solution: bool = false,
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

    /// The format to write when none is named: text, if that can hold the maze.
    pub fn usual_format(&self) -> OutputFormat {
        if self.shape == Shape::Square && self.weave == 0.0 { OutputFormat::Text } else { OutputFormat::Json }
    }

    /// The library's generator for these settings.
    pub fn generator(&self) -> Generator {
        let size = self.size();
        let mut generator = Generator::new(self.algorithm, size.width, size.height);
        generator = generator.shape(self.shape).braid(self.braid).weave(self.weave).seed(self.seed);
        if let Some(mask) = &self.mask {
            generator = generator.outline(mask.clone());
        }
        if let Some(ends) = self.ends {
            generator = generator.ends(ends);
        }
        if let Some(tiles) = &self.room_size {
            generator = generator.room_size(tiles.clone());
        }
        match self.difficulty {
            Some(DifficultyLevel(level)) if self.size.is_none() => generator.difficulty(level).fit_to_difficulty(),
            Some(DifficultyLevel(level)) => generator.difficulty(level),
            None => generator,
        }
    }

    fn usual_size(&self) -> Size {
        match (&self.mask, self.algorithm, self.shape) {
            // Only its proportions count.
            _ if self.difficulty.is_some() => Size::new(3, 4),
            (Some(mask), ..) => {
                let (width, height) = mask.usual_size(self.shape);
                Size::new(width, height)
            }
            (None, Algorithm::Caves | Algorithm::Dungeon, _) => Size::new(78, 44),
            (None, _, Shape::Square) => Size::new(19, 10),
            (None, _, Shape::Triangle) => Size::new(21, 9),
            (None, ..) => Size::new(14, 14),
        }
    }
}
