//! The compact form of the steps in one direction, for a map on which most of them have their own cost.

use super::{damaged, push_byte};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::wording::Wording;
use crate::map::grid::Grid;

/// Four hexadecimal digits a tile.
pub(super) type StepRows = (Direction, Vec<String>);

/// A step that costs what the tile that it enters does.
const NOT_GIVEN: &str = "----";
/// A step in a list takes about as much room as this many in rows.
const TILES_FOR_A_LISTED_STEP: u64 = 4;

/// The steps that are shorter as a list, and the rows of the others.
pub(super) fn split_steps(grid: &Grid) -> (Vec<(Point, Direction, u16)>, Vec<StepRows>) {
    let mut counts = [0; 8];
    grid.steps().for_each(|(_, way, _)| counts[way as usize] += TILES_FOR_A_LISTED_STEP);
    let is_dense = |way: Direction| counts[way as usize] > u64::from(grid.width()) * u64::from(grid.height()).max(16);
    let row = |way: Direction, y: u32| {
        let mut row = String::new();
        for x in 0..grid.width() {
            match grid.step((x, y), way) {
                Some(cost) => cost.to_be_bytes().into_iter().for_each(|byte| push_byte(&mut row, byte)),
                None => row.push_str(NOT_GIVEN),
            }
        }
        row
    };
    let dense = Direction::ALL.into_iter().filter(|&way| is_dense(way));
    let rows = dense.map(|way| (way, (0..grid.height()).map(|y| row(way, y)).collect()));
    (grid.steps().filter(|&(_, way, _)| !is_dense(way)).collect(), rows.collect())
}

pub(super) fn apply_step_rows(grid: &mut Grid, (way, rows): &StepRows) -> Result<()> {
    let fits = |row: &String| row.is_ascii() && row.len() == NOT_GIVEN.len() * grid.width() as usize;
    if rows.len() != grid.height() as usize || !rows.iter().all(fits) {
        return Err(damaged(format!("the {way} \"step_rows\" do not have four digits for each tile of \"rows\"")));
    }
    for at in Point::all(grid.width(), grid.height()) {
        let digits = &rows[at.y as usize][NOT_GIVEN.len() * at.x as usize..][..NOT_GIVEN.len()];
        if digits != NOT_GIVEN {
            let fault = |_| damaged(Wording::about("the tile", at, "has a step that is not four hexadecimal digits"));
            grid.set_step(at, *way, u16::from_str_radix(digits, 16).map_err(fault)?)?;
        }
    }
    Ok(())
}
