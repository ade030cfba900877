//! A bat, an eel and an orc hunt a hero through one dungeon, and the game is saved and loaded on the way.
//!
//! `cargo run --example roguelike [PICTURE.png]`

use std::error::Error;

use mazewright::{
    Algorithm, Corners, Direction, Generator, Grid, Level, Moves, Opacity, OutputFormat, Point, Profile, Query, Random,
    Searcher, Sight, Writer,
};
use serde::{Deserialize, Serialize};

const MOVES: Moves = Moves::King(Corners::Never);
const FLOOR: u8 = 0;
const WATER: u8 = 1;
const DOOR: u8 = 2;

#[derive(Serialize, Deserialize)]
struct Monster {
    name: String,
    at: Point,
    profile: Profile,
}

#[derive(Serialize, Deserialize)]
struct Game {
    grid: Grid,
    hero: Point,
    monsters: Vec<Monster>,
    dice: Random,
}

impl Game {
    fn new() -> mazewright::Result<Self> {
        let dungeon = Generator::new(Algorithm::Dungeon, 49, 25).room_size(6..=9).seed(4);
        let (level, rooms) = dungeon.generate_with_rooms()?;
        let mut grid = level.to_grid()?;
        // Deep water is a wall that can be seen across. It floods half of the hall.
        let (lair, hall, barracks) = (&rooms[1], &rooms[2], &rooms[5]);
        for at in hall.area.points().filter(|at| at.x < hall.area.centre().x) {
            grid.set_open(at, false)?;
            grid.set_kind(at, WATER)?;
            grid.set_opacity(at, Opacity::Clear)?;
        }
        for &door in &barracks.doorways {
            grid.set_open(door, false)?;
            grid.set_kind(door, DOOR)?;
        }
        let monster = |name: &str, at, profile| Monster { name: name.into(), at, profile };
        let monsters = vec![
            monster("bat", lair.area.centre(), Profile::new().through(WATER, 1)),
            monster("eel", hall.area.top_left(), Profile::new().through(WATER, 1).block(FLOOR)),
            monster("orc", barracks.area.centre(), Profile::new().through(DOOR, 3)),
        ];
        Ok(Self { grid, hero: hall.area.centre().step(Direction::North), monsters, dice: Random::new(1, 0) })
    }

    /// Moves every monster, and returns what the hero notices.
    fn turn(&mut self, searcher: &mut Searcher) -> mazewright::Result<Vec<String>> {
        let mut news = Vec::new();
        for index in 0..self.monsters.len() {
            let everyone: Vec<Point> = self.monsters.iter().map(|monster| monster.at).chain([self.hero]).collect();
            let Monster { name, at, profile } = &mut self.monsters[index];
            // Go next to the hero, or as near as this kind of monster can.
            let hunt = Query::new(*at, self.hero).moves(MOVES).profile(profile).avoid(&everyone);
            let answer = searcher.find(&self.grid, hunt.within(1).nearest(true))?;
            match answer.route().and_then(|route| route.points().get(1)) {
                Some(&door) if self.grid.kind(door) == DOOR && !self.grid.is_open(door) => {
                    self.grid.set_open(door, true)?;
                    news.push(format!("the {name} opens a door"));
                }
                Some(&next) => *at = next,
                None if Sight::new().can_see(&self.grid, *at, self.hero, 2)? && self.dice.below(10) == 0 => {
                    news.push(format!("the {name} bites from {at}"));
                }
                None => {}
            }
        }
        Ok(news)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut game, mut searcher) = (Game::new()?, Searcher::new());
    if let Some(path) = std::env::args_os().nth(1) {
        let orc = &game.monsters[2];
        let answer = searcher.find(&game.grid, Query::new(orc.at, game.hero).moves(MOVES).profile(&orc.profile))?;
        let level = Level::from(game.grid.clone()).with_ends(Some(orc.at), [game.hero]);
        let route = answer.route().ok_or("the orc has no way to the hero")?;
        Writer::new(OutputFormat::Png)
            .cell_pixels(16)
            .route(route.points())
            .write(&level, std::fs::File::create(path)?)?;
    }
    let mut loaded: Option<Game> = None;
    for turn in 1..=60 {
        let news = game.turn(&mut searcher)?;
        news.iter().for_each(|event| println!("turn {turn}: {event}"));
        if let Some(loaded) = &mut loaded {
            assert_eq!(loaded.turn(&mut Searcher::new())?, news, "the loaded game goes on as this one does");
        } else if turn == 10 {
            let save = serde_json::to_string(&game)?;
            println!("turn {turn}: saved in {} bytes, and loaded", save.len());
            loaded = Some(serde_json::from_str(&save)?);
        }
    }
    Ok(())
}
