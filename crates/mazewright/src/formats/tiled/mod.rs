//! Maps from the Tiled editor. The stages:
//!
//! 1. `xml` and `json` read either form into one tree of `element`s.
//! 2. `model` takes from it the layers, with their `chunk`s of tiles and their `object`s, and opens the other `files`.
//! 3. `choice` says what blocks, and `walls` finds the tiles that it covers.
//! 4. This file finds the ends, and accounts for the rest.

mod choice;
mod chunk;
mod element;
mod files;
mod json;
mod model;
mod object;
mod outline;
mod projection;
mod tileset;
mod traits;
mod walls;
pub(super) mod write;
mod xml;

use self::element::Element;
use self::model::{Layer, TiledMap};
use self::object::Object;
use self::outline::Fit;
use self::walls::Walls;
use super::account::{Account, some_names};
use super::editor::blocker::Blocker;
use super::editor::words::end_of;
use super::ends::{End, Marks, gaps};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::moves::Moves;
use crate::base::names::list;
use crate::map::grid::Grid;
use crate::map::level::Level;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut account = Account::default();
    let root = files::parse(text)?;
    let has_own_properties = has_properties(&root);
    let map = TiledMap::of(root, reader, &mut account)?;
    let mut chosen = reader.blockers.clone();
    if chosen.is_empty() {
        chosen = choice::guess(&map, &mut account)?;
    } else {
        choice::check(&map, &chosen, &mut account)?;
    }
    choice::check_values(&map, &chosen, &mut account);
    let walls = Walls::of(&map, &chosen)?;
    let grid = walls.grid()?;
    account_for_shapes(&walls, &mut account);
    account_for_the_rest(&map, &chosen, &mut account);
    if has_own_properties {
        account.skip("the properties of the map, its layers and its objects");
    }

    let marks = marks(&map, &grid)?;
    // The walls that fill an infinite map out to its origin are no border.
    let is_filled_out = [0, 1].into_iter().any(|axis| map.extent[axis].start != map.origin[axis]);
    let gaps = gaps(&grid, &marks).filter(|_| !is_filled_out).unwrap_or_default();
    let level = Level::from(grid).with_moves(map.projection.stagger.map_or(Moves::Four, Moves::Hex));
    let blockers = if chosen.is_empty() { "nothing".into() } else { list(&chosen) };
    let mut reading = Reading::new(level, InputFormat::Tiled, blockers, "every other tile");
    reading.account = account;
    reading.level.doubt_about_ends = Some(
        Error::invalid("the map does not have both a start and a goal")
            .with_fix_by_position("add objects named start and goal, or give them"),
    );
    Ok(reading.with_ends(marks, Some(gaps)))
}

/// Whether anything outside the tilesets has properties.
fn has_properties(element: &Element) -> bool {
    let mut parts = element.children.iter().filter(|child| child.tag != "tileset");
    parts.any(|child| child.tag == "property" || has_properties(child))
}

/// The ends are the objects, or the tiles of the layers, that are named for them; or else those of such a class.
fn marks(map: &TiledMap, grid: &Grid) -> Result<Marks> {
    let mut marks = Marks::default();
    let objects = || map.layers.iter().flat_map(|layer| &layer.objects);
    for end in [End::Start, End::Goal] {
        let is_named = |name: &str| end_of(name) == Some(end);
        let layers: Vec<&Layer> = map.layers.iter().filter(|layer| is_named(layer.name())).collect();
        let named_by =
            |object: &Object| if object.name.is_empty() { object.traits.class.clone() } else { object.name.clone() };
        let mut found: Vec<&Object> = objects().filter(|object| is_named(&named_by(object))).collect();
        if found.is_empty() && !layers.iter().any(|layer| layer.has_tiles) {
            found.extend(objects().filter(|object| is_named(&object.traits.class) && end_of(&object.name).is_none()));
        }
        if found.is_empty() {
            found.extend(layers.iter().flat_map(|layer| &layer.objects));
        }
        for object in found {
            let tile = map.projection.tile_at(map.projection.in_tiles(object.outline.middle()));
            marks.add(end, map.position(tile), grid);
        }
        for layer in layers {
            map.for_each_tile(layer, |tile, _| marks.add(end, map.position(tile), grid))?;
        }
    }
    Ok(marks)
}

fn account_for_shapes(walls: &Walls<'_>, account: &mut Account) {
    if let count @ 1.. = walls.shapes_with(Fit::Rough) {
        account.warn(format!(
            "{count} of the collision shapes fill only part of a tile; a tile is blocked if its middle is covered, or a thin shape crosses it"
        ));
    }
    if let count @ 1.. = walls.shapes_with(Fit::None) {
        account.warn(format!("{count} of the collision shapes, where they run between tiles and cover none"));
    }
}

/// Lists what the map has besides its walls and its ends.
fn account_for_the_rest(map: &TiledMap, chosen: &[Blocker], account: &mut Account) {
    let is_chosen =
        |layer: &Layer| chosen.iter().any(|blocker| matches!(blocker, Blocker::Layer(name) if layer.is_in(name)));
    let holds_only_ends =
        |layer: &Layer| !layer.has_tiles && layer.objects.iter().all(|object| end_of(&object.name).is_some());
    let is_used = |layer: &&Layer| is_chosen(layer) || layer.name() == write::MARKS && holds_only_ends(layer);
    let others: Vec<&str> = map.layers.iter().filter(|layer| !is_used(layer)).map(Layer::name).collect();
    if !others.is_empty() {
        account.skip(format!("all but the walls and the ends in the layers {}", some_names(others)));
    }
    if !matches!(&map.tilesets[..], [(_, set)] if set.name == write::TILESET && set.tiles.len() == 1) {
        account.skip("the tilesets, and which tile is where");
    }
    let is_raised = |layer: &&Layer| layer.has_tiles && layer.offset != [0.0; 2] && !map.projection.is_upright();
    for layer in map.layers.iter().filter(is_raised).filter(|layer| is_chosen(layer)) {
        account.warn(format!("the offset of the layer {:?} was taken to show height, and moves no tile", layer.name()));
    }
}
