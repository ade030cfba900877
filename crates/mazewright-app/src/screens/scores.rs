//! Listing the best scores.

use mazewright_game::{Score, Scores};
use serde::Serialize;

/// The best scores.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// The games, best first.
    pub scores: Vec<Entry>,
}

/// One finished game. It is a [`Score`], with its keys in the order of the report and not of the stored file.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Entry {
    /// The level that it ended on.
    pub level: u8,
    /// The points.
    pub score: u64,
    /// The seed, to play it again.
    pub seed: u64,
}

impl Report {
    /// Lists a table of scores.
    pub fn of(scores: &Scores) -> Self {
        Self {
            scores: scores.best().iter().map(|&Score { score, level, seed }| Entry { level, score, seed }).collect(),
        }
    }

    /// The score to beat.
    pub fn best(&self) -> u64 {
        self.scores.first().map_or(0, |entry| entry.score)
    }

    /// One line for each game.
    pub fn summary(&self) -> String {
        if self.scores.is_empty() {
            return "No scores yet.".into();
        }
        let mut lines = Vec::new();
        for (rank, Entry { level, score, seed }) in (1..).zip(&self.scores) {
            lines.push(format!("{rank:>2}. {score:>6}  level {level:<2}  seed {seed}"));
        }
        lines.join("\n")
    }
}
