//! Mazes that have a record for each place: a cell with named walls, or a tile that says whether it is a wall.

use std::collections::HashMap;

use super::syntax::{Kind, Value};
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::formats::account::some_names;
use crate::formats::border::ring;
use crate::formats::ends::{End, Marks, gaps};
use crate::formats::guess::Guess;
use crate::formats::lines::{place_of, plain, whole_number};
use crate::formats::reader::Reader;
use crate::formats::reading::{InputFormat, Reading};
use crate::formats::tiles::names::{INFINITY, tile_name};
use crate::formats::{beside, wall_bits};
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::store::limits::check_tiles;

/// Clockwise from north.
const SIDES: [[&str; 4]; 4] = [
    ["north", "top", "up", "n"],
    ["east", "right", "e", "r"],
    ["south", "bottom", "down", "s"],
    ["west", "left", "w", "l"],
];

/// What a record says.
#[derive(Default)]
struct Cell<'a> {
    text: &'a str,
    position: [Option<u32>; 2],
    /// The sides that are true, as wall bits.
    sides: Option<u8>,
    is_wall: Option<bool>,
    ends: Vec<End>,
    cost: Option<&'a str>,
    /// A kind that is neither a wall nor a floor that we know, such as `water`.
    kind: Option<&'a str>,
    other_keys: Vec<&'a str>,
}

fn side_bit(name: &str) -> Option<u8> {
    let name = plain(name);
    let name = name.trim_start_matches("has").trim_start_matches("wall").trim_end_matches("wall");
    SIDES.iter().position(|names| names.contains(&name)).map(|side| 1 << side)
}

fn truth(text: &str) -> Option<bool> {
    match &*tile_name(text)? {
        "1" => Some(true),
        "0" => Some(false),
        _ => None,
    }
}

/// The bits of a list of four truths, clockwise from the top, or of a list of the sides' names.
fn listed_sides(list: &str) -> Option<u8> {
    let entries: Vec<&str> = list.split(',').filter(|entry| !entry.trim().is_empty()).collect();
    match entries.iter().map(|entry| truth(entry)).collect::<Option<Vec<bool>>>() {
        Some(truths) if truths.len() == 4 => Some((0..4).map(|side| u8::from(truths[side]) << side).sum()),
        _ => entries.iter().try_fold(0, |bits, entry| Some(bits | side_bit(entry)?)),
    }
}

impl<'a> Cell<'a> {
    fn of(code: &'a str, record: &Value) -> Self {
        let mut cell = Self { text: &code[record.span.clone()], ..Self::default() };
        for item in &record.items {
            // Such as "walls": {"top": true} or "position": {"x": 1}.
            let entries = if item.kind == Kind::Record { &item.items[..] } else { std::slice::from_ref(item) };
            for entry in entries {
                cell.take(&code[entry.name.clone()], entry.kind, &code[entry.span.clone()]);
            }
        }
        cell
    }

    fn take(&mut self, name: &'a str, kind: Kind, value: &'a str) {
        let key = plain(name);
        let key = key.strip_prefix("is").unwrap_or(&key);
        let word = if kind == Kind::Text { tile_name(value) } else { None };
        match (key, truth(value), word.as_deref()) {
            ("x" | "col" | "column", ..) => self.position[0] = value.parse().ok(),
            ("y" | "row", ..) => self.position[1] = value.parse().ok(),
            ("walls", ..) if kind == Kind::List => self.sides = listed_sides(value),
            ("wall" | "blocked" | "obstacle" | "solid", Some(is_true), _) => self.is_wall = Some(is_true),
            ("walkable" | "passable" | "open", Some(is_true), _) => self.is_wall = Some(!is_true),
            ("type" | "kind", _, Some(symbol @ ("#" | "." | "S" | "G"))) => {
                self.is_wall = Some(symbol == "#");
                match symbol {
                    "S" => self.ends.push(End::Start),
                    "G" => self.ends.push(End::Goal),
                    _ => {}
                }
            }
            ("type" | "kind" | "terrain", ..) if kind == Kind::Text => self.kind = Some(value),
            ("cost" | "weight", ..) if kind == Kind::Word => self.cost = Some(value),
            (_, Some(is_true), _) => match (side_bit(key), beside::end_named(key)) {
                (Some(bit), _) => *self.sides.get_or_insert(0) |= if is_true { bit } else { 0 },
                (_, Some(end)) if is_true => self.ends.push(end),
                (_, Some(_)) => {}
                _ => self.other_keys.push(name),
            },
            _ => self.other_keys.push(name),
        }
    }
}

pub(super) fn is_cell(code: &str, record: &Value) -> bool {
    let cell = Cell::of(code, record);
    cell.sides.is_some() || cell.is_wall.is_some()
}

pub(super) fn read(code: &str, rows: &[Vec<&Value>], is_table: bool, reader: &Reader) -> Result<Reading> {
    let cells: Vec<Cell<'_>> = rows.iter().flatten().map(|record| Cell::of(code, record)).collect();
    let (width, cells) = arrange(code, cells, rows, is_table)?;
    let (width, height) = check_tiles(width as u64, (cells.len() / width) as u64)?;
    let cell = |at: Point| &cells[at.y as usize * width as usize + at.x as usize];
    let has_sides = cells.iter().any(|cell| cell.sides.is_some());
    let is_silent =
        |cell: &&Cell<'_>| if has_sides { cell.sides.is_none() } else { cell.is_wall.is_none() && cell.kind.is_none() };
    if let Some(silent) = cells.iter().find(is_silent) {
        return Err(Error::malformed("this cell does not say what its walls are, as others do")
            .at(place_of(code, silent.text))
            .with_fix("give every cell the same keys"));
    }
    let mut marks = Marks::default();
    for at in Point::all(width, height) {
        if cell(at).ends.contains(&End::Start) && marks.starts.len() < 2 {
            marks.starts.push((at, place_of(code, cell(at).text)));
        }
        if cell(at).ends.contains(&End::Goal) {
            marks.goals.push(at);
        }
    }
    let mut reading = if has_sides {
        if let Some(cost) = cells.iter().find_map(|cell| cell.cost.filter(|&cost| whole_number(cost) != Some(1))) {
            let cause = "the cells have costs, which a maze with walls between its cells cannot hold";
            let place = place_of(code, cost);
            if reader.guess(Guess::new("costs", ["ignored", "followed"], cause).at(place)) {
                return Err(Error::ambiguous(cause).at(place).with_fix("write it as rows of tiles"));
            }
        }
        read_sides(width, height, reader, |at| cell(at).sides.unwrap_or(0))?.with_cell_ends(marks)
    } else {
        let grid = tiles(code, width, &cells, reader)?;
        let gaps = gaps(&grid, &marks);
        let reading = Reading::new(Level::from(grid), InputFormat::Json, "the tiles that say so", "the others");
        Reading { has_properties: true, ..reading.with_ends(marks, gaps) }
    };
    let mut other_keys: Vec<&str> = cells.iter().flat_map(|cell| &cell.other_keys).copied().collect();
    other_keys.sort_unstable();
    other_keys.dedup();
    if !other_keys.is_empty() {
        reading.account.skip(format!("the cells' keys {}", some_names(&other_keys)));
    }
    Ok(reading)
}

/// The map of cells that say whether they are walls, and may say what they cost.
fn tiles(code: &str, width: u32, cells: &[Cell<'_>], reader: &Reader) -> Result<Grid> {
    // Costs that are all 0 are a search's own tally, before it has begun.
    let has_costs = cells.iter().any(|cell| cell.cost.is_some_and(|cost| whole_number(cost) != Some(0)));
    let mut blocking_kinds = HashMap::new();
    let mut cost_of = |cell: &'_ Cell<'_>| {
        let mut blocks = |kind: &str| {
            let guess = || Guess::may_be_wall(kind, &format!("the cells of the kind {kind:?}"));
            *blocking_kinds.entry(kind.to_owned()).or_insert_with(|| reader.guess(guess()))
        };
        if cell.is_wall.unwrap_or_else(|| cell.kind.is_some_and(&mut blocks)) {
            return Ok(0);
        }
        let Some(cost) = cell.cost.filter(|_| has_costs) else { return Ok(1) };
        let name = tile_name(cost).unwrap_or_default();
        let number = name.parse().unwrap_or(f64::NAN);
        let refusal =
            || reader.bad_cost(format!("a cell cannot have a cost of {cost}"), number).at(place_of(code, cost));
        reader.whole_cost(number).or(name.starts_with(INFINITY).then_some(0)).ok_or_else(refusal)
    };
    let costs: Vec<u16> = cells.iter().map(&mut cost_of).collect::<Result<_>>()?;
    Grid::from_costs(width, (cells.len() / width as usize) as u32, &costs)
}

/// The width, and the cells row by row: by their positions if all have one, and otherwise as they are listed.
fn arrange<'a>(
    code: &str,
    mut cells: Vec<Cell<'a>>,
    rows: &[Vec<&Value>],
    is_table: bool,
) -> Result<(usize, Vec<Cell<'a>>)> {
    const FIX: &str = "list the cells in rows of equal length, or give each its x and y";
    if cells.iter().any(|cell| cell.position.contains(&None)) {
        if let Some(row) = rows.iter().find(|row| row.len() != rows[0].len()) {
            let error =
                Error::malformed(format!("this row has {} cells, and the first has {}", row.len(), rows[0].len()));
            return Err(error.at(place_of(code, &code[row[0].span.clone()])).with_fix(FIX));
        } else if !is_table {
            return Err(Error::malformed("the cells are in one list, and do not say where they lie").with_fix(FIX));
        }
        return Ok((rows[0].len(), cells));
    }
    let position = |cell: &Cell<'_>| cell.position.map(|coordinate| coordinate.unwrap_or(0) as usize);
    cells.sort_unstable_by_key(|cell| (position(cell)[1], position(cell)[0], cell.text.as_ptr()));
    let [left, top] = position(&cells[0]);
    let width = cells.iter().take_while(|cell| position(cell)[1] == top).count();
    let is_misplaced =
        |&(index, cell): &(usize, &Cell<'_>)| position(cell) != [left + index % width, top + index / width];
    let misplaced = cells.iter().enumerate().find(is_misplaced).map(|(_, cell)| cell);
    match misplaced.or(cells.last().filter(|_| !cells.len().is_multiple_of(width))) {
        Some(cell) => Err(Error::malformed("the cells do not fill a rectangle, once each")
            .at(place_of(code, cell.text))
            .with_fix("list every cell, and none twice")),
        None => Ok((width, cells)),
    }
}

/// A side that is true can be a wall or a way through. The sides that face outward are nearly all walls.
fn read_sides(width: u32, height: u32, reader: &Reader, sides: impl Fn(Point) -> u8) -> Result<Reading> {
    let faces_out = |at: Point, side: Direction| at.step(side).x >= width || at.step(side).y >= height;
    let mut outward = 0_u64;
    let mut true_outward = 0;
    for at in ring(width, height) {
        for side in Direction::STRAIGHT.into_iter().filter(|&side| faces_out(at, side)) {
            outward += 1;
            true_outward += u64::from(sides(at) & wall_bits::bit(side) != 0);
        }
    }
    if 3 * true_outward.min(outward - true_outward) > outward {
        return Err(Error::ambiguous("the cells have no outer wall to show whether a side that is true is a wall")
            .with_fix("give the maze an outer wall; and list it row by row, from the top"));
    }
    let is_true_wall = 2 * true_outward > outward;
    let mut reading =
        wall_bits::read(
            width,
            height,
            InputFormat::Json,
            reader,
            |at| if is_true_wall { sides(at) } else { !sides(at) },
        )?;
    reading.walls = format!("the sides that are {is_true_wall}, as those of the outer wall are");
    reading.floor = "the cells".into();
    Ok(reading)
}
