//! What each tile shows. How that is drawn is for the front end to say.

use std::collections::HashSet;

use mazewright::{Grid, Point};

use crate::beat::Beat;
use crate::game::Game;
use crate::monster::{Kind, Mood};
use crate::stage::Item;

/// How much of a patrol's route ahead is shown. No window holds more tiles.
const MOST_AHEAD: usize = 4000;

/// What a tile of the game or of the patrol shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// Fog.
    Unseen,
    /// A wall in sight.
    Wall,
    /// Floor, where there is no fog.
    Floor,
    /// Floor in sight, where it must differ from the fog.
    LitFloor,
    /// A wall that was seen earlier.
    RememberedWall,
    /// Floor that was seen earlier.
    RememberedFloor,
    /// Floor that monsters cannot enter.
    Haven,
    /// A hint, or the way ahead of the patrol.
    Route,
    /// The walker of the patrol.
    Walker,
    /// The player.
    Player,
    /// Something to pick up, open or reach.
    Item(Item),
    /// A monster that the player senses.
    Monster(Kind, Mood),
}

impl Game {
    /// What the player knows of a tile.
    pub fn look(&self, at: Point) -> Look {
        if let Some(monster) = self.monsters().find(|monster| monster.at == at && self.senses(monster)) {
            return Look::Monster(monster.kind, monster.mood);
        }
        let stage = self.stage();
        let is_remembered = self.remembered().contains(&at);
        let is_hinted = self.hint().contains(&at);
        match stage.items.get(&at).filter(|_| is_remembered || is_hinted) {
            _ if at == self.player() => Look::Player,
            Some(&item) => Look::Item(item),
            None if is_hinted => Look::Route,
            None if !is_remembered => Look::Unseen,
            None if stage.haven.contains(&at) => Look::Haven,
            None => match (stage.grid.is_open(at), self.sees(at)) {
                (true, true) => Look::LitFloor,
                (true, false) => Look::RememberedFloor,
                (false, true) => Look::Wall,
                (false, false) => Look::RememberedWall,
            },
        }
    }

    /// What an overview map marks: the keys, doors and exit that have been seen, and last the player.
    pub fn landmarks(&self) -> Vec<(Point, Look)> {
        let mut landmarks = Vec::new();
        for (&at, &item) in &self.stage().items {
            if !matches!(item, Item::Gem | Item::Charm) && self.remembered().contains(&at) {
                landmarks.push((at, Look::Item(item)));
            }
        }
        landmarks.push((self.player(), Look::Player));
        landmarks
    }
}

/// The board of a patrol at one step.
#[derive(Clone, Debug)]
pub struct BeatView<'a> {
    grid: &'a Grid,
    walker: Point,
    ahead: HashSet<Point>,
}

impl Beat {
    /// The board at a step, counted from 0.
    pub fn view<'a>(&self, grid: &'a Grid, step: u64) -> BeatView<'a> {
        BeatView { grid, walker: self.at(step), ahead: self.ahead(step).take(MOST_AHEAD).collect() }
    }
}

impl BeatView<'_> {
    /// Where the walker is.
    pub fn walker(&self) -> Point {
        self.walker
    }

    /// What a tile shows.
    pub fn look(&self, at: Point) -> Look {
        match self.grid.is_open(at) {
            false => Look::Wall,
            true if at == self.walker => Look::Walker,
            true if self.ahead.contains(&at) => Look::Route,
            true => Look::Floor,
        }
    }
}
