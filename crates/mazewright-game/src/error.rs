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
    /// What is wrong, as a phrase with no full stop, and what to do about it, which may be empty.
    pub fn wording(&self, axes: Axes) -> (String, String) {
        let say = |cause: String, fix: &str| (cause, fix.into());
        match self {
            Self::Library(error) => {
                let error = error.clone().in_axes(axes);
                say(error.cause().into(), error.fix().unwrap_or_default())
            }
            Self::NoSuchLevel(level) => {
                (format!("there is no level {level}"), format!("levels run from 1 to {LEVELS}"))
            }
            &Self::TooLarge { width, height } => {
                say(format!("a {} map is too large to play", axes.size(width, height)), "use at most two million tiles")
            }
            &Self::NoWalk { start, exit } => {
                let [start, exit] = [start, exit].map(|at| axes.position(at));
                let cause = format!("there is no walk from the start {start} to the goal {exit}");
                say(cause, "choose two ends that are apart and connected")
            }
            &Self::NoBeat { start, destination } => {
                let [start, destination] = [start, destination].map(|at| axes.position(at));
                let cause = format!("No way to exit: the destination {destination} cannot be reached from {start}");
                say(cause, "choose two ends that are connected")
            }
            Self::NotWhole { format, fault } => {
                say(format!("this is not a whole {format} file: {fault}"), "use a file that Mazewright wrote")
            }
            Self::DamagedReplay(fault) => say(format!("the replay is damaged: {fault}"), "record the game again"),
            Self::Newer(version) => {
                say(format!("the file has format version {version}"), "upgrade Mazewright to read it")
            }
        }
    }
}

impl From<mazewright::Error> for Error {
    fn from(error: mazewright::Error) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, fix) = self.wording(Axes::XY);
        write!(f, "{cause}{}{fix}", if fix.is_empty() { "" } else { "; " })
    }
}

impl std::error::Error for Error {}
