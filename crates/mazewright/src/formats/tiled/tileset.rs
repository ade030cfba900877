//! What a tileset says of its tiles.

use std::collections::BTreeMap;

use super::element::Element;
use super::project::Project;
use crate::base::error::Result;
use crate::formats::editor::outline::Outline;
use crate::formats::editor::traits::Traits;

/// The bits of a tile's id that flip it.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

#[derive(Default)]
pub(super) struct Tileset {
    /// Of a missing set, the `source` that the map gives.
    pub(super) name: String,
    pub(super) is_missing: bool,
    /// What it says of itself, which its tiles do not inherit.
    pub(super) traits: Traits,
    /// The tiles that have anything to say, by their id within the set.
    pub(super) tiles: BTreeMap<u32, Tile>,
    pub(super) tile_size: [f64; 2],
    /// How far its tiles are drawn from their place.
    offset: [f64; 2],
    /// Whether its tiles are drawn at the size of the map's, and not at their own.
    is_drawn_to_grid: bool,
    /// Whether a tile that is drawn at another size keeps its proportions.
    keeps_proportions: bool,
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
    pub(super) fn missing(source: &str) -> Self {
        Self { name: source.into(), is_missing: true, ..Self::default() }
    }

    pub(super) fn of(element: &Element, project: &mut Project<'_>) -> Result<Self> {
        let alignment = element.get("objectalignment");
        let share = |low: &str, high: &str| match (alignment.contains(low), alignment.contains(high)) {
            (true, _) => 0.0,
            (_, true) => 1.0,
            _ => 0.5,
        };
        let is_aligned = !["", "unspecified"].contains(&alignment);
        let mut set = Self {
            name: element.get("name").into(),
            is_missing: false,
            traits: project.traits(Traits::default(), element)?,
            tiles: BTreeMap::new(),
            is_drawn_to_grid: element.get("tilerendersize") == "grid",
            keeps_proportions: element.get("fillmode") == "preserve-aspect-fit",
            tile_size: element.pair("tilewidth", "tileheight")?,
            offset: element.first("tileoffset").map_or(Ok([0.0; 2]), |offset| offset.pair("x", "y"))?,
            anchor: is_aligned.then(|| [share("left", "right"), share("top", "bottom")]),
        };
        for entry in element.all("tile") {
            let tile = set.tiles.entry(entry.number("id")?).or_default();
            tile.traits = project.traits(std::mem::take(&mut tile.traits), entry)?;
            // In a collection of pictures, each tile has a size of its own.
            let picture = entry.first("image").map_or(Ok([0.0; 2]), |image| image.pair("width", "height"))?;
            let sizes = [entry.pair("width", "height")?, picture, entry.pair("imagewidth", "imageheight")?];
            tile.size = sizes.into_iter().find(|size| size[0] > 0.0 && size[1] > 0.0).unwrap_or(set.tile_size);
            for object in entry.all("objectgroup").flat_map(|group| group.all("object")) {
                let shape = Outline::of(object)?.placed(object.number("rotation")?, object.pair("x", "y")?);
                if !shape.is_point() && !project.traits(Traits::default(), object)?.is_passable() {
                    tile.shapes.push(shape);
                }
            }
        }
        Ok(set)
    }

    /// From a place in a picture of the size `natural`, from 0 to 1 each way, to a pixel of the box that holds it.
    pub(super) fn in_box(&self, natural: [f64; 2], size: [f64; 2]) -> impl Fn([f64; 2]) -> [f64; 2] + use<> {
        let mut scale = [0, 1].map(|axis| size[axis] / natural[axis]);
        if self.keeps_proportions {
            scale = [scale[0].min(scale[1]); 2];
        }
        let offset = self.offset;
        move |share| {
            [0, 1].map(|axis| size[axis] / 2.0 + ((share[axis] - 0.5) * natural[axis] + offset[axis]) * scale[axis])
        }
    }

    /// The same for a tile in a layer of tiles of the size `grid`, to a pixel from the top left of its place.
    pub(super) fn in_layer(&self, tile: &Tile, id: u32, grid: [f64; 2]) -> impl Fn([f64; 2]) -> [f64; 2] + use<> {
        let turned =
            |[width, height]: [f64; 2]| if id & FLIPPED_DIAGONALLY != 0 { [height, width] } else { [width, height] };
        let size = turned(if self.is_drawn_to_grid { grid } else { tile.size });
        let in_box = self.in_box(turned(tile.size), size);
        // A picture stands on the bottom left corner of its place.
        move |share| {
            let [x, y] = in_box(share);
            [x, y + grid[1] - size[1]]
        }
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
}
