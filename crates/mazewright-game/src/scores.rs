//! The table of best scores.

use serde::{Deserialize, Serialize};

use crate::{Result, stored};

const FORMAT: &str = "mazewright-scores";
const VERSION: u64 = 1;
const KEPT: usize = 10;

/// One finished game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Score {
    /// The points.
    pub score: u64,
    /// The level that it ended on.
    pub level: u8,
    /// The seed, to play it again.
    pub seed: u64,
}

/// The ten best scores, best first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores {
    format: String,
    version: u64,
    scores: Vec<Score>,
}

impl Default for Scores {
    fn default() -> Self {
        Self { format: FORMAT.into(), version: VERSION, scores: Vec::new() }
    }
}

impl Scores {
    /// Reads a file's contents.
    ///
    /// # Errors
    /// If it is damaged, or is from a later release.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        stored::parse(bytes, FORMAT, VERSION)
    }

    /// The file's contents.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }

    /// The scores, best first.
    pub fn best(&self) -> &[Score] {
        &self.scores
    }

    /// Adds a score, if it is among the best and not there already.
    pub fn add(&mut self, score: Score) {
        if !self.scores.contains(&score) {
            self.scores.push(score);
        }
        self.scores.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        self.scores.truncate(KEPT);
    }
}
