//! What a tileset says of its tiles.

use std::collections::BTreeMap;

use super::element::Element;
use super::outline::Outline;
use super::traits::Traits;
use crate::base::error::Result;

/// The bits of a tile's id that flip it.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

#[derive(Default)]
pub(super) struct Tileset {
    pub(super) name: String,
    /// The tiles that have anything to say, by their id within the set.
    pub(super) tiles: BTreeMap<u32, Tile>,
    pub(super) tile_size: [f64; 2],
    /// How far its tiles are drawn from their place.
    pub(super) offset: [f64; 2],
    /// Where in its picture an object's position lies, from 0 to 1 each way. `None` leaves it to the map.
    pub(super) anchor: Option<[f64; 2]>,
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) traits: Traits,
    /// Its collision shapes, in the pixels of its picture.
    pub(super) shapes: Vec<Outline>,
    pub(super) size: [f64; 2],
}

impl Tileset {
    pub(super) fn of(element: &Element) -> Result<Self> {
        let alignment = element.get("objectalignment");
        let share = |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let is_aligned = !["", "unspecified"].contains(&alignment);
        let mut set = Self {
            name: element.get("name").into(),
            tiles: BTreeMap::new(),
            tile_size: element.pair("tilewidth", "tileheight")?,
            offset: element.first("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair("x", "y"))?,
            anchor: is_aligned.then(|| [share("left", "right"), share("top", "bottom")]),
        };
        for entry in element.all("tile") {
            let tile = set.tiles.entry(entry.number("id")?).or_default();
            tile.traits = std::mem::take(&mut tile.traits).overridden_by(entry);
            // In a collection of pictures, each tile has a size of its own.
            let picture = entry.first("image").map_or(Ok([0.0; 2]), |image| image.pair("width", "height"))?;
            let sizes = [entry.pair("width", "height")?, picture, entry.pair("imagewidth", "imageheight")?];
            tile.size = sizes.into_iter().find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or(set.tile_size);
            for object in entry.all("objectgroup").flat_map(|group| group.all("object")) {
                let shape = Outline::of(object)?.placed(object.number("rotation")?, object.pair("x", "y")?);
                if !shape.is_point() && !Traits::default().overridden_by(object).is_passable() {
                    tile.shapes.push(shape);
                }
            }
        }
        Ok(set)
    }
}

impl Tile {
    /// Its shapes, flipped as an id says, from 0 to 1 across its picture.
    pub(super) fn flipped_shapes(&self, id: u32) -> impl Iterator<Item = Outline> {
        let flip = move |[x, y]: [f64; 2]| {
            let [x, y] = [x / self.size[0].max(1.0), y / self.size[1].max(1.0)];
            let [x, y] = if id & FLIPPED_DIAGONALLY != 0 { [y, x] } else { [x, y] };
            [if id & FLIPPED_ACROSS != 0 { 1.0 - x } else { x }, if id & FLIPPED_DOWN != 0 { 1.0 - y } else { y }]
        };
        self.shapes.iter().map(move |shape| shape.map(flip))
    }

    /// The size of its picture, flipped as an id says.
    pub(super) fn flipped_size(&self, id: u32) -> [f64; 2] {
        if id & FLIPPED_DIAGONALLY != 0 { [self.size[1], self.size[0]] } else { self.size }
    }
}
