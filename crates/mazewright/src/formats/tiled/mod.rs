//! Maps from the Tiled editor. The stages:
//!
//! 1. `xml` and `json` read either form into one tree of `element`s.
//! 2. `model` takes from it the layers, with their `chunk`s of tiles and their `object`s, and opens the other `files`
//!    and the `project`.
//! 3. `choice` says what blocks, `doubts` what else may, and `paint` finds the walls and the costs.
//! 4. `marks` finds the ends, and this file accounts for the rest.

mod choice;
mod chunk;
mod doubts;
mod element;
mod files;
mod geometry;
mod json;
mod marks;
mod model;
mod object;
mod paint;
mod project;
mod tileset;
pub(super) mod write;
mod xml;

use self::element::Element;
use self::model::{Layer, TiledMap};
use self::paint::Painting;
use super::account::{Account, some_names};
use super::editor::blocker::{Blocker, Blockers};
use super::ends::gaps;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::moves::Moves;
use crate::base::names::list;
use crate::map::level::Level;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut account = Account::default();
    let root = files::parse(text)?;
    let has_own_properties = has_properties(&root);
    let moves = property(&root, write::MOVES).map_or(Ok(Moves::Four), str::parse)?;
    let has_only_marked_ends = property(&root, write::ONLY_MARKED_ENDS) == Some("true");
    let map = TiledMap::of(root, reader, &mut account)?;
    let choose = if reader.blockers.is_empty() { choice::guess } else { choice::named };
    let chosen = choose(&map, reader, &mut account)?;
    let mut grid = Painting::of(&map, &chosen)?.walls.grid(reader)?;
    paint::charge(&map, &mut grid, reader)?;
    account_for_the_rest(&map, &chosen, &mut account);
    if has_own_properties {
        account.skip("the properties of the map, its layers and its objects");
    }

    let marks = marks::marks(&map, &grid)?;
    let has_goal = !marks.goals.is_empty();
    // The walls that fill an infinite map out to its origin are no border.
    let is_filled_out = [0, 1].into_iter().any(|axis| map.frame.extent[axis].start != map.frame.origin[axis]);
    let may_hide_ends = map.objects().any(|object| object.missing_template.is_some());
    let has_border = !is_filled_out && !may_hide_ends && !has_only_marked_ends;
    let gaps = gaps(&grid, &marks).filter(|_| has_border).unwrap_or_default();
    let level = Level::from(grid).with_moves(map.frame.projection.stagger.map_or(moves, Moves::Hex));
    let mut reading = Reading::new(level, InputFormat::Tiled, describe(&chosen), "every other tile");
    reading.account = account;
    reading.level.doubt_about_ends = Some(
        Error::invalid("the map does not have both a start and a goal")
            .with_fix_by_position("add objects named start and goal, or give them"),
    );
    let mut reading = reading.with_ends(marks, Some(gaps));
    // On a map of one tile, the start would be the goal too.
    reading.level.goals.retain(|_| has_goal || !has_only_marked_ends);
    Ok(reading)
}

fn property<'a>(map: &'a Element, name: &str) -> Option<&'a str> {
    let mut all = map.first("properties")?.all("property");
    all.find(|property| property.get("name") == name).map(|property| property.get("value"))
}

fn describe(chosen: &Blockers) -> String {
    let named = chosen.iter().filter(|blocker| **blocker != Blocker::Bridged);
    Some(list(named.take(24))).filter(|names| !names.is_empty()).unwrap_or_else(|| "nothing".into())
}

/// Whether anything outside the tilesets has properties.
fn has_properties(element: &Element) -> bool {
    let mut parts = element.children.iter().filter(|child| child.tag != "tileset");
    let is_ours = |property: &Element| [write::MOVES, write::ONLY_MARKED_ENDS].contains(&property.get("name"));
    parts.any(|child| child.tag == "property" && !is_ours(child) || has_properties(child))
}

/// Lists what the map has besides its walls and its ends.
fn account_for_the_rest(map: &TiledMap, chosen: &Blockers, account: &mut Account) {
    let names = |name: &str| [Blocker::Layer, Blocker::Contents].iter().any(|kind| chosen.contains(&kind(name.into())));
    let is_chosen = |layer: &Layer| layer.names().any(names);
    let holds_only_ends = |layer: &Layer| !layer.has_tiles && layer.objects.iter().all(|object| object.is_end());
    let is_used = |layer: &&Layer| is_chosen(layer) || layer.name() == write::MARKS && holds_only_ends(layer);
    let others: Vec<&str> = map.layers.iter().filter(|layer| !is_used(layer)).map(Layer::name).collect();
    if !others.is_empty() {
        account.skip(format!("all but the walls and the ends in the layers {}", some_names(others)));
    }
    if !matches!(&map.tilesets[..], [(_, set)] if set.name == write::TILESET && set.tiles.len() == 1) {
        account.skip("the tilesets, and which tile is where");
    }
}
