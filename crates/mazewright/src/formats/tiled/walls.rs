//! The tiles that some blockers block.

use std::collections::BTreeMap;
use std::ops::Range;

use super::chunk::ID_BITS;
use super::model::{Layer, TiledMap};
use super::object::Object;
use super::outline::Fit;
use crate::base::error::Result;
use crate::formats::editor::blocker::Blocker;
use crate::formats::editor::words::end_of;
use crate::map::grid::Grid;
use crate::store::bits::{Bits, low_bits};

/// The name under which a setting can ask for [`Blocker::Shapes`].
pub(super) const SHAPES: &str = "collision shapes";
/// How many tiles a shape can reach from the one that it is drawn on.
const FARTHEST_SHAPE: i64 = 32;

/// Rows, each with a run of tiles in it, counted from a tile that is drawn.
type Footprint = Vec<(i64, Range<i64>)>;

pub(super) struct Walls<'a> {
    map: &'a TiledMap,
    /// Row by row, with none of a grid's margins.
    bits: Bits,
    /// How many shapes had each fit.
    fits: BTreeMap<Fit, usize>,
}

impl<'a> Walls<'a> {
    pub(super) fn of(map: &'a TiledMap, blockers: &[Blocker]) -> Result<Self> {
        // A word is read past the last row's end.
        let bits = Bits::new(map.size[0] as usize * map.size[1] as usize + 128)?;
        let mut walls = Self { map, bits, fits: BTreeMap::new() };
        let is_shapes = |blocker: &Blocker| matches!(blocker, Blocker::Property(name, true) if name == SHAPES);
        let has_shapes = blockers.iter().any(|blocker| *blocker == Blocker::Shapes || is_shapes(blocker));
        let names_only_layers = blockers.iter().all(|blocker| matches!(blocker, Blocker::Layer(_)));
        for layer in &map.layers {
            let is_named = blockers.iter().any(|blocker| match blocker {
                Blocker::Layer(name) => layer.is_in(name),
                _ => false,
            });
            if is_named {
                map.for_each_tile(layer, |[x, y], _| walls.block(y, x..x + 1))?;
            } else if !names_only_layers {
                walls.block_tiles(layer, blockers, has_shapes)?;
            }
            for object in layer.objects.iter().filter(|object| !is_end(object)) {
                let is_chosen = blockers.iter().any(|blocker| object.traits.meets(blocker));
                let has_own = !object.shapes.is_empty();
                if is_chosen || (is_named || has_shapes && has_own) && !object.traits.is_passable() {
                    for outline in if has_own { &object.shapes[..] } else { std::slice::from_ref(&object.outline) } {
                        if !outline.is_point() {
                            let fit = outline.cover(&map.projection, &map.extent, &mut |y, run| walls.block(y, run));
                            *walls.fits.entry(fit).or_default() += 1;
                        }
                    }
                }
            }
        }
        Ok(walls)
    }

    /// The row and the run are in the map's own positions, and may be off it.
    fn block(&mut self, y: i64, run: Range<i64>) {
        let columns = &self.map.extent[0];
        let run = run.start.max(columns.start)..run.end.min(columns.end);
        if let Some(at) = self.map.position([run.start, y]).filter(|_| !run.is_empty()) {
            self.bits
                .set_run(at.y as usize * self.map.size[0] as usize + at.x as usize, (run.end - run.start) as usize);
        }
    }

    fn block_tiles(&mut self, layer: &Layer, blockers: &[Blocker], has_shapes: bool) -> Result<()> {
        let map = self.map;
        let mut footprints: BTreeMap<u32, Footprint> = BTreeMap::new();
        map.for_each_tile(layer, |[x, y], id| {
            for (down, run) in footprints.entry(id).or_insert_with(|| self.footprint(id, blockers, has_shapes)) {
                self.block(y + *down, x + run.start..x + run.end);
            }
        })
    }

    fn footprint(&mut self, id: u32, blockers: &[Blocker], has_shapes: bool) -> Footprint {
        let whole = vec![(0, 0..1)];
        let projection = &self.map.projection;
        if blockers.contains(&Blocker::Tile(id & ID_BITS)) {
            return whole;
        }
        let Some((set, tile)) = self.map.tile(id) else { return Vec::new() };
        if blockers.iter().any(|blocker| tile.traits.meets(blocker)) {
            return whole;
        } else if !has_shapes || tile.shapes.is_empty() || tile.traits.is_passable() {
            return Vec::new();
        } else if !projection.is_upright() || tile.size.contains(&0.0) {
            // The shapes are drawn on a picture that shows height too.
            return whole;
        }
        // A picture stands on the bottom left corner of its tile.
        let size = tile.flipped_size(id);
        let corner = [set.offset[0], set.offset[1] + projection.tile_size[1] - size[1]];
        let window = [0, 1].map(|_| -FARTHEST_SHAPE..FARTHEST_SHAPE);
        let mut footprint = Vec::new();
        for shape in tile.flipped_shapes(id) {
            let drawn = shape.map(|share| [0, 1].map(|axis| corner[axis] + share[axis] * size[axis]));
            let fit = drawn.cover(projection, &window, &mut |y, run| footprint.push((y, run)));
            *self.fits.entry(fit).or_default() += 1;
        }
        footprint.dedup();
        footprint
    }

    pub(super) fn count(&self) -> usize {
        self.bits.count_ones()
    }

    /// How many of these walls are none in `other`.
    pub(super) fn count_outside(&self, other: &Walls<'_>) -> usize {
        let words = self.bits.words().iter().zip(other.bits.words());
        words.map(|(own, other)| (own & !other).count_ones() as usize).sum()
    }

    pub(super) fn shapes_with(&self, fit: Fit) -> usize {
        self.fits.get(&fit).copied().unwrap_or(0)
    }

    /// The grid in which all else is floor, as far as the map extends.
    pub(super) fn grid(&self) -> Result<Grid> {
        let [width, height] = self.map.size;
        let [left, top] = [0, 1].map(|axis| (self.map.extent[axis].start - self.map.origin[axis]) as usize);
        Grid::from_bits(width, height, |layout, open| {
            for y in top..height as usize {
                for x in (left..width as usize).step_by(64) {
                    let floor = !self.bits.word(y * width as usize + x) & low_bits(64.min(width as usize - x));
                    open.or_word(layout.row(y as u32) + x, floor);
                }
            }
        })
    }
}

fn is_end(object: &Object) -> bool {
    end_of(&object.name).or(end_of(&object.traits.class)).is_some()
}
