//! The parts of a Tiled map that matter here, the same from XML as from JSON.

use std::io::{BufReader, Read};

use base64::Engine;

use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::store::limits::check_tiles;

/// A map, or a tileset file, which has only `properties`.
#[derive(Default)]
pub(super) struct TiledMap {
    pub(super) size: [u64; 2],
    /// The map's own position of our top-left tile. Only an infinite map has one other than zero.
    pub(super) origin: [i64; 2],
    pub(super) tile_size: [f64; 2],
    pub(super) orientation: String,
    pub(super) is_infinite: bool,
    pub(super) layers: Vec<Layer>,
    pub(super) objects: Vec<Object>,
    /// A tile's global id, and the name and value of one of its true-or-false properties.
    pub(super) properties: Vec<(u32, String, bool)>,
    /// The first global id and the path of each tileset that is in a file of its own.
    pub(super) tileset_files: Vec<(u32, String)>,
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) name: String,
    /// The names of its own properties that are true.
    pub(super) flags: Vec<String>,
    pub(super) chunks: Vec<Chunk>,
    pub(super) place: Option<Place>,
}

#[derive(Default)]
pub(super) struct Chunk {
    pub(super) corner: [i64; 2],
    pub(super) size: [u64; 2],
    pub(super) ids: Vec<u32>,
    /// Base64 text and the name of its compression, in place of `ids`. It is unpacked as it is read, and never held.
    pub(super) packed: Option<(String, String)>,
}

pub(super) struct Object {
    pub(super) name: String,
    pub(super) centre: [f64; 2],
}

impl Object {
    /// An object that shows a tile hangs from its bottom edge, and any other from its top.
    pub(super) fn new(name: String, [x, y, width, height]: [f64; 4], shows_tile: bool) -> Self {
        Self { name, centre: [x + width / 2.0, if shows_tile { y - height / 2.0 } else { y + height / 2.0 }] }
    }
}

/// The top four bits of an id say how the tile is flipped.
const ID_BITS: u32 = u32::MAX >> 4;

/// A name in lower case, with only its letters and digits.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

pub(super) fn truth(value: &str) -> Option<bool> {
    match plain(value).as_str() {
        "true" | "1" | "yes" => Some(true),
        "false" | "0" | "no" => Some(false),
        _ => None,
    }
}

pub(super) fn damaged(cause: impl Into<String>) -> Error {
    Error::malformed(cause).with_fix("save the map again from Tiled")
}

impl TiledMap {
    pub(super) fn add_tileset(&mut self, first_id: u32, tileset: TiledMap) {
        self.properties
            .extend(tileset.properties.into_iter().map(|(id, name, value)| (id.saturating_add(first_id), name, value)));
    }

    /// Checks the size before anything is unpacked. An infinite map gets the size of what is drawn. Returns warnings.
    pub(super) fn settle_size(&mut self) -> Result<Vec<String>> {
        if !["orthogonal", "isometric"].contains(&self.orientation.as_str()) {
            return Err(Error::malformed(format!(
                "this is not a Tiled map of square tiles: its orientation is {:?}",
                self.orientation
            ))
            .with_fix("use an orthogonal or isometric map"));
        }
        let chunks = || self.layers.iter().flat_map(|layer| &layer.chunks);
        for chunk in chunks() {
            check_tiles(chunk.size[0], chunk.size[1])?;
        }
        let end = |chunk: &Chunk, axis: usize| chunk.corner[axis].saturating_add_unsigned(chunk.size[axis]);
        if self.is_infinite {
            self.origin = [0, 1].map(|axis| chunks().map(|chunk| chunk.corner[axis]).fold(0, i64::min));
            self.size =
                [0, 1].map(|axis| chunks().map(|chunk| end(chunk, axis)).fold(0, i64::max).abs_diff(self.origin[axis]));
        }
        check_tiles(self.size[0], self.size[1])?;
        if !self.is_infinite && chunks().any(|chunk| chunk.size != self.size || chunk.corner != [0, 0]) {
            return Err(damaged(format!("a layer is not the map's size, {}x{}", self.size[0], self.size[1])));
        }
        let [x, y] = self.origin;
        if self.origin == [0, 0] {
            return Ok(Vec::new());
        }
        Ok(vec![format!("positions count from the map's tile ({x},{y})")])
    }

    /// Calls `visit` with the position and the id of each tile that is not empty.
    pub(super) fn for_each_tile(&self, layer: &Layer, mut visit: impl FnMut(Point, u32)) -> Result<()> {
        for chunk in &layer.chunks {
            let corner = [0, 1].map(|axis| chunk.corner[axis].abs_diff(self.origin[axis]) as u32);
            let mut places = Point::all(chunk.size[0] as u32, chunk.size[1] as u32);
            let mut take = |id: u32| {
                let part = places.next().ok_or("has more tiles than its size declares")?;
                if id & ID_BITS != 0 {
                    visit(Point::new(corner[0] + part.x, corner[1] + part.y), id & ID_BITS);
                }
                Ok(())
            };
            let outcome = match &chunk.packed {
                Some((text, compression)) => unpack(text, compression, &mut take),
                None => chunk.ids.iter().try_for_each(|&id| take(id)),
            };
            if let Some(fault) =
                outcome.err().or_else(|| places.next().map(|_| "has fewer tiles than its size declares"))
            {
                let error = damaged(format!("the layer {:?} {fault}", layer.name));
                return Err(match layer.place {
                    Some(place) => error.at(place),
                    None => error,
                });
            }
        }
        Ok(())
    }
}

type Fault = &'static str;

fn unpack(text: &str, compression: &str, take: &mut impl FnMut(u32) -> Result<(), Fault>) -> Result<(), Fault> {
    const DAMAGED: Fault = "has damaged data";
    let text: String = text.split_whitespace().collect();
    let bytes = base64::engine::general_purpose::STANDARD.decode(text).map_err(|_| DAMAGED)?;
    let source: Box<dyn Read> = match compression {
        "" => Box::new(&bytes[..]),
        "zlib" => Box::new(flate2::read::ZlibDecoder::new(&bytes[..])),
        "gzip" => Box::new(flate2::read::GzDecoder::new(&bytes[..])),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(&bytes[..]).map_err(|_| DAMAGED)?),
        _ => return Err("uses an unknown compression"),
    };
    let mut source = BufReader::new(source);
    let mut block = Vec::new();
    loop {
        block.clear();
        if source.by_ref().take(1 << 16).read_to_end(&mut block).map_err(|_| DAMAGED)? == 0 {
            return Ok(());
        }
        let (ids, []) = block.as_chunks() else { return Err(DAMAGED) };
        for &id in ids {
            take(u32::from_le_bytes(id))?;
        }
    }
}
