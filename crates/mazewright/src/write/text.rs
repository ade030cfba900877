//! The formats with one character a tile.

use std::io::Write;

use super::scene::Scene;
use super::tile_rows::{TileRows, code};
use crate::error::Result;

pub(super) fn write_tiles(rows: TileRows<'_>, out: &mut dyn Write) -> Result<()> {
    write_rows(rows, out, |code| match code {
        code::WALL => b'#',
        code::START => b'S',
        code::GOAL => b'G',
        code::ROUTE => b'o',
        code::TERRAIN..code::HEAT => b'0' + code - code::TERRAIN,
        _ => b' ',
    })
}

pub(super) fn write_moving_ai(scene: &Scene<'_>, out: &mut dyn Write) -> Result<()> {
    let bare = scene.level.as_ref().clone().with_ends(None, []);
    write!(out, "type octile\nheight {}\nwidth {}\nmap\n", bare.height(), bare.width())?;
    write_rows(TileRows::of(&Scene::new(&bare, &[], false)?)?, out, |code| match code {
        code::WALL => b'@',
        code::WATER => b'W',
        _ => b'.',
    })
}

fn write_rows(rows: TileRows<'_>, out: &mut dyn Write, symbol: impl Fn(u8) -> u8) -> Result<()> {
    let (symbols, mut line): ([u8; 256], _) = (std::array::from_fn(|code| symbol(code as u8)), Vec::new());
    rows.for_each(|codes| {
        line.clear();
        line.extend(codes.iter().map(|&code| symbols[usize::from(code)]));
        line.push(b'\n');
        Ok(out.write_all(&line)?)
    })
}
