//! The rules of Mazewright's patrol and maze game, with no terminal and no clock.
//!
//! A [`Game`] moves only when it is ticked, and a seed and the inputs decide everything. That is what makes a
//! [`Replay`] exact. This crate serves the `mazewright` program; the API that is kept stable is the `mazewright`
//! crate's.

mod beat;
mod game;
mod monster;
mod pack;
mod replay;
mod scores;
mod stage;
#[cfg(test)]
mod stage_pins;
mod stored;

pub use beat::Beat;
pub use game::{Game, Input, News, Outcome, Setup, TICKS_PER_SECOND};
pub use monster::{Kind, Monster, Mood};
pub use replay::Replay;
pub use scores::{Score, Scores};
pub use stage::{Item, LEVELS, Stage};

/// Why a game cannot be set up, or a stored file cannot be used.
#[derive(Debug)]
pub enum Error {
    /// The library refused something.
    Library(mazewright::Error),
    /// A cause, and how to fix it.
    Refused(String, &'static str),
    /// A stored file has this version, which a later release wrote.
    Newer(u64),
}

impl From<mazewright::Error> for Error {
    fn from(error: mazewright::Error) -> Self {
        Self::Library(error)
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Library(error) => error.fmt(f),
            Self::Refused(cause, fix) => write!(f, "{cause}; {fix}"),
            Self::Newer(version) => write!(f, "the file has format version {version}; upgrade Mazewright to read it"),
        }
    }
}

impl std::error::Error for Error {}

/// A `Result` with this crate's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;
