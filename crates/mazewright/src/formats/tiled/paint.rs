//! The walls that some blockers make, and the costs that properties give.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;

use super::chunk::ID_BITS;
use super::model::{Layer, TiledMap};
use super::object::{Object, find_tile};
use crate::base::error::Result;
use crate::formats::editor::blocker::{Blocker, Blockers};
use crate::formats::editor::costs::Toll;
use crate::formats::editor::outline::{Outline, Remainder};
use crate::formats::editor::traits::Traits;
use crate::formats::editor::walls::Walls;
use crate::formats::editor::words::Sense;
use crate::formats::reader::Reader;
use crate::map::grid::Grid;

/// How many tiles a shape can reach from the one that it is drawn on.
const FARTHEST_SHAPE: i64 = 32;

/// What one kind of tile blocks, counted from a place where it is drawn.
#[derive(Default)]
struct Footprint {
    /// Rows, each with a run of tiles in it.
    runs: Vec<(i64, Range<i64>)>,
    rest: Remainder,
    is_bridge: bool,
}

impl Footprint {
    fn whole() -> Self {
        Self { runs: vec![(0, 0..1)], ..Self::default() }
    }

    fn cover(&mut self, outline: &Outline, map: &TiledMap) {
        let window = [0, 1].map(|_| -FARTHEST_SHAPE..FARTHEST_SHAPE);
        let rest = outline.cover(&map.frame.projection, &window, &mut |y, run| self.runs.push((y, run)));
        self.runs.retain(|(_, run)| !run.is_empty());
        self.runs.dedup();
        let is_open = |[x, y]: [i64; 2]| !self.runs.iter().any(|(row, run)| *row == y && run.contains(&x));
        self.rest.fences.extend(rest.fences.into_iter().filter(|fence| is_open(fence.within) && is_open(fence.beyond)));
        self.rest.grazed.extend(rest.grazed);
    }
}

pub(super) struct Painting<'a> {
    map: &'a TiledMap,
    pub(super) walls: Walls<'a>,
    /// Those of [`Blocker::Bridged`] and [`Blocker::Overhangs`] that would add to the walls.
    pub(super) unused: Blockers,
}

impl<'a> Painting<'a> {
    pub(super) fn of(map: &'a TiledMap, blockers: &Blockers) -> Result<Self> {
        let mut painting = Self { map, walls: Walls::new(&map.frame)?, unused: Blockers::new() };
        // Tiles that block by themselves come first, since a bridge leads over only those.
        if !blockers.iter().all(|blocker| matches!(blocker, Blocker::Layer(_) | Blocker::Contents(_))) {
            painting.paint_tiles(blockers)?;
        }
        for layer in &map.layers {
            let is_all = layer.names().any(|name| blockers.contains(&Blocker::Layer(name.into())));
            let is_named = is_all || holds_contents(layer, blockers);
            if is_named {
                let mut passable = BTreeMap::new();
                let is_passable = |id| !is_all && map.tile(id).is_some_and(|(_, tile)| tile.traits.is_passable());
                map.for_each_tile(layer, |[x, y], id| {
                    if !*passable.entry(id).or_insert_with(|| is_passable(id)) {
                        painting.walls.block(y, x..x + 1);
                    }
                })?;
            }
            for object in layer.objects.iter().filter(|object| !object.is_end()) {
                painting.paint_object(object, is_named, blockers);
            }
        }
        Ok(painting)
    }

    fn paint_object(&mut self, object: &Object, is_in_blocking_layer: bool, blockers: &Blockers) {
        let is_in_set = object.set.as_ref().is_some_and(|set| blockers.contains(&Blocker::Tileset(set.name.clone())));
        let has_shapes = !object.shapes.is_empty();
        // A point or a label among the collisions is no wall, unless it says so itself.
        let is_implied = is_in_blocking_layer && !object.outline.is_point()
            || is_in_set
            || has_shapes && blockers.contains(&Blocker::Shapes);
        if object.traits.meets(blockers) || is_implied && !object.traits.is_passable() {
            let outlines = if has_shapes { &object.shapes[..] } else { std::slice::from_ref(&object.outline) };
            outlines.iter().for_each(|outline| self.walls.cover(outline));
        }
    }

    fn paint_tiles(&mut self, blockers: &Blockers) -> Result<()> {
        let map = self.map;
        let has_bridges = !blockers.contains(&Blocker::Bridged);
        let mut footprints: BTreeMap<u32, Footprint> = BTreeMap::new();
        for layer in &map.layers {
            map.for_each_tile(layer, |at @ [x, y], id| {
                let footprint = footprints.entry(id).or_insert_with(|| self.footprint(id, blockers));
                if has_bridges && footprint.is_bridge && self.walls.open(at) {
                    self.unused.insert(Blocker::Bridged);
                }
                for (down, run) in &footprint.runs {
                    self.walls.block(y + down, x + run.start..x + run.end);
                }
                self.walls.add(&footprint.rest, at);
            })?;
        }
        Ok(())
    }

    fn footprint(&mut self, id: u32, blockers: &Blockers) -> Footprint {
        let map = self.map;
        let traits = map.tile(id).map(|(_, tile)| &tile.traits);
        let is_passable = traits.is_some_and(Traits::is_passable);
        let is_in_set =
            find_tile(&map.tilesets, id).is_some_and(|(set, _)| blockers.contains(&Blocker::Tileset(set.name.clone())));
        let is_implied = is_in_set || blockers.contains(&Blocker::Unmarked);
        if blockers.contains(&Blocker::Tile(id & ID_BITS)) || is_implied && !is_passable {
            return Footprint::whole();
        }
        let Some((set, tile)) = map.tile(id) else { return Footprint::default() };
        let is_chosen = tile.traits.meets(blockers);
        let has_shapes = blockers.contains(&Blocker::Shapes) && !tile.shapes.is_empty() && !is_passable;
        if !is_chosen && !has_shapes {
            return Footprint { is_bridge: tile.traits.is_walkable(), ..Footprint::default() };
        } else if !map.frame.projection.is_upright() || tile.size.contains(&0.0) {
            // The shapes are drawn on a picture that shows height too.
            return Footprint::whole();
        }
        let place = set.in_layer(tile, id, map.frame.projection.tile_size);
        let mut footprint = if is_chosen { Footprint::whole() } else { Footprint::default() };
        if has_shapes {
            tile.flipped_shapes(id).for_each(|shape| footprint.cover(&shape.map(&place), map));
            return footprint;
        }
        footprint.cover(&Outline::rectangle([1.0; 2]).map(place), map);
        if footprint.runs.len() > 1 && !blockers.contains(&Blocker::Overhangs) {
            self.unused.insert(Blocker::Overhangs);
            footprint.runs.truncate(1);
        }
        Footprint { runs: footprint.runs, ..Footprint::default() }
    }
}

/// Whether a layer is in a [`Blocker::Contents`], and does not itself say that it can be walked through.
fn holds_contents(layer: &Layer, blockers: &Blockers) -> bool {
    let outermost = layer.names().position(|name| blockers.contains(&Blocker::Contents(name.into())));
    outermost.is_some_and(|place| layer.labels[place..].iter().all(|label| label.sense != Sense::Passage))
}

/// Gives each tile the cost of the topmost thing on it that has one. What has none has that of its layer or group.
pub(super) fn charge(map: &TiledMap, grid: &mut Grid, reader: &Reader) -> Result<()> {
    let has_terrain = map.has_terrain();
    for layer in &map.layers {
        let toll_of = |own: Option<&Traits>, is_item: bool| -> Result<Option<Toll>> {
            let outer = layer.labels.iter().rev().map(|label| (&label.traits, false));
            let all = own.map(|traits| (traits, is_item)).into_iter().chain(outer);
            all.map(|(traits, is_item)| Toll::of(traits, is_item, reader)).find_map(Result::transpose).transpose()
        };
        let mut tolls = BTreeMap::new();
        let mut charge_tile = |at: [i64; 2], id: u32| -> Result<()> {
            let Some(at) = map.frame.position(at).filter(|&at| grid.is_open(at)) else { return Ok(()) };
            let toll = match tolls.entry(id) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => *new.insert(toll_of(map.tile(id).map(|(_, tile)| &tile.traits), false)?),
            };
            toll.map_or(Ok(()), |toll| toll.charge(grid, at))
        };
        let mut outcome = Ok(());
        if has_terrain {
            map.for_each_tile(layer, |at, id| {
                if outcome.is_ok() {
                    outcome = charge_tile(at, id);
                }
            })?;
        }
        outcome?;
        for object in layer.objects.iter().filter(|object| !object.is_end() && !object.outline.is_point()) {
            if let Some(toll) = toll_of(Some(&object.traits), object.set.is_some())? {
                toll.charge_under(&object.outline, &map.frame, grid)?;
            }
        }
    }
    Ok(())
}
