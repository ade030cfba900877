//! The parts of a Tiled map that matter here.

use std::ops::Range;
use std::rc::Rc;

use super::chunk::Chunk;
use super::element::{Element, damaged};
use super::files::Files;
use super::object::{Object, find_tile};
use super::projection::Projection;
use super::tileset::{Tile, Tileset};
use super::traits::Traits;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

pub(super) struct TiledMap {
    pub(super) projection: Projection,
    /// By their first ids, in order.
    pub(super) tilesets: Vec<(u32, Rc<Tileset>)>,
    /// Groups are opened up, and pictures left out.
    pub(super) layers: Vec<Layer>,
    /// The map's own position of our top-left tile. Only an infinite map has one other than zero.
    pub(super) origin: [i64; 2],
    pub(super) size: [u32; 2],
    /// The tiles that there are, by the map's own positions. An infinite map may begin right of its origin, or below.
    pub(super) extent: [Range<i64>; 2],
}

#[derive(Default)]
pub(super) struct Layer {
    /// The name and the traits of each group that it is in, outermost first, and then its own.
    pub(super) labels: Vec<Rc<(String, Traits)>>,
    /// How far it is drawn from the first layer of tiles, in pixels.
    pub(super) offset: [f64; 2],
    pub(super) has_tiles: bool,
    chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    line: Option<usize>,
}

impl Layer {
    pub(super) fn name(&self) -> &str {
        self.labels.last().map_or("", |label| &label.0)
    }

    pub(super) fn is_in(&self, name: &str) -> bool {
        self.labels.iter().any(|label| label.0 == name)
    }
}

/// Each layer that is no group, with its element, in the order of the file.
fn layers_of(root: Element) -> Result<Vec<(Layer, Element)>> {
    let mut found = Vec::new();
    let mut waiting = vec![(Layer::default(), root)];
    while let Some((layer, mut element)) = waiting.pop() {
        if !["map", "group"].contains(&element.tag.as_str()) {
            found.push((layer, element));
            continue;
        }
        let is_layer = |child: &Element| ["layer", "objectgroup", "group", "imagelayer"].contains(&child.tag.as_str());
        for child in element.children.drain(..).filter(is_layer).rev() {
            let mut labels = layer.labels.clone();
            labels.push(Rc::new((child.get("name").into(), Traits::default().overridden_by(&child))));
            let [x, y]: [f64; 2] = child.pair("offsetx", "offsety")?;
            let offset = [layer.offset[0] + x, layer.offset[1] + y];
            let has_tiles = child.tag == "layer";
            waiting.push((Layer { labels, offset, has_tiles, line: child.line, ..Layer::default() }, child));
        }
    }
    Ok(found)
}

impl TiledMap {
    pub(super) fn of(root: Element, reader: &Reader, account: &mut Account) -> Result<Self> {
        if root.tag != "map" {
            return Err(Error::malformed(format!("this seems to be a Tiled {}, and no map", root.tag))
                .with_fix("give the map that uses it"));
        }
        let projection = Projection::of(&root)?;
        let declared: [u64; 2] = root.pair("width", "height")?;
        let is_infinite = ["1", "true"].contains(&root.get("infinite"));
        if !is_infinite {
            check_tiles(declared[0], declared[1])?;
        }
        let mut files = Files::new(&root, reader, account);
        let mut tilesets = Vec::new();
        for element in root.all("tileset") {
            tilesets.push((element.number("firstgid")?, files.tileset(element, None)?));
        }
        tilesets.sort_by_key(|&(first, _)| first);

        let found = layers_of(root)?;
        let ground = found.iter().find(|(layer, _)| layer.has_tiles).map_or([0.0; 2], |(layer, _)| layer.offset);
        let mut layers = Vec::new();
        for (mut layer, mut element) in found {
            layer.offset = [0, 1].map(|axis| layer.offset[axis] - ground[axis]);
            if layer.has_tiles {
                layer.chunks = Chunk::all_of(&mut element, is_infinite)?;
            }
            for object in element.children.into_iter().filter(|child| child.tag == "object") {
                layer.objects.push(Object::of(object, layer.offset, &projection, &tilesets, &mut files)?);
            }
            layers.push(layer);
        }
        let extent = declared.map(|side| 0..side.min(u32::MAX.into()) as i64);
        let mut map = Self { projection, tilesets, layers, origin: [0; 2], size: [0; 2], extent };
        map.settle_size(is_infinite, account)?;
        Ok(map)
    }

    /// Reads every layer through, so that a map that is cut short is refused before any large allocation.
    fn settle_size(&mut self, is_infinite: bool, account: &mut Account) -> Result<()> {
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks);
        let [width, height] = self.extent.clone().map(|range| range.end);
        if !is_infinite && chunks().any(|chunk| chunk.size.map(i64::from) != [width, height]) {
            return Err(damaged(format!("a layer is not the map's size, {width}x{height}")));
        }
        let mut least = [i64::MAX; 2];
        let mut most = [i64::MIN; 2];
        for layer in &self.layers {
            self.for_each_tile(layer, |at, _| {
                least = [0, 1].map(|axis| least[axis].min(at[axis]));
                most = [0, 1].map(|axis| most[axis].max(at[axis]));
            })?;
        }
        if is_infinite && least[0] <= most[0] {
            let corner =
                |axis: usize| chunks().map(|chunk| chunk.corner[axis].into()).fold(least[axis].min(0), i64::min);
            // An even origin keeps the same rows of hexagons shifted.
            let parity = i64::from(self.projection.stagger.is_some());
            self.origin = [0, 1].map(|axis| corner(axis) & !parity);
            self.extent = [0, 1].map(|axis| least[axis]..most[axis] + 1);
        }
        let size = [0, 1].map(|axis| self.extent[axis].end.abs_diff(self.origin[axis]));
        self.size = check_tiles(size[0], size[1])?.into();
        if let [x, y] = self.origin
            && self.origin != [0, 0]
        {
            account.warn(Wording::by_axes(|axes| {
                let (first, second) = axes.order(x, y);
                format!("positions count from the map's tile ({first},{second})")
            }));
        }
        Ok(())
    }

    /// Our position for one of the map's own, if it is on the map.
    pub(super) fn position(&self, at: [i64; 2]) -> Option<Point> {
        let is_inside = self.extent[0].contains(&at[0]) && self.extent[1].contains(&at[1]);
        is_inside.then(|| Point::new((at[0] - self.origin[0]) as u32, (at[1] - self.origin[1]) as u32))
    }

    /// What a tile's set says of it, if anything.
    pub(super) fn tile(&self, id: u32) -> Option<(&Tileset, &Tile)> {
        let (set, id) = find_tile(&self.tilesets, id)?;
        Some((set, set.tiles.get(&id)?))
    }

    /// How many whole tiles a layer's offset moves it. In any view but from above, an offset shows height.
    fn shift_of(&self, layer: &Layer) -> [i64; 2] {
        if !self.projection.is_upright() {
            return [0; 2];
        }
        // Half a tile leaves it where it is.
        self.projection
            .in_tiles(layer.offset)
            .map(|tiles| ((tiles.abs() - 0.5).ceil().min(1e12) * tiles.signum()) as i64)
    }

    /// Calls `visit` with the map's own position of each tile that is not empty, and its id with the bits for flips.
    pub(super) fn for_each_tile(&self, layer: &Layer, mut visit: impl FnMut([i64; 2], u32)) -> Result<()> {
        let [across, down] = self.shift_of(layer);
        for chunk in &layer.chunks {
            if let Err(fault) = chunk.for_each(&mut |[x, y], id| visit([x + across, y + down], id)) {
                let error = damaged(format!("the layer {:?} {fault}", layer.name()));
                return Err(match layer.line {
                    Some(line) => error.at(Place::Line(line)),
                    None => error,
                });
            }
        }
        Ok(())
    }
}
