//! A maze as it was read, with nothing else of its file, and small enough for a link.
//!
//! Links hold this form, so every release must unpack it. It is the gzip of a [`Head`] as a line of JSON, a bit a tile
//! for the walls, and a byte a tile for the costs. A wall's bit says whether the tile differs from the one above it,
//! which in a photograph few do.

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use mazewright::{Level, Point};
use mazewright_wasm_shared::refusal::{Refusal, Result};
use mazewright_wasm_shared::values::{from_json, to_json};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A few bytes can unpack to very many.
const MOST_BYTES: u64 = 1 << 24;

#[derive(Serialize, Deserialize)]
struct Head {
    /// Maze JSON. It lacks `rows` if they follow as bits, and has only the `costs` that no byte holds.
    maze: Map<String, Value>,
    is_picture: bool,
    cells: Option<Level>,
}

pub(super) struct MazeCopy {
    pub(super) level: Level,
    /// Whether the level's tiles are the pixels of a picture.
    pub(super) is_picture: bool,
    /// The maze of cells that the picture showed.
    pub(super) cells: Option<Level>,
}

fn damaged<E>(_: E) -> Refusal {
    Refusal::of_value("the maze in this link is damaged; ask for the link again")
}

impl MazeCopy {
    /// `None` if it is too large to unpack.
    pub(super) fn pack(self) -> Result<Option<Vec<u8>>> {
        let mut maze: Map<String, Value> = from_json(&to_json(&self.level)?)?;
        let mut planes = Vec::new();
        let is_plain = |row: &Value| row.as_str().is_some_and(|row| !row.contains('~'));
        let has_plain_rows = maze["rows"].as_array().is_some_and(|rows| rows.iter().all(is_plain));
        let (width, tiles) = (self.level.width() as usize, self.level.width() as usize * self.level.height() as usize);
        if let Some(grid) = self.level.grid().filter(|_| has_plain_rows) {
            maze.remove("rows");
            planes.resize(tiles.div_ceil(8), 0);
            for tile in 0..tiles {
                let at = Point::new((tile % width) as u32, (tile / width) as u32);
                let differs = grid.is_open(at) != (at.y > 0 && grid.is_open((at.x, at.y - 1)));
                planes[tile / 8] |= u8::from(differs) << (tile % 8);
            }
        }
        if let Some(costs) = maze.remove("costs") {
            let first = planes.len();
            planes.resize(first + tiles, 1);
            let mut costs: Vec<[usize; 3]> = serde_json::from_value(costs).map_err(damaged)?;
            costs.retain(|&[x, y, cost]| cost.try_into().map(|byte| planes[first + y * width + x] = byte).is_err());
            if !costs.is_empty() {
                maze.insert("costs".into(), costs.into_iter().collect());
            }
        }
        let head = to_json(&Head { maze, is_picture: self.is_picture, cells: self.cells })?;
        let plain = [head.as_bytes(), b"\n", &planes].concat();
        if plain.len() as u64 >= MOST_BYTES {
            return Ok(None);
        }
        let mut packed = GzEncoder::new(Vec::new(), Compression::best());
        packed.write_all(&plain).and_then(|()| packed.finish()).map(Some).map_err(damaged)
    }

    pub(super) fn unpack(packed: &[u8]) -> Result<Self> {
        let mut plain = Vec::new();
        GzDecoder::new(packed).take(MOST_BYTES).read_to_end(&mut plain).map_err(damaged)?;
        let line = plain.iter().position(|&byte| byte == b'\n').ok_or(()).map_err(damaged)?;
        let Head { mut maze, is_picture, cells } = serde_json::from_slice(&plain[..line]).map_err(damaged)?;
        let side = |key: &str| usize::try_from(maze.get(key)?.as_u64()?).ok().filter(|&side| side > 0);
        let size =
            side("width").zip(side("height")).and_then(|(width, height)| Some((width, width.checked_mul(height)?)));
        let (width, tiles) = size.ok_or(()).map_err(damaged)?;
        let mut planes = &plain[line + 1..];
        if !maze.contains_key("rows") {
            let walls = planes.split_off(..tiles.div_ceil(8)).ok_or(()).map_err(damaged)?;
            maze.insert("rows".into(), rows(walls, width, tiles).into());
        }
        if ![0, tiles].contains(&planes.len()) {
            return Err(damaged(()));
        }
        let dear = planes.iter().enumerate().filter(|&(_, &cost)| cost != 1);
        let costs =
            maze.entry("costs").or_insert(Value::Array(Vec::new())).as_array_mut().ok_or(()).map_err(damaged)?;
        costs.extend(dear.map(|(tile, &cost)| Value::from([tile % width, tile / width, cost.into()])));
        Ok(Self { level: from_json(&to_json(&maze)?).map_err(damaged)?, is_picture, cells })
    }
}

fn rows(walls: &[u8], width: usize, tiles: usize) -> Vec<String> {
    let mut open = vec![false; width];
    let row = |first: usize| {
        for (tile, is_open) in (first..).zip(&mut open) {
            *is_open ^= walls[tile / 8] >> (tile % 8) & 1 == 1;
        }
        open.iter().map(|&is_open| if is_open { '.' } else { '#' }).collect()
    };
    (0..tiles).step_by(width).map(row).collect()
}
