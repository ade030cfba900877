//! One level: its map, its doors and keys, and where the monsters start.
//!
//! A level is a row of braided mazes, each walled off from the next by two doors. The key to those doors lies in the
//! maze before them, so a level can always be finished.

use std::collections::BTreeMap;

use mazewright::{Algorithm, Field, Generator, Grid, Moves, Point, Query, Random, Solver};

use crate::monster::{Kind, Monster};
use crate::{Error, Result};

/// The number of levels in a game.
pub const LEVELS: u8 = 10;
/// Monsters cannot come within this many steps of the start.
const HAVEN: u64 = 2;
/// No monster starts, or has its beat, within this many steps of the start.
const CLEARANCE: u64 = 9;
/// The largest map on which the monsters can think thirty times a second.
const MOST_TILES: u64 = 1 << 21;
const LAYOUT: u64 = 200;

/// Something on a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// Worth points.
    Gem,
    /// Makes the monsters flee for a while.
    Charm,
    /// Opens the doors with the same number.
    Key(u8),
    /// A wall until the player walks into it with its key.
    Door(u8),
    /// Ends the level.
    Exit,
}

impl Item {
    /// What it is called.
    pub fn name(self) -> &'static str {
        match self {
            Self::Gem => "gem",
            Self::Charm => "charm",
            Self::Key(_) => "key",
            Self::Door(_) => "door",
            Self::Exit => "exit",
        }
    }
}

/// A level as it stands.
#[derive(Clone, Debug)]
pub struct Stage {
    /// Where the player can walk. Shut doors are walls.
    pub grid: Grid,
    /// Where the player starts, and comes back to after being caught.
    pub start: Point,
    /// The tiles around the start that monsters cannot enter.
    pub haven: Vec<Point>,
    /// What has not been picked up or opened yet.
    pub items: BTreeMap<Point, Item>,
    pub(crate) monsters: Vec<Monster>,
}

impl Stage {
    /// The level with this number, from 1 to [`LEVELS`].
    ///
    /// # Errors
    /// If there is no such level.
    pub fn generate(seed: u64, level: u8) -> Result<Self> {
        check_level(level)?;
        let mut random = Random::new(seed, LAYOUT + u64::from(level));
        let rank = u32::from(level);
        let zones = 2 + (rank - 1) / 4;
        let columns = 7 + rank / 3;
        let rows = 7 + rank * 2 / 3;
        let mazes = (0..zones).map(|_| {
            let generator = Generator::new(Algorithm::GrowingTree, columns, rows).seed(random.bits());
            generator.braid(1.0 - f64::from(rank - 1) * 0.035).generate()?.to_grid()
        });
        let mazes = mazes.collect::<mazewright::Result<Vec<Grid>>>()?;
        let span = 2 * columns;
        let is_open =
            |at: Point| mazes.get((at.x / span) as usize).is_some_and(|maze| maze.is_open((at.x % span, at.y)));
        let mut stage = Self::bare(
            Grid::from_fn(zones * span + 1, 2 * rows + 1, is_open)?,
            Point::new(1, 2 * random.below(rows) + 1),
        )?;

        let mut entry = stage.start;
        for zone in 0..zones {
            let by_distance = stage.tiles_by_distance(entry)?;
            let prize = by_distance[by_distance.len() - 1 - random.below(by_distance.len() as u32 / 8) as usize];
            let is_last = zone + 1 == zones;
            stage.items.insert(prize, if is_last { Item::Exit } else { Item::Key(zone as u8) });
            stage.furnish(entry, prize, &squad(level, zone), level, &mut random)?;
            if !is_last {
                let doors = [random.below(rows / 2), rows - 1 - random.below(rows / 2)]
                    .map(|row| Point::new((zone + 1) * span, 2 * row + 1));
                stage.items.extend(doors.map(|door| (door, Item::Door(zone as u8))));
                entry = Point::new(doors[0].x + 1, doors[0].y);
            }
        }
        Ok(stage)
    }

    /// A level on the player's own map. With no exit given, it is as far from the start as can be.
    ///
    /// Only the map's walls count, since a replay stores nothing else.
    ///
    /// # Errors
    /// If the map is too large, or the exit cannot be reached.
    pub fn on_map(grid: Grid, start: Point, exit: Option<Point>, seed: u64, level: u8) -> Result<Self> {
        check_level(level)?;
        if u64::from(grid.width()) * u64::from(grid.height()) > MOST_TILES {
            return Err(Error::TooLarge { width: grid.width(), height: grid.height() });
        }
        let walls = Grid::from_fn(grid.width(), grid.height(), |at| grid.is_open(at))?;
        let mut stage = Self::bare(walls, start)?;
        let by_distance = stage.tiles_by_distance(start)?;
        let exit = exit.unwrap_or(by_distance[by_distance.len() - 1]);
        if exit == start || Query::new(start, exit).solve(&stage.grid)?.route().is_none() {
            return Err(Error::NoWalk { start, exit });
        }
        stage.items.insert(exit, Item::Exit);
        let count = (by_distance.len() / 70).min(3 + usize::from(level));
        let squad: Vec<Kind> =
            [Kind::Patroller, Kind::Hunter, Kind::Ambusher].into_iter().cycle().take(count).collect();
        stage.furnish(start, exit, &squad, level, &mut Random::new(seed, LAYOUT))?;
        Ok(stage)
    }

    fn bare(grid: Grid, start: Point) -> Result<Self> {
        let mut field = Field::new(Moves::Four).range(HAVEN);
        let near = field.toward(&grid, &[start])?;
        let haven = grid.open_tiles().filter(|&at| near.cost(at).is_some()).collect();
        Ok(Self { grid, start, haven, items: BTreeMap::new(), monsters: Vec::new() })
    }

    /// The tiles that can be reached from one, nearest first.
    fn tiles_by_distance(&self, from: Point) -> Result<Vec<Point>> {
        let mut field = Field::new(Moves::Four);
        let distances = field.toward(&self.grid, &[from])?;
        let mut tiles: Vec<Point> = self.grid.open_tiles().filter(|&at| distances.cost(at).is_some()).collect();
        tiles.sort_by_key(|&at| distances.cost(at));
        Ok(tiles)
    }

    /// Scatters gems and charms through the region of `entry`, and sets monsters on the way from there to `prize`.
    fn furnish(&mut self, entry: Point, prize: Point, squad: &[Kind], level: u8, random: &mut Random) -> Result<()> {
        let mut tiles = self.tiles_by_distance(entry)?;
        tiles.retain(|at| !self.haven.contains(at) && !self.items.contains_key(at));
        let mut field = Field::new(Moves::Four).range(CLEARANCE);
        let near_entry = field.toward(&self.grid, &[entry])?;
        let is_clear = |at: &Point| near_entry.cost(*at).is_none() && *at != prize;
        // Which of the equally short ways this is decides where monsters stand, so the solver is named. The library
        // keeps its 4-way choice among equals frozen.
        let way = Query::new(entry, prize).solver(Solver::Jps).solve(&self.grid)?;
        let way: Vec<Point> = way.route().iter().flat_map(|route| route.points()).copied().filter(is_clear).collect();

        // The first charm lies near the entry, so that a map without loops can still be won.
        let first_charm = tiles.get(random.below(tiles.len().min(30) as u32) as usize).copied();
        random.shuffle(&mut tiles);
        let items =
            std::iter::repeat_n(Item::Charm, tiles.len() / 250).chain(std::iter::repeat_n(Item::Gem, tiles.len() / 14));
        self.items.extend(tiles.iter().copied().zip(items));
        if let Some(at) = first_charm {
            self.items.insert(at, Item::Charm);
        }

        let mut spots = tiles.into_iter().filter(is_clear);
        for &kind in squad {
            let on_way = |random: &mut Random| way.get(random.below(way.len() as u32) as usize).copied();
            let beat = match (kind, way.last()) {
                (Kind::Patroller, Some(&last)) if self.monsters.iter().all(|other| other.beat[0] != last) => {
                    Some(last).zip(way.first().copied())
                }
                (Kind::Ambusher, _) => spots.next().map(|lair| (lair, lair)),
                _ => spots.next().map(|post| (post, on_way(random).unwrap_or(post))),
            };
            let beat = beat.filter(|(post, _)| self.monsters.iter().all(|other| other.beat[0] != *post));
            if let Some(beat) = beat {
                self.monsters.push(Monster::new(kind, beat.into(), level));
            }
        }
        Ok(())
    }
}

fn check_level(level: u8) -> Result<()> {
    if (1..=LEVELS).contains(&level) { Ok(()) } else { Err(Error::NoSuchLevel(level)) }
}

/// The monsters of one maze of a level. The first level has one of each kind in all.
fn squad(level: u8, zone: u32) -> Vec<Kind> {
    let count = match level {
        1 => 1 + zone as usize,
        2..=4 => 2,
        5..=7 => 3,
        _ => 4,
    };
    [Kind::Patroller, Kind::Hunter, Kind::Ambusher].into_iter().cycle().skip(zone as usize).take(count).collect()
}
