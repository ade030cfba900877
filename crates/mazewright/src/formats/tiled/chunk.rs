//! The tiles of a layer, in any of Tiled's encodings.

use std::io::{BufReader, Read};

use base64::Engine;

use super::element::{Element, damaged};
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::formats::lines::excerpt;
use crate::store::limits::check_tiles;

/// The top four bits of an id say how the tile is flipped.
pub(super) const ID_BITS: u32 = u32::MAX >> 4;

/// A rectangle of tiles: all of a layer, or a part of one in an infinite map.
pub(super) struct Chunk {
    pub(super) corner: [i32; 2],
    pub(super) size: [u32; 2],
    ids: Vec<u32>,
    /// Base64 text and the name of its compression, in place of `ids`. It is unpacked as it is read, and never held.
    packed: Option<(String, String)>,
}

impl Chunk {
    /// The chunks of a `layer` element.
    pub(super) fn all_of(layer: &mut Element, is_infinite: bool) -> Result<Vec<Self>> {
        let size = layer.pair("width", "height")?;
        let place = layer.children.iter().position(|child| child.tag == "data");
        let mut data = place.map(|place| layer.children.remove(place)).unwrap_or_default();
        let compression = (data.get("encoding") == "base64").then(|| data.get("compression").to_owned());
        if !is_infinite {
            return Ok(vec![Self::new([0, 0], size, data, compression)?]);
        }
        let parts = data.children.drain(..).filter(|child| child.tag == "chunk");
        let chunk =
            |part: Element| Self::new(part.pair("x", "y")?, part.pair("width", "height")?, part, compression.clone());
        parts.map(chunk).collect()
    }

    fn new(corner: [i32; 2], size: [u64; 2], mut data: Element, compression: Option<String>) -> Result<Self> {
        let (width, height) = check_tiles(size[0], size[1])?;
        let mut chunk = Self { corner, size: [width, height], ids: std::mem::take(&mut data.ids), packed: None };
        if let Some(compression) = compression.filter(|_| !data.text.trim().is_empty()) {
            chunk.packed = Some((data.text, compression));
            return Ok(chunk);
        }
        for field in data.text.split(',').map(str::trim).filter(|field| !field.is_empty()) {
            let not_an_id = |_| data.locate(damaged(format!("{} is not a tile id", excerpt(field))));
            chunk.ids.push(field.parse().map_err(not_an_id)?);
        }
        Ok(chunk)
    }

    /// Calls `visit` with the map's own position of each tile that is not empty, and its id with the bits for flips.
    pub(super) fn for_each(&self, visit: &mut impl FnMut([i64; 2], u32)) -> Result<(), Fault> {
        let mut places = Point::all(self.size[0], self.size[1]);
        let mut take = |id: u32| {
            let part = places.next().ok_or("has more tiles than its size declares")?;
            if id & ID_BITS != 0 {
                visit(
                    [i64::from(self.corner[0]) + i64::from(part.x), i64::from(self.corner[1]) + i64::from(part.y)],
                    id,
                );
            }
            Ok(())
        };
        match &self.packed {
            Some((text, compression)) => unpack(text, compression, &mut take)?,
            None => self.ids.iter().try_for_each(|&id| take(id))?,
        }
        if places.next().is_some() { Err("has fewer tiles than its size declares") } else { Ok(()) }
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
