//! The CSV that pyamaze saves: a line `"(row, column)",E,W,N,S` for each cell, counted from 1, with 1 for a way through.

use std::collections::HashMap;

use super::csv;
use super::lines::{Line, numbered, plain, whole_number};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use super::wall_bits;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::store::limits::check_tiles;

const FIX: &str = "under the header `cell,E,W,N,S`, list every cell once, as in \"(1, 1)\",1,0,0,1";

struct Header {
    line: usize,
    separator: char,
    /// The places of the columns: the cell's, and then each side's, clockwise from north.
    columns: [usize; 5],
}

fn header(text: &str) -> Option<Header> {
    const MOST_ABOVE: usize = 8;
    let header_at = |(line, text): Line<'_>, separator: char| {
        let names: Vec<String> = csv::fields(text, separator).take(16).map(plain).collect();
        let columns = ["cell", "n", "e", "s", "w"].iter().map(|wanted| names.iter().position(|name| name == wanted));
        Some(Header { line, separator, columns: columns.collect::<Option<Vec<_>>>()?.try_into().ok()? })
    };
    let mut lines = numbered(text).take(MOST_ABOVE).filter(|(_, line)| line.len() < 1 << 10);
    lines.find_map(|line| [',', ';', '\t', '|'].into_iter().find_map(|separator| header_at(line, separator)))
}

pub(super) fn detect(text: &str) -> bool {
    header(text).is_some()
}

/// A cell's position, and its wall bits.
fn cell(line: &str, header: &Header) -> Option<(Point, u8)> {
    let fields: Vec<&str> = csv::fields(line, header.separator).map(|field| field.trim_matches([' ', '"'])).collect();
    let [at, sides @ ..] = header.columns.map(|column| fields.get(column).copied().unwrap_or(""));
    let (row, column) = at.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
    let from_one = |number: &str| number.trim().parse::<u32>().ok()?.checked_sub(1);
    let wall = |(side, way): (Direction, &str)| match whole_number(&way.replace(',', "."))? {
        0 => Some(wall_bits::bit(side)),
        way => (way == 1).then_some(0),
    };
    let walls = Direction::STRAIGHT.into_iter().zip(sides).map(wall).sum::<Option<u8>>()?;
    Some((Point::new(from_one(column)?, from_one(row)?), walls))
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let header = header(text).ok_or_else(|| Error::malformed("the header is missing").with_fix(FIX))?;
    let first = header.line;
    let mut cells = HashMap::new();
    let mut last = first;
    let is_position = |rest: &str| rest.starts_with(|symbol: char| symbol.is_ascii_digit());
    for (number, line) in numbered(text).skip(first).filter(|(_, line)| line.split('(').skip(1).any(is_position)) {
        last = number;
        let wrong = || Error::malformed("this is not a cell's line").at(Place::Line(number)).with_fix(FIX);
        let (at, walls) = cell(line, &header).ok_or_else(wrong)?;
        if cells.insert(at, walls).is_some() {
            return Err(Error::malformed("this cell has been listed before").at(Place::Line(last)).with_fix(FIX));
        }
    }
    let extent = |axis: fn(&Point) -> u32| cells.keys().map(axis).max().map_or(1, |last| u64::from(last) + 1);
    let (width, height) = check_tiles(extent(|at| at.x), extent(|at| at.y))?;
    // The cells come column by column, so a file that ends with a column has only its open east side to show it.
    let leads_on = |(at, walls): (&Point, &u8)| at.x + 1 == width && walls & wall_bits::bit(Direction::East) == 0;
    if cells.len() as u64 != u64::from(width) * u64::from(height) || cells.iter().any(leads_on) {
        let cause = format!("the file is cut short: it lists {} cells of a larger maze", cells.len());
        return Err(Error::malformed(cause).at(Place::Line(last)).with_fix(FIX));
    }
    let mut reading = wall_bits::read(width, height, InputFormat::Pyamaze, reader, |at| cells[&at])?;
    reading.level = reading.level.with_ends(Some(Point::new(width - 1, height - 1)), [Point::default()]);
    reading.ends = "pyamaze's rule: from the last cell to the first";
    reading.walls = "the sides that are 0".into();
    reading.floor = "the cells".into();
    reading.lines = Some([first, last]);
    Ok(reading)
}
