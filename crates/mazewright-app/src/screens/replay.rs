//! How a game ended.

use mazewright_game::{Game, Outcome, Replay};
use serde::Serialize;

use crate::error::Result;

/// How a game ended, or how it stands.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Report {
    /// The level.
    pub level: u8,
    /// The lives left.
    pub lives: u8,
    /// Whether it was won, lost or left.
    pub outcome: Outcome,
    /// The points.
    pub score: u64,
    /// The ticks played.
    pub ticks: u64,
    /// The seed.
    #[serde(skip)]
    pub seed: u64,
}

/// Plays a recording through. [`Session::replaying`](crate::play::Session::replaying) shows it instead.
///
/// # Errors
/// If it cannot be started, or does not end as it says it did.
pub fn run(replay: &Replay) -> Result<Report> {
    Ok(Report::of(&replay.finish()?))
}

impl Report {
    /// How a game stands.
    pub fn of(game: &Game) -> Self {
        Self {
            level: game.level(),
            lives: game.lives(),
            outcome: game.outcome(),
            score: game.score(),
            ticks: game.ticks(),
            seed: game.setup().seed,
        }
    }

    /// The ending in one sentence.
    pub fn summary(&self) -> String {
        let ending = match self.outcome {
            Outcome::Won => "Escaped",
            Outcome::Lost => "Caught",
            Outcome::Unfinished => "Stopped",
        };
        format!("{ending} on level {} with a score of {} (seed {}).", self.level, self.score, self.seed)
    }
}
