//! What each kind of monster wants, given what it can sense.

use mazewright::{Direction, Grid, Point, Random};

use crate::game::TICKS_PER_SECOND as SECOND;

/// A kind of monster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Walks its beat out and back, and never looks up.
    Patroller,
    /// Chases on sight, searches where it last saw the player, and goes back to its beat.
    Hunter,
    /// Waits in its lair until it hears the player, then heads for where the player is going.
    Ambusher,
}

impl Kind {
    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Patroller => "patroller",
            Self::Hunter => "hunter",
            Self::Ambusher => "ambusher",
        }
    }
}

/// What a monster is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mood {
    /// On its beat, or in its lair.
    Calm,
    /// Making for the player.
    Chasing,
    /// Looking around where it last saw the player.
    Searching,
    /// Making for a tile ahead of the player.
    CuttingOff,
    /// Going back to its beat or its lair.
    Returning,
    /// Running from the player, who can catch it.
    Fleeing,
}

/// A monster.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monster {
    /// Its kind.
    pub kind: Kind,
    /// Where it is.
    pub at: Point,
    /// What it is doing.
    pub mood: Mood,
    /// The two ends of its beat. It starts at the first.
    pub(crate) beat: [Point; 2],
    pub(crate) goal: Point,
    /// The ticks that a step takes when it is calm. The player takes three.
    pace: u32,
    /// The ticks until it tires of its mood.
    patience: u32,
}

/// What the monsters can know on one tick.
pub(crate) struct Senses<'a> {
    pub(crate) grid: &'a Grid,
    pub(crate) player: Point,
    /// Where the player will be in a few steps.
    pub(crate) ahead: Point,
    /// The steps from a tile to the player, if that is within earshot and the player is not in the haven.
    pub(crate) steps_to_player: &'a dyn Fn(Point) -> Option<u64>,
}

pub(crate) const EARSHOT: u64 = 12;
const SIGHT: u32 = 8;
/// An ambusher this near goes straight for the player.
const POUNCE: u64 = 3;

impl Monster {
    pub(crate) fn new(kind: Kind, beat: [Point; 2], level: u8) -> Self {
        let pace = 10 - u32::from(level - 1) * 4 / 9;
        Self { kind, at: beat[0], mood: Mood::Calm, beat, goal: beat[1], pace, patience: 0 }
    }

    /// The monster as it began the level.
    pub(crate) fn reset(&mut self) {
        *self = Self { at: self.beat[0], mood: Mood::Calm, goal: self.beat[1], patience: 0, ..self.clone() };
    }

    /// Whether the monster steps on a tick. It steps on the multiples of its pace, so monsters that
    /// meet head on are due together, and the crowd can sort them out.
    pub(crate) fn is_due(&self, tick: u64) -> bool {
        let pace = match self.mood {
            Mood::Chasing | Mood::CuttingOff => self.pace - 2,
            Mood::Fleeing => self.pace + 2,
            _ => self.pace,
        };
        tick.is_multiple_of(pace.into())
    }

    fn turn_to(&mut self, mood: Mood, goal: Point, patience: u32) {
        self.mood = mood;
        self.goal = goal;
        self.patience = patience;
    }

    pub(crate) fn go_home(&mut self) {
        self.turn_to(Mood::Returning, self.beat[0], 10 * SECOND);
    }

    /// Chooses a mood and a goal. It is not called while the monsters flee.
    pub(crate) fn think(&mut self, senses: &Senses<'_>, random: &mut Random) {
        self.patience = self.patience.saturating_sub(1);
        let steps = (senses.steps_to_player)(self.at);
        let has_arrived = self.at == self.goal;
        let is_near = self.at.x.abs_diff(senses.player.x).max(self.at.y.abs_diff(senses.player.y)) <= SIGHT;
        let sees_player = steps.is_some() && is_near && senses.grid.has_line_of_sight(self.at, senses.player);
        match (self.kind, self.mood) {
            (Kind::Hunter, _) if sees_player => self.turn_to(Mood::Chasing, senses.player, 0),
            (Kind::Hunter, Mood::Chasing) => self.turn_to(Mood::Searching, self.goal, 5 * SECOND),
            (Kind::Ambusher, Mood::Calm) if steps.is_some() => self.turn_to(Mood::CuttingOff, senses.ahead, 6 * SECOND),
            (_, Mood::Fleeing) => self.go_home(),
            (_, Mood::Searching | Mood::CuttingOff | Mood::Chasing) if self.patience == 0 => self.go_home(),
            (_, Mood::Searching) if has_arrived => self.goal = wander(senses.grid, self.at, random),
            (_, Mood::CuttingOff | Mood::Chasing) => match steps {
                Some(..=POUNCE) => self.turn_to(Mood::Chasing, senses.player, self.patience),
                Some(_) => self.turn_to(Mood::CuttingOff, senses.ahead, self.patience),
                None => {}
            },
            (_, Mood::Returning) if has_arrived || self.patience == 0 => self.turn_to(Mood::Calm, self.beat[1], 0),
            (_, Mood::Calm) if has_arrived => self.goal = self.beat[usize::from(self.goal == self.beat[0])],
            _ => {}
        }
    }
}

/// The end of a short random walk that does not double back.
fn wander(grid: &Grid, from: Point, random: &mut Random) -> Point {
    let mut at = from;
    let mut last = from;
    for _ in 0..5 {
        let ways: Vec<Point> = Direction::STRAIGHT
            .into_iter()
            .map(|way| at.step(way))
            .filter(|&next| grid.is_open(next) && next != last)
            .collect();
        let Some(&next) = ways.get(random.below(ways.len() as u32) as usize) else { break };
        last = at;
        at = next;
    }
    at
}
