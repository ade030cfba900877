//! Text with one symbol a tile, in three stages: find the lines, split them into tiles, and say what each symbol is.

mod block;
mod legend;
mod table;
mod width;
pub(super) mod write;

use self::block::Block;
use self::legend::{Legend, Role};
use self::table::Table;
use super::ends::{Marks, gaps};
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::level::Level;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut block = Block::find(text, reader)?;
    let mut table = Table::split(&block.rows, reader)?;
    let has_size_line = block.check_size(table.width, table.rows.len())?;
    // A short row breaks the border that would tell wall from floor, and is then the real fault.
    let short_row = || table.uneven_row().filter(|_| table.counts[usize::from(b' ')] == 0);
    let legend = Legend::work_out(&table, reader, has_size_line).map_err(|error| short_row().unwrap_or(error))?;
    let mut warnings = std::mem::take(&mut block.warnings);
    table.settle_width(&legend, reader, &mut warnings)?;
    if let Some(line) = block.empty_line {
        settle_empty_line(line, &mut table, &legend, reader, &mut warnings)?;
    }

    let (grid, marks) = build(&table, &legend, reader)?;
    let gaps = gaps(&grid, &marks);
    let guesses_ends = marks.is_empty();
    let (walls, floor) = legend.describe(&table);
    let mut reading = Reading::new(Level::from(grid), InputFormat::Text, walls, floor);
    reading.warnings = warnings;
    match block.other_numbers.filter(|_| guesses_ends) {
        Some(line) => {
            let doubt = Error::ambiguous("the maze has no marks, and these numbers may be its ends, in either order");
            reading.level.doubt_about_ends =
                Some(doubt.at(Place::Line(line)).with_fix_by_position("give the start and the goal"));
            Ok(reading)
        }
        None => Ok(reading.with_ends(marks, gaps)),
    }
}

/// An empty line among the rows is a stray, or a corridor whose spaces were trimmed.
fn settle_empty_line(
    line: usize,
    table: &mut Table<'_>,
    legend: &Legend,
    reader: &Reader,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let has_floor = table.codes().any(|code| legend.role(code) != Role::Wall);
    let is_wall = |x: usize, y: usize| legend.role(table.code(x, y)) == Role::Wall;
    let open_sides = (0..table.rows.len()).filter(|&y| !is_wall(0, y) || !is_wall(table.width - 1, y)).count();
    if !has_floor || reader.floor.as_ref().is_some_and(|floor| floor.contains(' ')) {
        table.restore_empty_lines()?;
        warnings.push(format!("line {line} is empty, and counts as a corridor"));
    } else if !legend.has_blank_floor(table) || open_sides <= 2 {
        warnings.push(format!("line {line} is empty, and was skipped"));
    } else {
        return Err(Error::ambiguous("this empty line may be a corridor or a stray")
            .at(Place::Line(line))
            .with_fix("delete it, or name the space as floor to make it a corridor")
            .with_settings(settings!(Floor)));
    }
    Ok(())
}

fn build(table: &Table<'_>, legend: &Legend, reader: &Reader) -> Result<(Grid, Marks)> {
    let is_open: [bool; 256] = std::array::from_fn(|code| legend.role(code as u8) != Role::Wall);
    let mut ways = [None; 256];
    for code in table.codes().filter(|&code| is_open[usize::from(code)]) {
        ways[usize::from(code)] = reader.way_of(table.symbol(code));
    }
    let is_plain: [bool; 256] = std::array::from_fn(|code| {
        matches!(legend.role(code as u8), Role::Wall | Role::Floor(1)) && ways[code].is_none()
    });
    let mut grid = Grid::from_bits(table.width as u32, table.rows.len() as u32, |layout, open| {
        for (y, row) in (0..).zip(&table.rows) {
            let codes = &row.codes[..row.codes.len().min(table.width)];
            for (index, chunk) in codes.chunks(64).enumerate() {
                let word = chunk.iter().rev().fold(0, |word, &code| word << 1 | u64::from(is_open[usize::from(code)]));
                open.or_word(layout.row(y) + 64 * index, word);
            }
            if is_open[usize::from(b' ')] {
                open.set_run(layout.row(y) + codes.len(), table.width - codes.len());
            }
        }
    })?;
    let mut marks = Marks::default();
    for (y, row) in table.rows.iter().enumerate() {
        for (x, &code) in
            row.codes.iter().enumerate().take(table.width).filter(|&(_, &code)| !is_plain[usize::from(code)])
        {
            let at = Point::new(x as u32, y as u32);
            grid.set_one_way(at, ways[usize::from(code)])?;
            match legend.role(code) {
                // Only the first two are ever reported, and a place takes a scan of its line to find.
                Role::Start if marks.starts.len() < 2 => marks.starts.push((at, table.place(x, y))),
                Role::Goal => marks.goals.push(at),
                Role::Floor(cost) => grid.set_cost(at, cost)?,
                Role::Start | Role::Wall => {}
            }
        }
    }
    Ok((grid, marks))
}
