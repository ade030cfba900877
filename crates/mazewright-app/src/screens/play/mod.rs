//! The maze game: setting it up, playing or replaying it, and what it tells the player.

mod bulletin;
mod controls;
mod session;

pub use bulletin::{Bulletin, wanted};
use mazewright::{Grid, Level, Point};
use mazewright_game::{Game, Setup};
use serde::Serialize;
pub use session::{Ending, Session};

use crate::error::{Cause, Input, Result, Within};
use crate::json;
use crate::wiring::require_plain;

/// The game to play.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// Decides every level and every monster's whim.
    pub seed: u64,
    /// The level to start on. On the user's own map it sets how fast and how many the monsters are.
    pub level: u8,
}

impl Default for Request {
    fn default() -> Self {
        Self { seed: 0, level: 1 }
    }
}

/// A game's first level, in tiles.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// What can be picked up, opened or reached.
    pub items: Vec<Thing>,
    /// The level's number.
    pub level: u8,
    /// The map. Doors are walls.
    #[serde(serialize_with = "json::rows")]
    pub map: Grid,
    /// The monsters.
    pub monsters: Vec<Thing>,
    /// The seed.
    pub seed: u64,
    /// Where the player starts.
    #[serde(serialize_with = "json::point")]
    pub start: Point,
}

/// An item or a monster.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Thing {
    /// Where it is.
    #[serde(serialize_with = "json::point")]
    pub at: Point,
    /// What it is called.
    pub kind: &'static str,
}

impl Request {
    /// Describes the first level, on the user's map or else of the ten.
    ///
    /// # Errors
    /// As [`game`](Self::game).
    pub fn run(self, map: Option<&Level>) -> Result<Report> {
        let game = self.game(map)?;
        let stage = game.stage();
        Ok(Report {
            items: stage.items.iter().map(|(&at, item)| Thing { at, kind: item.name() }).collect(),
            level: game.level(),
            map: stage.grid.clone(),
            monsters: game.monsters().map(|monster| Thing { at: monster.at, kind: monster.kind.name() }).collect(),
            seed: self.seed,
            start: stage.start,
        })
    }

    /// Sets the game up for a [`Session`]. An end that the user's map lacks is chosen for it.
    ///
    /// # Errors
    /// If there is no such level, or the map cannot be played.
    pub fn game(self, map: Option<&Level>) -> Result<Game> {
        let mut setup = Setup { seed: self.seed, level: self.level, map: None };
        if let Some(level) = map {
            level.check_settled().within(Input::Map)?;
            require_plain(level, level.moves())?;
            let grid = level.to_grid().within(Input::Map)?;
            let start = level.start().map(|at| level.tile(at)).or(grid.open_tiles().next());
            let start = start.ok_or(Cause::NoFloor).within(Input::Map)?;
            let exit = level.goals().first().map(|&at| level.tile(at));
            setup.map = Some((grid, start, exit));
        }
        Ok(Game::new(setup)?)
    }
}
