//! The micromouse formats that list each cell's walls, binary `.maz` and `.num`, and the contest's usual ends.

use std::collections::HashMap;

use super::lines::numbered;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use super::wall_bits;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;

/// The side of a `.maz` file of so many bytes: the classic size, or the half-size contest's.
fn maz_side(bytes: &[u8]) -> Option<u32> {
    [16, 32].into_iter().find(|side| side * side == bytes.len() as u32 && bytes.len() <= 1024)
}

/// Text never has so many control bytes. Some programs keep flags in the high bits, so a whole west wall counts too.
pub(super) fn detect_maz(bytes: &[u8]) -> bool {
    let is_text = || bytes.iter().all(|&byte| byte >= b' ' || byte.is_ascii_whitespace());
    maz_side(bytes).is_some_and(|side| !is_text() && bytes[..side as usize].iter().all(|byte| byte & 8 != 0))
}

pub(super) fn read_maz(bytes: &[u8], reader: &Reader) -> Result<Reading> {
    let Some(side) = maz_side(bytes) else {
        return Err(Error::malformed(format!("a binary .maz has 256 or 1024 bytes, and this has {}", bytes.len()))
            .with_fix("get the whole file"));
    };
    from_wall_bits(side, side, InputFormat::Maz, reader, |x, up| bytes[(x * side + up) as usize])
}

/// The position and the wall bits (north 1, east 2, south 4, west 8) of a `.num` line.
fn num_line(line: &str) -> Option<((u32, u32), u8)> {
    let mut numbers = line.split_whitespace().map(|field| field.parse::<u32>().ok());
    let at = (numbers.next()??, numbers.next()??);
    let walls =
        (0..4).map(|side| Some((numbers.next()?.filter(|&wall| wall <= 1)? as u8) << side)).sum::<Option<u8>>()?;
    numbers.next().is_none().then_some((at, walls))
}

/// A matrix six wide could pass for `.num` line by line, but it would repeat its first two columns.
pub(super) fn detect_num(text: &str) -> bool {
    let lines = text.lines().filter(|line| !line.trim().is_empty()).take(12);
    let Some(mut cells) = lines.map(|line| num_line(line).map(|(at, _)| at)).collect::<Option<Vec<_>>>() else {
        return false;
    };
    cells.sort_unstable();
    cells.len() >= 6 && cells.windows(2).all(|pair| pair[0] != pair[1])
}

pub(super) fn read_num(text: &str, reader: &Reader) -> Result<Reading> {
    let mut cells = HashMap::new();
    let mut last_line = 1;
    for (number, line) in numbered(text).filter(|(_, line)| !line.trim().is_empty()) {
        let wrong = |cause: &str| {
            Error::malformed(cause)
                .at(Place::Line(number))
                .with_fix("each cell has one line `X Y N E S W`, with 1 for a wall and 0 for none")
        };
        let (at, walls) = num_line(line).ok_or_else(|| wrong("this is not a cell's line"))?;
        if cells.insert(at, walls).is_some() {
            return Err(wrong("this cell has been listed before"));
        }
        last_line = number;
    }
    let size = |axis: fn(&(u32, u32)) -> u32| cells.keys().map(axis).max().unwrap_or(0).saturating_add(1);
    let width = size(|at| at.0);
    let height = size(|at| at.1);
    let cut_short = |cause: String| Error::malformed(cause).at(Place::Line(last_line)).with_fix("get the whole file");
    if u64::from(width) * u64::from(height) != cells.len() as u64 {
        return Err(cut_short(format!(
            "the file is cut short: it lists {} cells of a {width}x{height} maze",
            cells.len()
        )));
    }
    if (0..height).filter(|&up| cells[&(width - 1, up)] & 2 == 0).count() > 1 {
        return Err(cut_short(format!("the file is cut short: after {width} columns the maze has no east wall")));
    }
    from_wall_bits(width, height, InputFormat::Num, reader, |x, up| cells[&(x, up)])
}

/// `bits` takes a column, and a row counted from the bottom.
fn from_wall_bits(
    width: u32,
    height: u32,
    format: InputFormat,
    reader: &Reader,
    bits: impl Fn(u32, u32) -> u8,
) -> Result<Reading> {
    Ok(with_contest_ends(wall_bits::read(width, height, format, reader, |at| bits(at.x, height - 1 - at.y))?))
}

/// Whatever is not marked follows the contest rules: start at the bottom left, and finish in the middle.
pub(super) fn with_contest_ends(mut reading: Reading) -> Reading {
    let level = &mut reading.level;
    let width = level.width();
    let height = level.height();
    if level.start.is_none() && level.doubt_about_ends.is_none() {
        level.start = Some(Point::new(0, height - 1));
        reading.ends = "the bottom-left cell, and the goal marks";
    }
    if level.goals.is_empty() {
        let middle = Point::all(2 - width % 2, 2 - height % 2);
        level.goals.extend(middle.map(|part| Point::new((width - 1) / 2 + part.x, (height - 1) / 2 + part.y)));
        reading.ends = "the micromouse rules: from the bottom left or the mark, to the centre";
    }
    reading
}
