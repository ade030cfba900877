//! Text with a symbol or a number for each tile. The stages, a file each:
//!
//! 1. `block` finds the rows among the lines, where `prose` tells words from tiles.
//! 2. `spacing` says what separates the tiles, and `frame` takes off a spreadsheet's header, index and margins.
//! 3. `table` gives each tile a code, by the `names` that programs have for it.
//! 4. `legend` says what each code stands for, and `polarity` whether the border settles which is wall.
//! 5. `edges` settles the blanks round the rows.
//!
//! A `key` under the map can say more.

mod block;
mod edges;
mod frame;
pub(super) mod key;
mod legend;
pub(super) mod names;
mod polarity;
pub(super) mod prose;
mod spacing;
mod table;
pub(super) mod write;

use self::block::Block;
use self::key::Key;
use self::legend::{Legend, Role};
use self::table::{HIGH_COST, Table, indent_of};
use super::account::Account;
use super::ends::{Marks, gaps};
use super::guess::{FLOOR, Guess, WALL};
use super::lines::Line;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Place, Result};
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::base::setting::Setting;
use crate::map::grid::Grid;
use crate::map::level::Level;

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let key = Key::read(text)?;
    let reader = &Reader {
        digit_costs: reader.digit_costs || key.has_digits,
        arrows: reader.arrows || key.has_arrows,
        floors: reader.floors.or(key.floors),
        ..reader.clone()
    };
    let mut account = Account::default();
    let block = Block::find(text, reader, &mut account)?;
    read_block(text, block, &key, reader, account)
}

/// Reads rows that have been found already. They are slices of `text`, and there is at least one.
pub(super) fn read_rows<'a>(text: &'a str, rows: Vec<Line<'a>>, reader: &Reader) -> Result<Reading> {
    read_block(text, Block::exact(rows), &Key::default(), reader, Account::default())
}

fn read_block<'a>(
    text: &'a str,
    mut block: Block<'a>,
    key: &Key,
    reader: &Reader,
    mut account: Account,
) -> Result<Reading> {
    let reader =
        &Reader { digit_costs: reader.digit_costs || reader.has_scale() && reader.costs.is_empty(), ..reader.clone() };
    let indent = if block.is_exact { 0 } else { indent_of(&block.rows) };
    let (mut table, mut legend) = name_tiles(text, &mut block, indent, key, reader, &mut account)?;
    if table.is_indent_floor(&legend, reader) {
        (table, legend) = name_tiles(text, &mut block, 0, key, reader, &mut account)?;
    } else if table.are_separators_floor(&legend, reader) {
        let packed = Reader { is_packed: true, ..reader.clone() };
        (table, legend) = name_tiles(text, &mut block, indent, key, &packed, &mut account)?;
    }
    table.settle_width(block.is_exact, &legend, reader, &mut account)?;
    if let Some(line) = block.empty_line {
        table.settle_empty_line(line, &legend, reader, &mut account)?;
    }

    let (mut grid, mut marks) = build(&table, &legend, reader)?;
    if let Some([wall, floor]) = legend.told_by_border
        && !polarity::is_border_surely_wall(&grid, &marks, wall != b'0' || table.name(floor) == "255")?
    {
        let question = format!("either {} or {} could be the wall", table.quoted(wall), table.quoted(floor));
        let guess = Guess::new(table.name(wall), [WALL, FLOOR], question);
        if reader.guess(guess.settled_by("say which one it is", &[Setting::Wall])) {
            legend.swap(wall, floor);
            (grid, marks) = build(&table, &legend, reader)?;
        }
    }
    key.uncover(&mut grid, reader)?;
    grid.set_floors(reader.floors.unwrap_or(1))?;
    let gaps = gaps(&grid, &marks);
    let (walls, floor) = legend.describe(&table);
    let mut reading =
        Reading::new(Level::from(grid).with_moves(key.moves.unwrap_or(Moves::Four)), InputFormat::Text, walls, floor);
    reading.account = account;
    reading.has_symbols = true;
    reading.lines = Some([block.rows[0].0, block.rows[block.rows.len() - 1].0]);
    match block.other_numbers.filter(|_| marks.is_empty()) {
        Some(line) => {
            let doubt = Error::ambiguous("the maze has no marks, and these numbers may be its ends, in either order");
            reading.level.doubt_about_ends =
                Some(doubt.at(Place::Line(line)).with_fix_by_position("give the start and the goal"));
            Ok(reading)
        }
        None => Ok(reading.with_ends(marks, gaps)),
    }
}

fn name_tiles<'a>(
    text: &'a str,
    block: &mut Block<'a>,
    indent: usize,
    key: &Key,
    reader: &Reader,
    account: &mut Account,
) -> Result<(Table<'a>, Legend)> {
    let table = Table::split(text, &block.rows, indent, key, reader, account)?;
    let has_size_line = block.check_size(table.width, table.rows.len(), account)?;
    // A short row breaks the border that would tell wall from floor, and is then the real fault.
    let short_row = || table.uneven_row().filter(|_| table.counts[usize::from(b' ')] == 0);
    let legend =
        Legend::work_out(&table, key, reader, has_size_line, account).map_err(|error| short_row().unwrap_or(error))?;
    Ok((table, legend))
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
        let mut high_costs = row.high_costs.iter().copied();
        for (x, &code) in
            row.codes.iter().enumerate().take(table.width).filter(|&(_, &code)| !is_plain[usize::from(code)])
        {
            let at = Point::new(x as u32, y as u32);
            grid.set_one_way(at, ways[usize::from(code)])?;
            match legend.role(code) {
                // Only the first two are ever reported, and a place takes a scan of its line to find.
                Role::Start if marks.starts.len() < 2 => marks.starts.push((at, table.place(x, y))),
                Role::Goal => marks.goals.push(at),
                Role::Floor(cost) if code == HIGH_COST => grid.set_cost(at, high_costs.next().unwrap_or(cost))?,
                Role::Floor(cost) => grid.set_cost(at, cost)?,
                Role::Start | Role::Wall => {}
            }
        }
    }
    Ok((grid, marks))
}
