//! The lines under a written map that say what its symbols cannot: `costs: digits`, `one-way: arrows`,
//! `moves allowed: 8`, `floors in all: 3` and `covered: 3,1=5 4,1=#`.

use std::io::Write;

use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::formats::lines::{excerpt, place_of};
use crate::formats::reader::Reader;
use crate::map::grid::Grid;

const DIGITS: &str = "costs: digits";
const ARROWS: &str = "one-way: arrows";
const MOVES: &str = "moves allowed:";
const FLOORS: &str = "floors in all:";
const COVERED: &str = "covered:";
/// A key is looked for only so far from the end, as a map can have very many lines.
const LAST_LINES: usize = 64;

#[derive(Default, PartialEq)]
pub(in crate::formats) struct Key {
    pub(in crate::formats) has_digits: bool,
    pub(in crate::formats) has_arrows: bool,
    pub(in crate::formats) moves: Option<Moves>,
    pub(in crate::formats) floors: Option<u32>,
    /// Each tile under a drawn route or a mark that is not plain floor, with its cost or 0 for a wall. Even an empty
    /// list says that `o` is a route.
    pub(in crate::formats) covered: Option<Vec<(Point, u16)>>,
}

impl Key {
    pub(in crate::formats) fn read(text: &str) -> Result<Self> {
        let mut key = Self::default();
        for line in text.lines().rev().take(LAST_LINES) {
            let line = line.trim_matches([' ', '\t', ',', ';', '"']);
            key.has_digits |= line == DIGITS;
            key.has_arrows |= line == ARROWS;
            if let Some(name) = line.strip_prefix(MOVES) {
                key.moves = Some(name.trim().parse().map_err(|error: Error| error.at(place_of(text, name)))?);
            }
            if let Some(count) = line.strip_prefix(FLOORS) {
                let fault =
                    || Error::malformed(format!("{} is no number of floors", excerpt(count))).at(place_of(text, count));
                key.floors =
                    Some(count.trim().parse().map_err(|_| fault().with_fix("correct the line, or delete it"))?);
            }
            if let Some(list) = line.strip_prefix(COVERED) {
                let entries = list.split_whitespace().filter(|&entry| entry != "floor");
                key.covered = Some(entries.map(|entry| covered_tile(text, entry)).collect::<Result<_>>()?);
            }
        }
        Ok(key)
    }

    pub(super) fn uncover(&self, grid: &mut Grid, reader: &Reader) -> Result<()> {
        for &(at, cost) in self.covered.iter().flatten() {
            let refusal = || reader.bad_cost(format!("a covered tile cannot have a cost of {cost}"), cost.into());
            if cost == 0 {
                grid.set_open(at, false)?
            } else {
                grid.set_cost(at, reader.whole_cost(cost.into()).ok_or_else(refusal)?)?
            }
        }
        Ok(())
    }

    pub(super) fn write(&self, out: &mut dyn Write) -> Result<()> {
        for (line, _) in [(DIGITS, self.has_digits), (ARROWS, self.has_arrows)].into_iter().filter(|entry| entry.1) {
            writeln!(out, "{line}")?;
        }
        if let Some(moves) = self.moves {
            writeln!(out, "{MOVES} {moves}")?;
        }
        if let Some(floors) = self.floors {
            writeln!(out, "{FLOORS} {floors}")?;
        }
        if let Some(covered) = &self.covered {
            write!(out, "{COVERED}{}", if covered.is_empty() { " floor" } else { "" })?;
            for &(at, cost) in covered {
                write!(out, " {},{}={}", at.x, at.y, if cost == 0 { "#".into() } else { cost.to_string() })?;
            }
            writeln!(out)?;
        }
        Ok(())
    }
}

fn covered_tile(text: &str, entry: &str) -> Result<(Point, u16)> {
    let parse = || {
        let (x, rest) = entry.split_once(',')?;
        let (y, cost) = rest.split_once('=')?;
        Some((Point::new(x.parse().ok()?, y.parse().ok()?), if cost == "#" { 0 } else { cost.parse().ok()? }))
    };
    parse().ok_or_else(|| {
        Error::malformed(format!("{} is not a covered tile", excerpt(entry)))
            .at(place_of(text, entry))
            .with_fix("write each as X,Y=COST, or delete the line")
    })
}
