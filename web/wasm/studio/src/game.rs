//! The ten levels, and the patrol.

use std::time::Duration;

use mazewright::{Area, Grid, Point};
use mazewright_app::play::{self, Bulletin};
use mazewright_app::{Error, parse, patrol};
use mazewright_game::{Input, Item, Look, Mood, Replay, Scores};
use mazewright_wasm_shared::refusal::{Problem, Result};
use mazewright_wasm_shared::values::to_json;
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::looks;

/// Something that stands on a tile.
#[derive(Serialize)]
struct Piece {
    at: Point,
    kind: &'static str,
    /// The number of a key or a door, or the sign of a monster's mood.
    badge: String,
}

#[derive(Default, Serialize)]
struct Scene {
    width: u32,
    height: u32,
    /// Row by row.
    ground: Vec<u8>,
    /// The one who walks is last.
    pieces: Vec<Piece>,
    counters: Vec<String>,
    bulletin: String,
    ending: Option<(&'static str, String)>,
}

fn piece(at: Point, look: Look) -> Option<Piece> {
    let (kind, badge) = match look {
        Look::Item(item @ (Item::Key(number) | Item::Door(number))) => (item.name(), (number + 1).to_string()),
        Look::Item(item) => (item.name(), String::new()),
        Look::Monster(_, Mood::Fleeing) => ("fleeing", String::new()),
        Look::Monster(kind, Mood::Chasing | Mood::CuttingOff) => (kind.name(), "!".into()),
        Look::Monster(kind, Mood::Searching) => (kind.name(), "?".into()),
        Look::Monster(kind, _) => (kind.name(), String::new()),
        _ => return None,
    };
    Some(Piece { at, kind, badge })
}

fn scene(grid: &Grid, look: impl Fn(Point) -> Look, walker: Piece) -> Scene {
    let mut scene = Scene { width: grid.width(), height: grid.height(), ..Scene::default() };
    for at in Area::new((0, 0), (grid.width() - 1, grid.height() - 1)).points() {
        let look = look(at);
        scene.ground.push(looks::of_game(look));
        scene.pieces.extend(piece(at, look));
    }
    scene.pieces.push(walker);
    scene
}

fn words(bulletin: Bulletin) -> String {
    let text = match bulletin {
        Bulletin::News(news) => news,
        Bulletin::Monsters(monsters) => {
            let doings: Vec<String> = monsters.into_iter().map(|(_, doing)| format!("The {doing}.")).collect();
            doings.join(" ")
        }
        Bulletin::Aim(aim, None) => aim,
        Bulletin::Aim(aim, Some(_)) => format!("{}.", aim.trim_end_matches([':', ' '])),
    };
    // A terminal draws keys and doors as k1 and D1. Here they have only their numbers.
    text.replace("key k", "key ").replace("door D", "door ").replace("doors D", "doors ")
}

fn elapsed(milliseconds: f64) -> Duration {
    Duration::try_from_secs_f64(milliseconds / 1000.0).unwrap_or_default()
}

fn table(scores: &str) -> Result<Scores, Error> {
    if scores.is_empty() { Ok(Scores::default()) } else { Ok(Scores::from_json(scores.as_bytes())?) }
}

/// The JSON of the program's `play --scores`, for a stored table.
#[wasm_bindgen]
pub fn best_scores(scores: &str) -> Result<String, Problem> {
    Ok(to_json(&mazewright_app::scores::Report::of(&table(scores)?))?)
}

#[wasm_bindgen]
pub struct Game(play::Session);

#[wasm_bindgen]
impl Game {
    /// It goes on from `replay`, if there is one. `scores` is the stored table, or empty.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, level: u8, replay: Option<String>, scores: &str) -> Result<Game, Problem> {
        let best = mazewright_app::scores::Report::of(&table(scores)?).best();
        Ok(Self(match replay {
            Some(replay) => play::Session::resumed(Replay::from_json(replay.as_bytes()).map_err(Error::from)?, best)?,
            None => play::Session::live(play::Request { seed: seed.into(), level }.game(None)?, best),
        }))
    }

    pub fn go(&mut self, direction: &str, runs: bool) -> Result<(), Problem> {
        self.0.press(Input::Move(parse::direction(direction)?), runs);
        Ok(())
    }

    pub fn hint(&mut self) {
        self.0.press(Input::Hint, false);
    }

    pub fn advance(&mut self, milliseconds: f64) -> Result<(), Problem> {
        self.0.advance(elapsed(milliseconds))?;
        Ok(())
    }

    /// Returns the JSON of a [`Scene`].
    pub fn scene(&self) -> Result<String, Problem> {
        let game = self.0.game();
        let player = Piece { at: game.player(), kind: "player", badge: String::new() };
        let mut counters = vec![
            format!("level {}", game.level()),
            format!("lives {}", game.lives()),
            format!("score {}", game.score()),
            format!("best {}", self.0.best_score()),
        ];
        counters.extend(game.keys().iter().map(|key| format!("key {}", key + 1)));
        Ok(to_json(&Scene {
            counters,
            bulletin: words(self.0.bulletin()),
            ending: self.0.ending().map(|ending| (ending.title, ending.message)),
            ..scene(&game.stage().grid, |at| game.look(at), player)
        })?)
    }

    pub fn replay(&self) -> String {
        self.0.replay().to_json()
    }

    /// The stored table, with this game in it.
    pub fn entered_in(&self, scores: &str) -> Result<String, Problem> {
        let mut table = table(scores)?;
        if let Some(score) = self.0.score_to_keep() {
            table.add(score);
        }
        Ok(table.to_json())
    }
}

#[wasm_bindgen]
pub struct Patrol(patrol::Session);

#[wasm_bindgen]
impl Patrol {
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, step_ms: u32) -> Result<Patrol, Problem> {
        let request = patrol::Request { seed: seed.into(), step_ms, forever: true, ..Default::default() };
        Ok(Self(request.session(None)?))
    }

    pub fn advance(&mut self, milliseconds: f64) {
        self.0.advance(elapsed(milliseconds));
    }

    /// Returns the JSON of a [`Scene`].
    pub fn scene(&self) -> Result<String, Problem> {
        let view = self.0.view();
        let walker = Piece { at: view.walker(), kind: "patroller", badge: String::new() };
        Ok(to_json(&Scene { counters: vec![self.0.progress()], ..scene(self.0.grid(), |at| view.look(at), walker) })?)
    }
}
