//! The rules of Mazewright's patrol and maze game, with no terminal and no clock.
//!
//! A [`Game`] moves only when it is ticked, and a seed and the inputs decide everything. That is what makes a
//! [`Replay`] exact. This crate serves Mazewright's own front ends; the API that is kept stable is the `mazewright`
//! crate's.

mod beat;
mod error;
mod game;
mod look;
mod monster;
mod pack;
mod replay;
mod scores;
mod stage;
#[cfg(test)]
mod stage_pins;
mod stored;

pub use beat::Beat;
pub use error::{Error, Result};
pub use game::{Game, Input, News, Outcome, Setup, TICKS_PER_SECOND};
pub use look::{BeatView, Look};
pub use monster::{Kind, Monster, Mood};
pub use replay::Replay;
pub use scores::{Score, Scores};
pub use stage::{Item, LEVELS, Stage};
