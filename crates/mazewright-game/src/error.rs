//! The crate's one error type.

use std::fmt;

use mazewright::{Axes, Point};

use crate::stage::LEVELS;

/// A `Result` with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why a game cannot be set up, or a stored file cannot be used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// The library refused something.
    Library(mazewright::Error),
    /// No level has this number.
    NoSuchLevel(u8),
    /// The player's map has too many tiles.
    TooLarge {
        /// Its columns.
        width: u32,
        /// Its rows.
        height: u32,
    },
    /// The ends of the player's map are one tile, or are not connected.
    NoWalk {
        /// The start.
        start: Point,
        /// The exit.
        exit: Point,
    },
    /// The ends of a patrol are not connected.
    NoBeat {
        /// The start.
        start: Point,
        /// The destination.
        destination: Point,
    },
    /// A stored file is cut short, or is of another kind.
    NotWhole {
        /// The format that it should have.
        format: &'static str,
        /// What is wrong with it.
        fault: String,
    },
    /// A replay can be read but not played, for this reason.
    DamagedReplay(&'static str),
    /// A stored file has this version, which a later release wrote.
    Newer(u64),
}

impl Error {
    /// What is wrong, as a phrase with no full stop.
    pub fn describe(&self, axes: Axes) -> String {
        match self {
            Self::Library(error) => error.clone().in_axes(axes).cause().into(),
            Self::NoSuchLevel(level) => format!("there is no level {level}"),
            Self::TooLarge { width, height } => format!("a {} map is too large to play", axes.size(*width, *height)),
            Self::NoWalk { start, exit } => {
                let start = axes.position(*start);
                format!("there is no walk from the start {start} to the goal {}", axes.position(*exit))
            }
            Self::NoBeat { start, destination } => {
                let destination = axes.position(*destination);
                let start = axes.position(*start);
                format!("No way to exit: the destination {destination} cannot be reached from {start}")
            }
            Self::NotWhole { format, fault } => format!("this is not a whole {format} file: {fault}"),
            Self::DamagedReplay(fault) => format!("the replay is damaged: {fault}"),
            Self::Newer(version) => format!("the file has format version {version}"),
        }
    }

    /// What to do about it.
    pub fn fix(&self, axes: Axes) -> Option<String> {
        Some(match self {
            Self::Library(error) => error.clone().in_axes(axes).fix()?.into(),
            Self::NoSuchLevel(_) => format!("levels run from 1 to {LEVELS}"),
            Self::TooLarge { .. } => "use at most two million tiles".into(),
            Self::NoWalk { .. } => "choose two ends that are apart and connected".into(),
            Self::NoBeat { .. } => "choose two ends that are connected".into(),
            Self::NotWhole { .. } => "use a file that Mazewright wrote".into(),
            Self::DamagedReplay(_) => "record the game again".into(),
            Self::Newer(_) => "upgrade Mazewright to read it".into(),
        })
    }
}

impl From<mazewright::Error> for Error {
    fn from(error: mazewright::Error) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(Axes::XY))?;
        self.fix(Axes::XY).map_or(Ok(()), |fix| write!(f, "; {fix}"))
    }
}

impl std::error::Error for Error {}
