//! Writing one character a tile.

use std::io::Write;

use crate::base::error::Result;
use crate::draw::tile_rows::{TileRows, code};
use crate::formats::reader::ARROWS;

pub(crate) fn write(rows: TileRows<'_>, out: &mut dyn Write) -> Result<()> {
    write_rows(rows, out, |code| match code {
        code::WALL => b'#',
        code::START => b'S',
        code::GOAL => b'G',
        code::ROUTE => b'o',
        code::TERRAIN..code::HEAT => b'0' + code - code::TERRAIN,
        code::ARROW.. => ARROWS.as_bytes()[usize::from(code - code::ARROW) / 2 % 4],
        _ => b' ',
    })
}

pub(crate) fn write_rows(rows: TileRows<'_>, out: &mut dyn Write, symbol: impl Fn(u8) -> u8) -> Result<()> {
    let symbols: [u8; 256] = std::array::from_fn(|code| symbol(code as u8));
    let mut line = Vec::new();
    rows.for_each(|codes| {
        line.clear();
        line.extend(codes.iter().map(|&code| symbols[usize::from(code)]));
        line.push(b'\n');
        Ok(out.write_all(&line)?)
    })
}
