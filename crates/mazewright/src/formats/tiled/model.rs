//! The parts of a Tiled map that matter here.

use std::rc::Rc;

use super::chunk::Chunk;
use super::element::{Element, damaged};
use super::files::Files;
use super::object::{Object, find_tile};
use super::project::Project;
use super::tileset::{Tile, Tileset};
use crate::base::error::{Error, Place, Result};
use crate::base::wording::Wording;
use crate::formats::account::Account;
use crate::formats::editor::costs::has_cost;
use crate::formats::editor::frame::Frame;
use crate::formats::editor::projection::Projection;
use crate::formats::editor::traits::Traits;
use crate::formats::editor::words::Sense;
use crate::formats::guess::Guess;
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

pub(super) struct TiledMap {
    pub(super) frame: Frame,
    /// By their first ids, in order.
    pub(super) tilesets: Vec<(u32, Rc<Tileset>)>,
    /// Groups are opened up, and pictures left out.
    pub(super) layers: Vec<Layer>,
    /// Whether the defaults of its classes are known.
    pub(super) has_project: bool,
}

/// What a layer or a group says of itself.
pub(super) struct Label {
    pub(super) name: String,
    pub(super) traits: Traits,
    pub(super) sense: Sense,
}

impl Label {
    fn of(element: &Element, project: &mut Project<'_>) -> Result<Self> {
        let name: String = element.get("name").into();
        let traits = project.traits(Traits { tags: vec![name.clone()], ..Traits::default() }, element)?;
        Ok(Self { name, sense: traits.sense(), traits })
    }
}

#[derive(Default)]
pub(super) struct Layer {
    /// That of each group that it is in, outermost first, and then its own.
    pub(super) labels: Vec<Rc<Label>>,
    /// How far it is drawn from the layer of tiles that is moved least, in pixels.
    offset: [f64; 2],
    /// How far that moves its tiles, in tiles.
    shift: [f64; 2],
    pub(super) has_tiles: bool,
    chunks: Vec<Chunk>,
    pub(super) objects: Vec<Object>,
    line: Option<usize>,
}

impl Layer {
    pub(super) fn name(&self) -> &str {
        self.labels.last().map_or("", |label| &label.name)
    }

    /// The names of its groups, and its own.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.labels.iter().map(|label| label.name.as_str())
    }

    pub(super) fn is_in(&self, name: &str) -> bool {
        self.names().any(|own| own == name)
    }

    /// In any view but from above, an offset more likely shows height than moves the tiles.
    fn settle_shift(&mut self, projection: &Projection, reader: &Reader) {
        let [from, to] = [[0.0; 2], self.offset].map(|pixel| projection.in_tiles(pixel));
        let shift = [0, 1].map(|axis| to[axis] - from[axis]);
        let question = || format!("the offset of the layer {:?} may show its height, or move its tiles", self.name());
        let is_far = shift.iter().any(|tiles| tiles.abs() > 0.5);
        if is_far && (projection.is_upright() || reader.guess(Guess::new("offsets", ["height", "place"], question()))) {
            // Half a tile leaves it where it is.
            self.shift = shift.map(|tiles| tiles - 1e-3 * tiles.signum());
        }
    }
}

/// Each layer that is no group, with its element, in the order of the file.
fn layers_of(root: Element, project: &mut Project<'_>) -> Result<Vec<(Layer, Element)>> {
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
            labels.push(Rc::new(Label::of(&child, project)?));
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

        let found = layers_of(root, &mut files.project)?;
        let offsets = found.iter().filter(|(layer, _)| layer.has_tiles).map(|(layer, _)| layer.offset);
        let ground = offsets.min_by(|[a, b], [c, d]| a.hypot(*b).total_cmp(&c.hypot(*d))).unwrap_or([0.0; 2]);
        let mut layers = Vec::new();
        for (mut layer, mut element) in found {
            layer.offset = [0, 1].map(|axis| layer.offset[axis] - ground[axis]);
            if layer.has_tiles {
                layer.chunks = Chunk::all_of(&mut element, is_infinite)?;
                layer.settle_shift(&projection, reader);
            }
            for object in element.children.into_iter().filter(|child| child.tag == "object") {
                layer.objects.push(Object::of(object, layer.offset, &projection, &tilesets, &mut files)?);
            }
            layers.push(layer);
        }
        let Project { account: opened, is_found: has_project, .. } = files.project;
        account.append(opened);
        let frame = Frame::new(projection, declared.map(|side| side.min(u32::MAX.into()) as u32));
        let mut map = Self { frame, tilesets, layers, has_project };
        map.settle_size(is_infinite, account)?;
        Ok(map)
    }

    /// Reads every layer through, so that a map that is cut short is refused before any large allocation.
    fn settle_size(&mut self, is_infinite: bool, account: &mut Account) -> Result<()> {
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks);
        let [width, height] = self.frame.extent.clone().map(|range| range.end);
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
            let parity = i64::from(self.frame.projection.stagger.is_some());
            self.frame.origin = [0, 1].map(|axis| corner(axis) & !parity);
            self.frame.extent = [0, 1].map(|axis| least[axis]..most[axis] + 1);
        }
        let size = [0, 1].map(|axis| self.frame.extent[axis].end.abs_diff(self.frame.origin[axis]));
        self.frame.size = check_tiles(size[0], size[1])?.into();
        if let [x, y] = self.frame.origin
            && self.frame.origin != [0, 0]
        {
            account.warn(Wording::by_axes(|axes| {
                let (first, second) = axes.order(x, y);
                format!("positions count from the map's tile ({first},{second})")
            }));
        }
        Ok(())
    }

    /// The tiles that have anything to say.
    pub(super) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.tilesets.iter().flat_map(|(_, set)| set.tiles.values())
    }

    pub(super) fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// Those of the tiles and the objects.
    pub(super) fn all_traits(&self) -> impl Iterator<Item = &Traits> {
        self.tiles().map(|tile| &tile.traits).chain(self.objects().map(|object| &object.traits))
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.tiles().any(|tile| !tile.shapes.is_empty()) || self.objects().any(|object| !object.shapes.is_empty())
    }

    /// Whether a tile or a layer has a cost, which tells how the map is walked as walls do.
    pub(super) fn has_terrain(&self) -> bool {
        let of_layers = self.layers.iter().flat_map(|layer| &layer.labels).map(|label| &label.traits);
        self.tiles().map(|tile| &tile.traits).chain(of_layers).any(has_cost)
    }

    /// What a tile's set says of it, if anything.
    pub(super) fn tile(&self, id: u32) -> Option<(&Tileset, &Tile)> {
        let (set, id) = find_tile(&self.tilesets, id)?;
        Some((&**set, set.tiles.get(&id)?))
    }

    /// Calls `visit` with the map's own position of each tile that is not empty, and its id with the bits for flips.
    pub(super) fn for_each_tile(&self, layer: &Layer, mut visit: impl FnMut([i64; 2], u32)) -> Result<()> {
        let projection = &self.frame.projection;
        let moved = |at: [i64; 2]| match layer.shift {
            [0.0, 0.0] => at,
            shift => projection.tile_at([0, 1].map(|axis| projection.middle(at)[axis] + shift[axis])),
        };
        for chunk in &layer.chunks {
            if let Err(fault) = chunk.for_each(&mut |at, id| visit(moved(at), id)) {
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
