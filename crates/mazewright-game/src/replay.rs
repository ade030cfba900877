//! Recorded games.

use mazewright::Direction::{East, North, South, West};
use mazewright::{Grid, Point};
use serde::{Deserialize, Serialize};

use crate::game::{Game, Input, Outcome, Setup, TICKS_PER_SECOND};
use crate::{Error, Result, stored};

const FORMAT: &str = "mazewright-replay";
/// The version covers the rules as well as the keys. Rules that change must keep the old ones for old versions.
const VERSION: u64 = 1;
/// A day of play.
const MOST_TICKS: u64 = 24 * 3600 * TICKS_PER_SECOND as u64;
const LETTERS: [(char, Input); 5] = [
    ('N', Input::Move(North)),
    ('E', Input::Move(East)),
    ('S', Input::Move(South)),
    ('W', Input::Move(West)),
    ('?', Input::Hint),
];

/// A game's setup and inputs, which decide all of it, and how it ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    format: String,
    version: u64,
    seed: u64,
    level: u8,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    map: Option<StoredMap>,
    /// Each input, after the number of ticks that had been played.
    inputs: Vec<(u64, char)>,
    ticks: u64,
    outcome: Outcome,
    score: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct StoredMap {
    rows: Vec<String>,
    start: (u32, u32),
    exit: Option<(u32, u32)>,
}

impl Replay {
    /// The record of a game that has not begun.
    pub fn new(setup: &Setup) -> Self {
        let map = setup.map.as_ref().map(|(grid, start, exit)| {
            let row = |y| (0..grid.width()).map(|x| if grid.is_open((x, y)) { '.' } else { '#' }).collect();
            StoredMap {
                rows: (0..grid.height()).map(row).collect(),
                start: (start.x, start.y),
                exit: exit.map(|at| (at.x, at.y)),
            }
        });
        Self {
            format: FORMAT.into(),
            version: VERSION,
            seed: setup.seed,
            level: setup.level,
            map,
            inputs: Vec::new(),
            ticks: 0,
            outcome: Outcome::Unfinished,
            score: 0,
        }
    }

    /// Ticks a game, and records that.
    ///
    /// # Errors
    /// As [`Game::tick`].
    pub fn record(&mut self, game: &mut Game, input: Option<Input>) -> Result<()> {
        if game.outcome() == Outcome::Unfinished {
            if let Some(&(letter, _)) = LETTERS.iter().find(|&&(_, known)| Some(known) == input) {
                self.inputs.push((game.ticks(), letter));
            }
            game.tick(input)?;
            self.ticks = game.ticks();
            self.outcome = game.outcome();
            self.score = game.score();
        }
        Ok(())
    }

    /// The file's contents.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).unwrap_or_default() + "\n"
    }

    /// Reads a file's contents.
    ///
    /// # Errors
    /// If it is no replay, is damaged, or is from a later release.
    pub fn from_json(bytes: &[u8]) -> Result<Self> {
        let replay: Self = stored::parse(bytes, FORMAT, VERSION)?;
        let is_known =
            |&(tick, letter): &(u64, char)| tick < replay.ticks && LETTERS.iter().any(|&(known, _)| known == letter);
        if replay.ticks > MOST_TICKS {
            return Err(Error::DamagedReplay("it is longer than a day"));
        }
        if !replay.inputs.iter().all(is_known) || !replay.inputs.is_sorted_by(|earlier, later| earlier.0 < later.0) {
            return Err(Error::DamagedReplay("its inputs are unknown or out of order"));
        }
        Ok(replay)
    }

    /// The game as it began.
    ///
    /// # Errors
    /// If the replay's level or map cannot be played.
    pub fn start(&self) -> Result<Game> {
        let map = self.map.as_ref().map(|StoredMap { rows, start, exit }| {
            let width = rows.first().map_or(0, String::len);
            if rows.iter().any(|row| row.len() != width) {
                return Err(Error::DamagedReplay("the rows of its map differ in length"));
            }
            let grid = Grid::from_fn(width as u32, rows.len() as u32, |at| {
                rows[at.y as usize].as_bytes()[at.x as usize] == b'.'
            })?;
            Ok((grid, Point::from(*start), exit.map(Point::from)))
        });
        Game::new(Setup { seed: self.seed, level: self.level, map: map.transpose()? })
    }

    /// Plays one more tick of the recording. Returns false if there was none left.
    ///
    /// # Errors
    /// As [`Game::tick`].
    pub fn advance(&self, game: &mut Game) -> Result<bool> {
        if game.ticks() >= self.ticks || game.outcome() != Outcome::Unfinished {
            return Ok(false);
        }
        let letter =
            self.inputs.binary_search_by_key(&game.ticks(), |&(tick, _)| tick).ok().map(|index| self.inputs[index].1);
        game.tick(LETTERS.iter().find(|&&(known, _)| Some(known) == letter).map(|&(_, input)| input))?;
        Ok(true)
    }

    /// Plays the whole recording.
    ///
    /// # Errors
    /// If it cannot be started, or does not end as it says it did.
    pub fn finish(&self) -> Result<Game> {
        let mut game = self.start()?;
        while self.advance(&mut game)? {}
        if (game.ticks(), game.outcome(), game.score()) != (self.ticks, self.outcome, self.score) {
            return Err(Error::DamagedReplay("its inputs do not lead to the ending that it records"));
        }
        Ok(game)
    }
}
