//! The ends of a Tiled map.

use super::model::{Layer, TiledMap};
use super::object::Object;
use crate::base::error::Result;
use crate::formats::editor::end_names::{Naming, end_of, is_for_others};
use crate::formats::ends::{End, Marks};
use crate::map::grid::Grid;

/// The ends are the objects, or the tiles of the layers, that are named for them; or else those of such a class; or
/// else the objects of such a layer.
pub(super) fn marks(map: &TiledMap, grid: &Grid) -> Result<Marks> {
    let mut marks = Marks::default();
    for end in [End::Start, End::Goal] {
        let naming = |name: &str| end_of(name).filter(|found| found.0 == end).map(|found| found.1);
        let is_named = |name: &str| naming(name).is_some_and(|naming| naming != Naming::Loose);
        let is_own = |layer: &&Layer| is_named(layer.name()) && !is_for_others(layer.name(), layer.names());
        let layers: Vec<&Layer> = map.layers.iter().filter(is_own).collect();
        let has_tiles = layers.iter().any(|layer| layer.has_tiles);
        let objects = || map.layers.iter().flat_map(own_objects);
        let is_other_end = |object: &Object| end_of(&object.name).is_some_and(|found| found.0 != end);
        let is_classed = |object: &&Object| is_named(&object.traits.class) && !is_other_end(object);

        let mut found: Vec<&Object> = objects().filter(|object| is_named(object.title())).collect();
        if found.is_empty() && !has_tiles {
            found.extend(objects().filter(is_classed));
        }
        if found.is_empty() {
            found.extend(layers.iter().flat_map(|layer| own_objects(layer)));
        }
        let is_spawn =
            |object: &&Object| naming(object.title()).or(naming(&object.traits.class)) == Some(Naming::Spawn);
        if !has_tiles && found.iter().all(is_spawn) {
            let is_any = |object: &&Object| naming(object.title()).or(naming(&object.traits.class)).is_some();
            found = objects().filter(|object| is_any(object) && !is_other_end(object)).collect();
        }
        for object in found {
            marks.add(end, map.frame.position_of_pixel(object.outline.middle()), grid);
        }
        for layer in layers {
            map.for_each_tile(layer, |tile, _| marks.add(end, map.frame.position(tile), grid))?;
        }
    }
    Ok(marks)
}

/// The objects of a layer, but for the starts of enemies and the like.
fn own_objects(layer: &Layer) -> impl Iterator<Item = &Object> {
    layer.objects.iter().filter(|object| {
        let names = [object.name.as_str(), &object.traits.class, layer.name()];
        let name = names.into_iter().find(|name| end_of(name).is_some()).unwrap_or("");
        !is_for_others(name, layer.names().chain([object.name.as_str()]).chain(object.traits.labels()))
    })
}
