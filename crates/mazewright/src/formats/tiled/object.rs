//! An object of a map, with all that it inherits, where the editor shows it.

use std::rc::Rc;

use super::chunk::ID_BITS;
use super::element::Element;
use super::files::Files;
use super::outline::Outline;
use super::projection::Projection;
use super::tileset::Tileset;
use super::traits::Traits;
use crate::base::error::Result;

/// The sets of a map, by their first ids, in order.
pub(super) type Tilesets = [(u32, Rc<Tileset>)];

/// The set that a tile is in, and its id there.
pub(super) fn find_tile(sets: &Tilesets, id: u32) -> Option<(&Tileset, u32)> {
    let (first, set) = sets[..sets.partition_point(|(first, _)| *first <= id & ID_BITS)].last()?;
    Some((set, (id & ID_BITS) - first))
}

pub(super) struct Object {
    pub(super) name: String,
    pub(super) traits: Traits,
    /// In pixels of the screen.
    pub(super) outline: Outline,
    /// The collision shapes of the tile that it shows, likewise.
    pub(super) shapes: Vec<Outline>,
}

impl Object {
    /// `offset` is that of its layer.
    pub(super) fn of(
        mut element: Element,
        offset: [f64; 2],
        projection: &Projection,
        sets: &Tilesets,
        files: &mut Files<'_>,
    ) -> Result<Self> {
        let source = element.get("template");
        let template = if source.is_empty() { None } else { files.template(source)? };
        let own = element.clone();
        let mut sets = sets;
        if let Some(template) = &template {
            if element.get("gid").is_empty() {
                sets = template.tileset.as_slice();
            }
            // Of two attributes or two shapes, the first counts.
            element.attributes.extend_from_slice(&template.object.attributes);
            element.children.extend(template.object.children.iter().filter(|child| child.tag != "properties").cloned());
        }
        let id: u32 = element.number("gid")?;
        let shown = find_tile(sets, id).filter(|_| id != 0);
        let tile = shown.and_then(|(set, id)| set.tiles.get(&id));
        let mut traits = tile.map(|tile| tile.traits.clone()).unwrap_or_default();
        if let Some(template) = &template {
            traits = traits.overridden_by(&template.object);
        }

        let [x, y] = projection.on_screen(element.pair("x", "y")?);
        let rotation = element.number("rotation")?;
        let place = |outline: Outline| outline.placed(rotation, [x + offset[0], y + offset[1]]);
        let mut object = Self {
            name: element.get("name").into(),
            traits: traits.overridden_by(&own),
            outline: Outline::default(),
            shapes: Vec::new(),
        };
        if id == 0 {
            object.outline = place(Outline::of(&element)?.map(|corner| projection.on_screen(corner)));
            return Ok(object);
        }
        // A tile stands upright on the screen, whatever the map's projection, and is stretched to the object's size.
        let set = shown.map(|(set, _)| set);
        let sizes = [tile.map(|tile| tile.size), set.map(|set| set.tile_size)];
        let natural =
            sizes.into_iter().flatten().find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or(projection.tile_size);
        let size = Some(element.pair("width", "height")?).filter(|&size| size != [0.0; 2]).unwrap_or(natural);
        let usual_anchor = [if projection.is_isometric { 0.5 } else { 0.0 }, 1.0];
        let anchor = set.and_then(|set| set.anchor).unwrap_or(usual_anchor);
        let drawn_at = set.map_or([0.0; 2], |set| set.offset);
        let stretch = |share: [f64; 2]| {
            [0, 1].map(|axis| (share[axis] - anchor[axis] + drawn_at[axis] / natural[axis]) * size[axis])
        };
        object.outline = place(Outline::rectangle([1.0; 2]).map(stretch));
        if let Some(tile) = tile {
            object.shapes = tile.flipped_shapes(id).map(|shape| place(shape.map(stretch))).collect();
        }
        Ok(object)
    }
}
