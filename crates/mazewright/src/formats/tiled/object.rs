//! An object of a map, with all that it inherits, where the editor shows it.

use std::rc::Rc;

use super::chunk::ID_BITS;
use super::element::Element;
use super::files::Files;
use super::tileset::Tileset;
use crate::base::error::Result;
use crate::formats::editor::end_names::end_of;
use crate::formats::editor::outline::Outline;
use crate::formats::editor::projection::Projection;
use crate::formats::editor::traits::Traits;
use crate::formats::editor::words::Words;

/// The sets of a map, by their first ids, in order.
pub(super) type Tilesets = [(u32, Rc<Tileset>)];

/// The set that a tile is in, and its id there.
pub(super) fn find_tile(sets: &Tilesets, id: u32) -> Option<(&Rc<Tileset>, u32)> {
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
    /// The set of that tile.
    pub(super) set: Option<Rc<Tileset>>,
    /// The `source` of its template, if that could not be read.
    pub(super) missing_template: Option<String>,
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
        let missing_template = (!source.is_empty() && template.is_none()).then(|| source.to_owned());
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
            traits = files.project.traits(traits, &template.object)?;
        }
        traits = files.project.traits(traits, &own)?;
        // A short name, such as "stone wall", does for a class. A long one tells of something else.
        let name = element.get("name");
        if traits.class.is_empty() && (1..=2).contains(&Words::of(name).count()) {
            traits.tags.push(name.into());
        }

        let [x, y] = projection.on_screen(element.pair("x", "y")?);
        let rotation = element.number("rotation")?;
        let place = |outline: Outline| outline.placed(rotation, [x + offset[0], y + offset[1]]);
        let mut object = Self {
            name: name.into(),
            traits,
            outline: Outline::default(),
            shapes: Vec::new(),
            set: shown.map(|(set, _)| set.clone()),
            missing_template,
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
        let in_box = set.map_or(&Tileset::default(), |set| &**set).in_box(natural, size);
        let stretch = |share: [f64; 2]| [0, 1].map(|axis| in_box(share)[axis] - anchor[axis] * size[axis]);
        object.outline = place(Outline::rectangle([1.0; 2]).map(stretch));
        if let Some(tile) = tile {
            object.shapes = tile.flipped_shapes(id).map(|shape| place(shape.map(stretch))).collect();
        }
        Ok(object)
    }

    /// Its name, or else its class.
    pub(super) fn title(&self) -> &str {
        if self.name.is_empty() { &self.traits.class } else { &self.name }
    }

    /// Whether it marks where someone starts or ends, and so is no wall.
    pub(super) fn is_end(&self) -> bool {
        end_of(&self.name).or(end_of(&self.traits.class)).is_some()
    }
}
