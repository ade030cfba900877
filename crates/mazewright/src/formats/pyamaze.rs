//! The CSV that pyamaze saves: a line `"(row, column)",E,W,N,S` for each cell, counted from 1, with 1 for a way through.

use std::collections::BTreeMap;

use super::lines::{Line, numbered, plain, whole_number};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use super::wall_bits;
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::{Direction, Point};
use crate::store::limits::check_tiles;

const FIX: &str = "under the header `cell,E,W,N,S`, list every cell once, as in \"(1, 1)\",1,0,0,1";

/// The words and the numbers of a line, whatever parts them.
fn terms(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol: char| !symbol.is_alphanumeric() && !".-".contains(symbol)).filter(|term| !term.is_empty())
}

/// The side that each column after the cell's is for.
fn sides_of(header: &str) -> Option<[Direction; 4]> {
    let names: Vec<String> = terms(header).take(6).map(plain).collect();
    let (_, names) = names.split_first().filter(|(first, _)| *first == "cell")?;
    let side = |name: &String| Some(Direction::STRAIGHT[["n", "e", "s", "w"].iter().position(|known| known == name)?]);
    let sides: [Direction; 4] = names.iter().map(side).collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Direction::STRAIGHT.iter().all(|side| sides.contains(side)).then_some(sides)
}

fn header(text: &str) -> Option<(usize, [Direction; 4])> {
    const MOST_ABOVE: usize = 8;
    numbered(text).take(MOST_ABOVE).find_map(|(number, line)| Some((number, sides_of(line)?)))
}

pub(super) fn detect(text: &str) -> bool {
    header(text).is_some()
}

/// A cell's position, and its wall bits.
fn cell((number, line): Line<'_>, sides: [Direction; 4]) -> Result<(Point, u8)> {
    let numbers: Option<Vec<u32>> = terms(line).map(|term| whole_number(term)?.try_into().ok()).collect();
    match numbers.as_deref() {
        Some(&[row @ (1..), column @ (1..), ref ways @ ..]) if ways.len() == 4 && ways.iter().all(|&way| way < 2) => {
            let walls = sides.into_iter().zip(ways).filter(|&(_, &way)| way == 0);
            Ok((Point::new(column - 1, row - 1), walls.map(|(side, _)| wall_bits::bit(side)).sum()))
        }
        _ => Err(Error::malformed("this is not a cell's line").at(Place::Line(number)).with_fix(FIX)),
    }
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let (first, sides) = header(text).ok_or_else(|| Error::malformed("the header is missing").with_fix(FIX))?;
    let mut cells = BTreeMap::new();
    let mut last = first;
    for line in numbered(text).skip(first).filter(|(_, line)| line.trim_start_matches([' ', '"']).starts_with('(')) {
        let (at, walls) = cell(line, sides)?;
        last = line.0;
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
