//! The game: the player, the score and the passing of levels.

use std::collections::BTreeSet;

use mazewright::{Direction, Grid, Point, Query, Random, Sight};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::monster::Monster;
use crate::pack::Pack;
use crate::stage::{Item, LEVELS, Stage};

/// How many ticks make a second of play.
pub const TICKS_PER_SECOND: u32 = 30;
const PLAYER_PACE: u32 = 3;
const LIVES: u8 = 3;
const MOST_LIVES: u8 = 5;
const SIGHT: u32 = 9;
const HEARING: u32 = 6;
const CHARM_TICKS: u32 = 8 * TICKS_PER_SECOND;
const HINT_TICKS: u32 = 6 * TICKS_PER_SECOND;
const HINT_STEPS: usize = 24;
const HINT_PRICE: u64 = 25;
/// How many steps ahead of the player an ambusher aims.
const FORESIGHT: usize = 6;
/// The game stands still this long after a catch and after an exit.
const PAUSE_TICKS: u32 = TICKS_PER_SECOND;
const MONSTERS: u64 = 300;

/// What a game starts from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// Decides every level and every monster's whim.
    pub seed: u64,
    /// The first level.
    pub level: u8,
    /// The player's own map with its start and perhaps its exit. It is then the only level.
    pub map: Option<(Grid, Point, Option<Point>)>,
}

/// What the player can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Take one straight step.
    Move(Direction),
    /// Pay to be shown the way.
    Hint,
}

/// How a game stands, or how it was left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    /// Neither won nor lost.
    #[serde(rename = "quit")]
    Unfinished,
    /// Out through the last exit.
    Won,
    /// Out of lives.
    Lost,
}

/// The latest thing worth telling the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum News {
    /// A level has begun.
    Began,
    /// Something was picked up, opened or reached.
    Took(Item),
    /// The player walked into a door without its key.
    Locked(u8),
    /// The player caught a fleeing monster.
    Banished,
    /// A monster caught the player.
    Caught,
    /// The player paid this much for a hint.
    Hinted(u64),
}

/// A game in progress.
#[derive(Clone, Debug)]
pub struct Game {
    setup: Setup,
    level: u8,
    stage: Stage,
    pack: Pack,
    player: Point,
    heading: Direction,
    keys: BTreeSet<u8>,
    lives: u8,
    score: u64,
    ticks: u64,
    level_began: u64,
    timers: Timers,
    news: (News, u64),
    outcome: Outcome,
    sight: Sight,
    visible: BTreeSet<Point>,
    remembered: BTreeSet<Point>,
    /// The way to the next key or the exit, from the player's tile.
    way: Vec<Point>,
}

/// Each counts down to 0.
#[derive(Clone, Copy, Debug, Default)]
struct Timers {
    step: u32,
    charm: u32,
    hint: u32,
    pause: u32,
}

fn stage_of(setup: &Setup, level: u8) -> Result<Stage> {
    match setup.map.clone() {
        Some((grid, start, exit)) => Stage::on_map(grid, start, exit, setup.seed, level),
        None => Stage::generate(setup.seed, level),
    }
}

fn pack_of(setup: &Setup, level: u8, stage: &Stage) -> Result<Pack> {
    Pack::new(stage, Random::new(setup.seed, MONSTERS + u64::from(level)))
}

impl Game {
    /// Starts a game.
    ///
    /// # Errors
    /// If there is no such level, or the player's map cannot be played.
    pub fn new(setup: Setup) -> Result<Self> {
        let stage = stage_of(&setup, setup.level)?;
        let pack = pack_of(&setup, setup.level, &stage)?;
        let mut game = Self {
            level: setup.level,
            player: stage.start,
            heading: Direction::East,
            setup,
            stage,
            pack,
            keys: BTreeSet::new(),
            lives: LIVES,
            score: 0,
            ticks: 0,
            level_began: 0,
            timers: Timers::default(),
            news: (News::Began, 0),
            outcome: Outcome::Unfinished,
            sight: Sight::new(),
            visible: BTreeSet::new(),
            remembered: BTreeSet::new(),
            way: Vec::new(),
        };
        game.stand_at(game.player)?;
        Ok(game)
    }

    /// Moves the game on by one tick. A game that is over stays as it is.
    ///
    /// # Errors
    /// If memory cannot be had.
    pub fn tick(&mut self, input: Option<Input>) -> Result<()> {
        if self.outcome != Outcome::Unfinished {
            return Ok(());
        }
        self.ticks += 1;
        if self.timers.pause > 0 {
            self.timers.pause -= 1;
            return if self.timers.pause == 0 { self.go_on() } else { Ok(()) };
        }
        for timer in [&mut self.timers.step, &mut self.timers.charm, &mut self.timers.hint] {
            *timer = timer.saturating_sub(1);
        }
        // The player moves and meets before the monsters do, so the two can never swap tiles unharmed.
        match input {
            Some(Input::Move(direction)) if self.timers.step == 0 && Direction::STRAIGHT.contains(&direction) => {
                self.walk(direction)?
            }
            Some(Input::Hint) if self.timers.hint == 0 => {
                let price = HINT_PRICE.min(self.score);
                self.score -= price;
                self.timers.hint = HINT_TICKS;
                self.tell(News::Hinted(price));
            }
            _ => {}
        }
        if self.timers.pause == 0 {
            self.pack.tick(self.ticks, self.player, self.ahead(), self.timers.charm > 0)?;
            self.meet();
        }
        Ok(())
    }

    fn tell(&mut self, news: News) {
        self.news = (news, self.ticks);
    }

    fn walk(&mut self, direction: Direction) -> Result<()> {
        let next = self.player.step(direction);
        match self.stage.items.get(&next) {
            Some(&Item::Door(key)) if self.keys.contains(&key) => {
                self.stage.grid.set_open(next, true)?;
                self.pack.open(next)?;
            }
            Some(&Item::Door(key)) => self.tell(News::Locked(key)),
            _ => {}
        }
        if self.stage.grid.is_open(next) {
            self.player = next;
            self.heading = direction;
            self.timers.step = PLAYER_PACE;
            self.meet();
            if self.timers.pause == 0 {
                self.pick_up();
            }
            self.stand_at(next)?;
        }
        Ok(())
    }

    fn pick_up(&mut self) {
        let Some(item) = self.stage.items.remove(&self.player) else { return };
        self.tell(News::Took(item));
        self.score += match item {
            Item::Gem => 10,
            Item::Door(_) => 0,
            Item::Charm => {
                self.timers.charm = CHARM_TICKS;
                20
            }
            Item::Key(key) => {
                self.keys.insert(key);
                50
            }
            Item::Exit => {
                self.timers.pause = PAUSE_TICKS;
                let seconds = (self.ticks - self.level_began) / u64::from(TICKS_PER_SECOND);
                100 * u64::from(self.level) + 120_u64.saturating_sub(seconds)
            }
        };
    }

    fn meet(&mut self) {
        if self.pack.monsters().all(|monster| monster.at != self.player) {
            return;
        }
        if self.timers.charm > 0 {
            self.pack.banish(self.player);
            self.score += 100;
            self.tell(News::Banished);
        } else {
            self.lives -= 1;
            self.timers.pause = PAUSE_TICKS;
            self.tell(News::Caught);
        }
    }

    /// Ends the pause after a catch or an exit.
    fn go_on(&mut self) -> Result<()> {
        let was_caught = self.news.0 == News::Caught;
        if self.lives == 0 || !was_caught && (self.level == LEVELS || self.setup.map.is_some()) {
            self.outcome = if was_caught { Outcome::Lost } else { Outcome::Won };
            return Ok(());
        }
        if was_caught {
            self.pack.reset()?;
        } else {
            self.level += 1;
            self.lives = MOST_LIVES.min(self.lives + 1);
            self.level_began = self.ticks;
            self.stage = stage_of(&self.setup, self.level)?;
            self.pack = pack_of(&self.setup, self.level, &self.stage)?;
            self.keys.clear();
            self.remembered.clear();
            self.tell(News::Began);
        }
        self.timers = Timers::default();
        self.stand_at(self.stage.start)
    }

    /// Puts the player on a tile, looks around, and finds the way on from there.
    fn stand_at(&mut self, at: Point) -> Result<()> {
        self.player = at;
        self.visible = self.sight.look(&self.stage.grid, at, SIGHT)?.tiles().iter().copied().collect();
        self.remembered.extend(&self.visible);

        let mut unlocked = self.stage.grid.clone();
        let mut prizes = Vec::new();
        for (&at, &item) in &self.stage.items {
            match item {
                Item::Door(key) => unlocked.set_open(at, self.keys.contains(&key))?,
                Item::Key(_) | Item::Exit => prizes.push(at),
                Item::Gem | Item::Charm => {}
            }
        }
        self.way.clear();
        if !prizes.is_empty()
            && let Some(route) = Query::to_any(at, &prizes).solve(&unlocked)?.into_route()
        {
            self.way = route.into_points();
        }
        Ok(())
    }

    /// Where the player will be in a few steps, going on as now and turning only where the corridor does.
    fn ahead(&self) -> Point {
        let mut at = self.player;
        let mut heading = self.heading;
        for _ in 0..FORESIGHT {
            let turns = Direction::STRAIGHT.into_iter().filter(|&way| way != heading.opposite());
            let Some(way) = std::iter::once(heading).chain(turns).find(|&way| self.stage.grid.is_open(at.step(way)))
            else {
                break;
            };
            at = at.step(way);
            heading = way;
        }
        at
    }
}

/// What a screen or a bot can read.
impl Game {
    /// What the game started from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The level's number.
    pub fn level(&self) -> u8 {
        self.level
    }

    /// The level as it stands.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// Where the player is.
    pub fn player(&self) -> Point {
        self.player
    }

    /// The monsters that are on the map.
    pub fn monsters(&self) -> impl Iterator<Item = &Monster> {
        self.pack.monsters()
    }

    /// The monsters that the player can see, or hear through a wall.
    pub fn sensed_monsters(&self) -> impl Iterator<Item = &Monster> {
        self.monsters().filter(|monster| self.senses(monster))
    }

    pub(crate) fn senses(&self, monster: &Monster) -> bool {
        let gap = monster.at.x.abs_diff(self.player.x) + monster.at.y.abs_diff(self.player.y);
        gap <= HEARING || self.sees(monster.at)
    }

    /// Whether the player sees a tile now.
    pub fn sees(&self, at: Point) -> bool {
        self.visible.contains(&at)
    }

    /// The tiles that the player has seen on this level.
    pub fn remembered(&self) -> &BTreeSet<Point> {
        &self.remembered
    }

    /// The keys that the player holds.
    pub fn keys(&self) -> &BTreeSet<u8> {
        &self.keys
    }

    /// The lives left.
    pub fn lives(&self) -> u8 {
        self.lives
    }

    /// The score.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The ticks played.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// How the game stands.
    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// The latest news, and how many ticks old it is.
    pub fn news(&self) -> (News, u64) {
        (self.news.0, self.ticks - self.news.1)
    }

    /// The ticks for which the monsters will go on fleeing.
    pub fn charm_ticks(&self) -> u32 {
        self.timers.charm
    }

    /// Whether the game is standing still after a catch or an exit.
    pub fn is_frozen(&self) -> bool {
        self.timers.pause > 0
    }

    /// Whether the player can move on the next tick. A move given at any other time is lost.
    pub fn is_ready(&self) -> bool {
        self.timers.step <= 1 && !self.is_frozen()
    }

    /// A shortest way to the next key or the exit, starting with the player's tile.
    pub fn way(&self) -> &[Point] {
        &self.way
    }

    /// The part of that way which a hint is showing.
    pub fn hint(&self) -> &[Point] {
        &self.way[..if self.timers.hint > 0 { self.way.len().min(HINT_STEPS) } else { 0 }]
    }
}
