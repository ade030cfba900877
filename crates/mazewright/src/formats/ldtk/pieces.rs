//! All that lies on a level, by kind: the values of IntGrid layers, tiles and entities.

use std::collections::BTreeMap;

use serde_json::Value;

use super::project::{Definitions, Entity, Layer, Tileset};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::formats::editor::end_names::end_of;
use crate::formats::editor::traits::Traits;

/// A rectangle in the pixels of a layer.
#[derive(Clone, Copy)]
pub(super) struct Patch {
    pub(super) corner: [f64; 2],
    pub(super) size: [f64; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Value(u32),
    Tile,
    /// A tile that a rule draws.
    AutoTile,
    Entity,
}

/// Things of one layer that say the same of themselves.
pub(super) struct Piece<'a> {
    pub(super) layer: &'a Layer,
    pub(super) kind: Kind,
    /// The name of a value or an entity is its class, and the group of a value is a tag.
    pub(super) traits: Traits,
    pub(super) patches: Vec<Patch>,
}

impl Piece<'_> {
    pub(super) fn is_value(&self) -> bool {
        matches!(self.kind, Kind::Value(_))
    }

    /// Whether it marks where someone starts or ends, and so is no wall.
    pub(super) fn is_end(&self) -> bool {
        end_of(&self.traits.class).is_some()
    }

    pub(super) fn describe(&self) -> String {
        let layer = &self.layer.name;
        match (self.kind, self.traits.class.as_str()) {
            (Kind::Value(number), "") => format!("the value {number} in {layer:?}"),
            (Kind::Value(number), name) => format!("the value {number} ({name:?}) in {layer:?}"),
            (Kind::Entity, name) => format!("the entity {name:?}"),
            _ => match self.traits.claims().first() {
                Some((blocker, _)) => format!("the tiles marked {:?} in {layer:?}", blocker.subject()),
                None => format!("the tiles of {layer:?}"),
            },
        }
    }
}

/// The topmost layer comes first.
pub(super) fn pieces<'a>(layers: &'a [Layer], definitions: &Definitions) -> Result<Vec<Piece<'a>>> {
    let described: BTreeMap<i64, _> = definitions.tilesets.iter().map(|set| (set.uid, tile_traits(set))).collect();
    let mut pieces = Vec::new();
    for layer in layers {
        let size = [f64::from(layer.tile_pixels.max(1)); 2];
        let described = layer.tileset.and_then(|uid| described.get(&uid));
        let traits_of = |id: &i64| described.and_then(|traits| traits.get(id));
        pieces.extend(layer.entities.iter().map(|entity| entity_piece(entity, layer, size)));
        for (kind, tiles) in [(Kind::Tile, &layer.tiles), (Kind::AutoTile, &layer.auto_tiles)] {
            let mut by_id: BTreeMap<Option<i64>, Vec<Patch>> = BTreeMap::new();
            for tile in tiles {
                by_id.entry(traits_of(&tile.id).map(|_| tile.id)).or_default().push(Patch { corner: tile.px, size });
            }
            for (id, patches) in by_id {
                let traits = id.as_ref().and_then(traits_of).cloned().unwrap_or_default();
                pieces.push(Piece { layer, kind, traits, patches });
            }
        }
        if layer.kind == "IntGrid" {
            pieces.extend(values(layer, definitions, size)?);
        }
    }
    Ok(pieces)
}

fn values<'a>(layer: &'a Layer, definitions: &Definitions, size: [f64; 2]) -> Result<Vec<Piece<'a>>> {
    if layer.values.len() as u64 != u64::from(layer.width) * u64::from(layer.height) {
        let cause = format!("the layer {:?} does not have the tiles that its size declares", layer.name);
        return Err(Error::malformed(cause).with_fix("save the project again from LDtk 1.0 or later"));
    }
    let mut by_number: BTreeMap<u32, Vec<Patch>> = BTreeMap::new();
    for (at, &number) in Point::all(layer.width, layer.height).zip(&layer.values).filter(|(_, number)| **number != 0) {
        let corner = [f64::from(at.x) * size[0], f64::from(at.y) * size[1]];
        by_number.entry(number).or_default().push(Patch { corner, size });
    }
    let mut named = value_traits(layer, definitions);
    let piece = |(number, patches)| Piece {
        layer,
        kind: Kind::Value(number),
        traits: named.remove(&number).unwrap_or_default(),
        patches,
    };
    Ok(by_number.into_iter().map(piece).collect())
}

/// What the project says of each value of a layer.
pub(super) fn value_traits(layer: &Layer, definitions: &Definitions) -> BTreeMap<u32, Traits> {
    let mut named = BTreeMap::new();
    for definition in definitions.layers.iter().filter(|known| known.identifier == layer.name) {
        let groups: BTreeMap<i64, &Option<String>> =
            definition.int_grid_values_groups.iter().map(|group| (group.uid, &group.identifier)).collect();
        for value in &definition.int_grid_values {
            let class = value.identifier.clone().unwrap_or_default();
            let tags = groups.get(&value.group_uid).copied().into_iter().flatten().cloned().collect();
            named.insert(value.value, Traits { class, tags, ..Traits::default() });
        }
    }
    named
}

/// The enum tags and the custom data of a set's tiles, by id.
pub(super) fn tile_traits(set: &Tileset) -> BTreeMap<i64, Traits> {
    let mut tiles: BTreeMap<i64, Traits> = BTreeMap::new();
    for tag in &set.enum_tags {
        for &id in &tag.tile_ids {
            tiles.entry(id).or_default().tags.push(tag.enum_value_id.clone());
        }
    }
    // Custom data is free text. People write JSON, lines of `name=value`, or bare words.
    let bare =
        |text: &str| text.trim_matches(|symbol: char| symbol.is_whitespace() || "\"'".contains(symbol)).to_owned();
    for custom in &set.custom_data {
        let traits = tiles.entry(custom.tile_id).or_default();
        for entry in custom.data.split(['\n', ',', ';', '{', '}', '[', ']']) {
            match entry.split_once([':', '=']) {
                Some((name, value)) => drop(traits.own.insert(bare(name), bare(value))),
                None => traits.tags.push(bare(entry)),
            }
        }
    }
    tiles
}

fn entity_piece<'a>(entity: &Entity, layer: &'a Layer, tile_size: [f64; 2]) -> Piece<'a> {
    let mut traits = Traits { class: entity.name.clone(), tags: entity.tags.clone(), ..Traits::default() };
    for field in &entity.fields {
        let value = match &field.value {
            Value::String(text) => text.clone(),
            Value::Bool(_) | Value::Number(_) => field.value.to_string(),
            _ => continue,
        };
        traits.own.insert(field.name.clone(), value);
    }
    let own_tile = [0, 1].map(|axis| f64::from(entity.tile[axis]) * tile_size[axis]);
    let size = [entity.width.unwrap_or(tile_size[0]), entity.height.unwrap_or(tile_size[1])];
    let patch = match entity.px {
        Some(px) if end_of(&entity.name).is_none() => {
            Patch { corner: [0, 1].map(|axis| px[axis] - entity.pivot[axis] * size[axis]), size }
        }
        // An end is the tile that it stands on, however large its picture.
        _ => Patch { corner: own_tile, size: tile_size },
    };
    Piece { layer, kind: Kind::Entity, traits, patches: vec![patch] }
}
