//! Maps for the Tiled editor: a layer of walls named `collisions`, and objects for the ends and the route.
//!
//! The scene must be in tiles.

pub(crate) mod json;
pub(crate) mod xml;

use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::level::Level;

const TILE_PIXELS: u64 = 16;
pub(super) const TILESET: &str = "walls";
/// The layer of the ends and the route.
pub(super) const MARKS: &str = "marks";
/// The picture of a wall, and the name of its file where the map cannot hold it.
pub(crate) const WALL_PICTURE: (&str, &[u8]) = ("mazewright-wall.png", include_bytes!("wall.png"));
const BACKGROUND: &str = "#ffffff";
/// The property of a map that holds its rule of movement.
pub(super) const MOVES: &str = "mazewright_moves";
/// The property of a map which says that no gap in its border is an end.
pub(super) const ONLY_MARKED_ENDS: &str = "mazewright_only_marked_ends";

/// The name and the value of each property that a level needs, to be read back the same.
///
/// # Errors
/// If an end is where it would be lost: in a wall, or off the map.
fn properties(level: &Level) -> Result<Vec<(&'static str, String)>> {
    level.check_ends()?;
    let mut properties = Vec::new();
    if level.moves != Moves::Four {
        properties.push((MOVES, level.moves.to_string()));
    }
    if level.start.is_none() || level.goals.is_empty() {
        properties.push((ONLY_MARKED_ENDS, "true".into()));
    }
    Ok(properties)
}

/// The pixel in the middle of a tile.
fn middle(at: Point) -> [u64; 2] {
    [at.x, at.y].map(|index| u64::from(index) * TILE_PIXELS + TILE_PIXELS / 2)
}

/// 1 for a wall and 0 for floor.
fn tile_id(level: &Level, at: Point) -> u8 {
    if level.grid().is_some_and(|grid| grid.is_open(at)) { 0 } else { 1 }
}

/// The name and the tile of each end. Their object ids count from 1, and the route's is the next.
fn ends(level: &Level) -> Vec<(&'static str, Point)> {
    let mut ends = Vec::new();
    if let Some(start) = level.start {
        ends.push(("start", start));
    }
    for &goal in &level.goals {
        ends.push(("goal", goal));
    }
    ends
}
