//! What blocks in a Tiled map: a layer, a tile property or a tile id.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::model::{TiledMap, plain};
use crate::base::error::{Error, Result};
use crate::base::names::list;
use crate::base::setting::settings;
use crate::formats::ends::{Marks, gaps};
use crate::map::grid::Grid;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Blocker {
    Layer(String),
    /// The tiles whose property has this value.
    Property(String, bool),
    Tile(u32),
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Blocker::Layer(name) => write!(f, "the layer {name:?}"),
            Blocker::Property(name, true) => write!(f, "the tile property {name:?}"),
            Blocker::Property(name, false) => write!(f, "the tile property {name:?} set to false"),
            Blocker::Tile(id) => write!(f, "the tile id {id}"),
        }
    }
}

const COLLISION_WORDS: [&str; 6] = ["collid", "collision", "blocked", "blocking", "solid", "impassable"];
const WALL_NAMES: [&str; 6] = ["wall", "walls", "obstacle", "obstacles", "block", "blocks"];
const PASSAGE_NAMES: [&str; 2] = ["walkable", "passable"];
/// More candidates than this are not compared, since each takes a pass over the map.
const MOST_COMPARED: usize = 6;

/// The grid that is left when every blocker is a wall.
pub(super) fn apply(map: &TiledMap, blockers: &[Blocker]) -> Result<Grid> {
    let mut ids = BTreeSet::new();
    for blocker in blockers {
        let exists = match blocker {
            Blocker::Layer(name) => map.layers.iter().any(|layer| layer.name == *name),
            Blocker::Property(name, wanted) => {
                ids.extend(
                    map.properties.iter().filter(|known| known.1 == *name && known.2 == *wanted).map(|known| known.0),
                );
                map.properties.iter().any(|known| known.1 == *name)
            }
            Blocker::Tile(id) => {
                ids.insert(*id);
                true
            }
        };
        if !exists {
            return Err(offer(map, format!("the map does not have {blocker}")));
        }
    }
    // Every layer is read before the grid is filled, so a map that is cut short is refused without a large allocation.
    for layer in &map.layers {
        map.for_each_tile(layer, |_, _| {})?;
    }
    let mut grid = Grid::new(map.size[0] as u32, map.size[1] as u32)?;
    for layer in &map.layers {
        let blocks = blockers.iter().any(|blocker| matches!(blocker, Blocker::Layer(name) if *name == layer.name));
        if blocks || !ids.is_empty() {
            map.for_each_tile(layer, |at, id| {
                if blocks || ids.contains(&id) {
                    grid.set_open(at, false).expect("`settle_size` keeps every layer on the map");
                }
            })?;
        }
    }
    Ok(grid)
}

/// The one obvious blocker: something named for collisions, or else for walls, or else the tile that forms a border.
pub(super) fn guess(map: &TiledMap) -> Result<Blocker> {
    let is_collision =
        |name: &str| COLLISION_WORDS.iter().any(|word| plain(name).contains(word)) && !plain(name).starts_with("no");
    let is_wall = |name: &str| WALL_NAMES.contains(&plain(name).trim_start_matches("is"));
    for is_named in [&is_collision as &dyn Fn(&str) -> bool, &is_wall] {
        let layers =
            map.layers.iter().filter(|layer| is_named(&layer.name) || layer.flags.iter().any(|flag| is_named(flag)));
        let properties = map.properties.iter().filter(|(_, name, value)| {
            if *value { is_named(name) } else { PASSAGE_NAMES.contains(&plain(name).trim_start_matches("is")) }
        });
        let candidates: BTreeSet<Blocker> = (layers.map(|layer| Blocker::Layer(layer.name.clone())))
            .chain(properties.map(|(_, name, value)| Blocker::Property(name.clone(), *value)))
            .collect();
        if let Some(agreed) = agree(map, candidates)? {
            return Ok(agreed);
        }
    }
    bordering_tile(map)?.ok_or_else(|| offer(map, "nothing in the map says what blocks".into()))
}

/// One of the candidates, if all of them that block anything block the same tiles.
fn agree(map: &TiledMap, candidates: BTreeSet<Blocker>) -> Result<Option<Blocker>> {
    let disagreement = || {
        offer(
            map,
            format!("more than one thing could say what blocks: {}", list(candidates.iter().take(MOST_COMPARED))),
        )
    };
    if candidates.len() <= 1 {
        return Ok(candidates.first().cloned());
    } else if candidates.len() > MOST_COMPARED {
        return Err(disagreement());
    }
    let mut agreed: Option<(&Blocker, Grid)> = None;
    for candidate in &candidates {
        let grid = apply(map, std::slice::from_ref(candidate))?;
        if grid.open_bits().count_ones() as u64 == map.size[0] * map.size[1] {
            continue;
        }
        if agreed.get_or_insert_with(|| (candidate, grid.clone())).1 != grid {
            return Err(disagreement());
        }
    }
    Ok(agreed.map(|(candidate, _)| candidate).or(candidates.first()).cloned())
}

/// How often each id is used, for the first few dozen ids.
fn tile_counts(map: &TiledMap) -> Result<BTreeMap<u32, u64>> {
    let mut counts = BTreeMap::new();
    for layer in &map.layers {
        map.for_each_tile(layer, |_, id| {
            if counts.len() < 64 || counts.contains_key(&id) {
                *counts.entry(id).or_default() += 1;
            }
        })?;
    }
    Ok(counts)
}

/// In a map of at most two kinds of tile, the one that runs round the edge.
fn bordering_tile(map: &TiledMap) -> Result<Option<Blocker>> {
    let counts = tile_counts(map)?;
    for &id in counts.keys().filter(|_| counts.len() <= 2 && map.layers.len() == 1) {
        let grid = apply(map, &[Blocker::Tile(id)])?;
        if gaps(&grid, &Marks::default()).is_some_and(|gaps| gaps.len() <= 2) && grid.open_tiles().next().is_some() {
            return Ok(Some(Blocker::Tile(id)));
        }
    }
    Ok(None)
}

/// An error that lists what there is to choose from.
fn offer(map: &TiledMap, cause: String) -> Error {
    let some = |names: BTreeSet<&String>| {
        if names.is_empty() { "none".into() } else { list(names.into_iter().take(24).map(|name| format!("{name:?}"))) }
    };
    let layers = map.layers.iter().map(|layer| &layer.name);
    let properties = map.properties.iter().map(|known| &known.1);
    let ids = match tile_counts(map) {
        Ok(counts) => list(counts.iter().take(12).map(|(id, count)| format!("{id} ({count} tiles)"))),
        Err(error) => return error,
    };
    Error::ambiguous(cause)
        .with_fix(format!(
            "choose from the layers: {}; the tile properties: {}; or tile ids such as: {ids}",
            some(layers.collect()),
            some(properties.collect())
        ))
        .with_settings(settings!(Layer, Property, TileIds))
}
