//! Maps from the Tiled editor. Nothing standard says what blocks, so it is chosen from what the map offers.

pub(super) mod blockers;
mod json;
mod model;
mod tilesets;
pub(super) mod write;
mod xml;

use self::blockers::Blocker;
use self::model::TiledMap;
use super::ends::{Marks, gaps};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::map::grid::Grid;
use crate::map::level::Level;

impl Reader {
    /// In a Tiled map, every tile of the layers with this name blocks. Blockers add up.
    pub fn blocking_layer(mut self, name: &str) -> Self {
        self.blockers.push(Blocker::Layer(name.into()));
        self
    }

    /// In a Tiled map, every tile for which this property is true blocks.
    pub fn blocking_property(mut self, name: &str) -> Self {
        self.blockers.push(Blocker::Property(name.into(), true));
        self
    }

    /// In a Tiled map, every tile with this global id blocks.
    pub fn blocking_tile(mut self, id: u32) -> Self {
        self.blockers.push(Blocker::Tile(id));
        self
    }

    /// Hands over the contents of a `.tsx` or `.tsj` file that a Tiled map refers to, so that no file is opened for it.
    ///
    /// The name is the map's `source` for that tileset. The file name alone will do, if no other of the map's tilesets
    /// has it. Tilesets that are not handed over are looked for in the [`folder`](Self::folder).
    ///
    /// ```
    /// use mazewright::Reader;
    ///
    /// let map = br#"{"orientation": "orthogonal", "width": 3, "height": 1,
    ///     "tilesets": [{"firstgid": 1, "source": "../art/town.tsj"}],
    ///     "layers": [{"type": "tilelayer", "width": 3, "height": 1, "data": [1, 2, 3]}]}"#;
    /// let town = br#"{"tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]}"#;
    ///
    /// let grid = Reader::new().tileset("town.tsj", town).read(map)?.level().to_grid()?;
    /// assert!(grid.is_open((0, 0)) && !grid.is_open((1, 0)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn tileset(mut self, name: &str, bytes: &[u8]) -> Self {
        self.tilesets.insert(name.into(), bytes.into());
        self
    }
}

const START_NAMES: [&str; 6] = ["start", "spawn", "spawnpoint", "player", "playerstart", "entrance"];
const GOAL_NAMES: [&str; 4] = ["goal", "exit", "finish", "end"];

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut map = parse(text)?;
    let mut warnings = map.settle_size()?;
    warnings.extend(tilesets::load(&mut map, reader)?);
    let chosen = if reader.blockers.is_empty() { vec![blockers::guess(&map)?] } else { reader.blockers.clone() };
    let grid = blockers::apply(&map, &chosen)?;
    let marks = marks(&map, &grid)?;
    let gaps = gaps(&grid, &marks).unwrap_or_default();
    let mut reading = Reading::new(Level::from(grid), InputFormat::Tiled, list(&chosen), "every other tile");
    reading.warnings = warnings;
    reading.level.doubt_about_ends = Some(
        Error::invalid("the map does not have both a start and a goal")
            .with_fix_by_position("add objects named start and goal, or give them"),
    );
    Ok(reading.with_ends(marks, Some(gaps)))
}

fn parse(text: &str) -> Result<TiledMap> {
    if text.trim_start().starts_with('{') { json::parse(text) } else { xml::parse(text) }
}

/// The ends are the objects, or the tiles of the layers, that are named for them.
fn marks(map: &TiledMap, grid: &Grid) -> Result<Marks> {
    let mut marks = Marks::default();
    let mut add = |name: &str, at: Point| {
        if START_NAMES.contains(&name) && grid.is_open(at) {
            marks.starts.push((at, Place::Map(at)));
        } else if GOAL_NAMES.contains(&name) && grid.is_open(at) {
            marks.goals.push(at);
        }
    };
    for object in &map.objects {
        let tile = |axis: usize| (object.centre[axis] / map.tile_size[axis]).floor() - map.origin[axis] as f64;
        if tile(0) >= 0.0 && tile(1) >= 0.0 && map.orientation == "orthogonal" {
            add(&model::plain(&object.name), Point::new(tile(0) as u32, tile(1) as u32));
        }
    }
    for layer in &map.layers {
        let name = model::plain(&layer.name);
        if START_NAMES.iter().chain(&GOAL_NAMES).any(|&known| known == name) {
            map.for_each_tile(layer, |at, _| add(&name, at))?;
        }
    }
    Ok(marks)
}
