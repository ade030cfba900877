//! Projects of the LDtk editor. The walls are values of IntGrid layers, and the ends are entities.

mod project;

use std::collections::{BTreeMap, BTreeSet};

use self::project::{Definitions, Layer};
use super::account::{Account, some_names};
use super::editor::blocker::Blocker;
use super::editor::words::{end_of, is_collision, is_passage, is_wall};
use super::ends::{Marks, gaps};
use super::lines::plain;
use super::reader::Reader;
use super::reading::{InputFormat, Reading};
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::names::list;
use crate::base::setting::settings;
use crate::map::grid::Grid;
use crate::map::level::Level;

/// Values of a layer of collisions that can be walked on all the same.
const FLOOR_NAMES: [&str; 6] = ["floor", "path", "ladder", "ladders", "stairs", "bridge"];

/// A value that an IntGrid layer uses.
struct Value<'a> {
    layer: &'a Layer,
    number: u32,
    /// It is empty if the value has none.
    name: &'a str,
}

impl Value<'_> {
    fn meets(&self, blocker: &Blocker) -> bool {
        match blocker {
            Blocker::Layer(name) => self.layer.name == *name,
            Blocker::Property(name, _) => self.name == name,
            Blocker::Tile(number) => self.number == *number,
            Blocker::Class(_) | Blocker::Shapes => false,
        }
    }
}

fn describe<'a>(values: impl IntoIterator<Item = &'a &'a Value<'a>>) -> String {
    let describe = |value: &&Value<'_>| match value.name {
        "" => format!("{} in {:?}", value.number, value.layer.name),
        name => format!("{} ({name:?}) in {:?}", value.number, value.layer.name),
    };
    list(values.into_iter().take(24).map(describe))
}

pub(super) fn read(text: &str, reader: &Reader) -> Result<Reading> {
    let mut account = Account::default();
    let mut project = project::parse(text)?;
    let layers = project.take_level(reader, &mut account)?;
    let grids: Vec<&Layer> = layers.iter().filter(|layer| layer.kind == "IntGrid").collect();
    let Some(first) = grids.first() else {
        return Err(
            Error::malformed("the level has no IntGrid layer to say what blocks").with_fix("paint its walls in one")
        );
    };
    let values = used_values(&grids, &project.defs)?;
    let blocking = match &reader.blockers[..] {
        [] => guess(&values, &mut account)?,
        blockers => named(&values, &grids, &project.defs, blockers, &mut account)?,
    };
    let frame = blocking.first().map_or(*first, |value| value.layer);
    let grid = grid_of(frame, &blocking)?;
    let marks = marks(&layers, frame, &grid);
    let gaps = gaps(&grid, &marks).unwrap_or_default();
    account.skip(format!(
        "all but the walls and the ends in the layers {}",
        some_names(layers.iter().map(|layer| &layer.name))
    ));

    let walls = if blocking.is_empty() { "nothing".into() } else { format!("the value {}", describe(&blocking)) };
    let mut reading = Reading::new(Level::from(grid), InputFormat::Ldtk, walls, "every other tile");
    reading.account = account;
    reading.level.doubt_about_ends = Some(
        Error::invalid("the level does not have both a start and a goal")
            .with_fix_by_position("add entities named Player and Goal, or give them"),
    );
    Ok(reading.with_ends(marks, Some(gaps)))
}

fn used_values<'a>(grids: &[&'a Layer], definitions: &'a Definitions) -> Result<Vec<Value<'a>>> {
    let mut values = Vec::new();
    for &layer in grids {
        if layer.values.len() as u64 != u64::from(layer.width) * u64::from(layer.height) {
            return Err(Error::malformed(format!(
                "the layer {:?} does not have the tiles that its size declares",
                layer.name
            ))
            .with_fix("save the project again from LDtk 1.0 or later"));
        }
        let names: BTreeMap<u32, &str> = definitions.value_names(layer).collect();
        for &number in layer.values.iter().filter(|&&number| number != 0).collect::<BTreeSet<_>>() {
            values.push(Value { layer, number, name: names.get(&number).copied().unwrap_or("") });
        }
    }
    Ok(values)
}

fn offer(values: &[Value<'_>], cause: String) -> Error {
    let all: Vec<&Value<'_>> = values.iter().collect();
    Error::ambiguous(cause)
        .with_fix(format!("choose a layer, or the names or the numbers of values, from: {}", describe(&all)))
        .with_settings(settings!(Layer, Property, TileIds))
}

/// The values that the settings name.
fn named<'a>(
    values: &'a [Value<'a>],
    grids: &[&Layer],
    definitions: &Definitions,
    blockers: &[Blocker],
    account: &mut Account,
) -> Result<Vec<&'a Value<'a>>> {
    for blocker in blockers.iter().filter(|blocker| !values.iter().any(|value| value.meets(blocker))) {
        let is_defined = grids.iter().any(|layer| match blocker {
            Blocker::Layer(name) => layer.name == *name,
            Blocker::Property(name, _) => definitions.value_names(layer).any(|(_, known)| known == name),
            _ => true,
        });
        if !is_defined {
            return Err(offer(values, format!("the level's IntGrid layers do not have {blocker}")));
        }
        account.warn(format!("{blocker} blocks no tile of the level"));
    }
    Ok(values.iter().filter(|value| blockers.iter().any(|blocker| value.meets(blocker))).collect())
}

/// The values that are named for walls or collisions, or lie in a layer that is; or else the only value.
fn guess<'a>(values: &'a [Value<'a>], account: &mut Account) -> Result<Vec<&'a Value<'a>>> {
    let says_blocked = |name: &str| is_collision(name) || is_wall(name);
    let says_floor = |name: &str| is_passage(name) || FLOOR_NAMES.contains(&plain(name).as_str());
    let blocks =
        |value: &&Value<'_>| says_blocked(value.name) || says_blocked(&value.layer.name) && !says_floor(value.name);
    let (blocking, others): (Vec<_>, Vec<_>) = values.iter().partition(blocks);
    match (&blocking[..], &others[..]) {
        ([], []) => account.warn("nothing is painted in the level's IntGrid layers, so all of it is floor"),
        ([], [only]) if only.name.is_empty() && !says_floor(&only.layer.name) => {
            account.warn(format!("the value {} was taken for wall, since it is the only one", describe(&others)));
            return Ok(others);
        }
        ([], _) => return Err(offer(values, "nothing in the level says what blocks".into())),
        ([_], []) => {}
        _ if others.is_empty() && blocking.iter().all(|value| says_blocked(value.name)) => {}
        (_, []) => account.warn(format!("all of the values {} were taken for wall", describe(&blocking))),
        _ => account.warn(format!("the walls are the value {}, and not {}", describe(&blocking), describe(&others))),
    }
    Ok(blocking)
}

fn grid_of(frame: &Layer, blocking: &[&Value<'_>]) -> Result<Grid> {
    let placing = |layer: &Layer| (layer.width, layer.height, layer.tile_pixels, layer.offset_x, layer.offset_y);
    let mut grid = Grid::new(frame.width, frame.height)?;
    for values in blocking.chunk_by(|one, other| std::ptr::eq(one.layer, other.layer)) {
        let layer = values[0].layer;
        if placing(layer) != placing(frame) {
            return Err(Error::ambiguous(format!(
                "the layers {:?} and {:?} block, and their grids differ",
                frame.name, layer.name
            ))
            .with_fix("choose one of them")
            .with_settings(settings!(Layer)));
        }
        let numbers: BTreeSet<u32> = values.iter().map(|value| value.number).collect();
        for (at, _) in
            Point::all(frame.width, frame.height).zip(&layer.values).filter(|(_, number)| numbers.contains(number))
        {
            grid.set_open(at, false)?;
        }
    }
    Ok(grid)
}

/// Each entity that is named for an end marks the tile of `frame` under the middle of its own tile.
fn marks(layers: &[Layer], frame: &Layer, grid: &Grid) -> Marks {
    let mut marks = Marks::default();
    for layer in layers {
        let shift = [
            f64::from(layer.offset_x) - f64::from(frame.offset_x),
            f64::from(layer.offset_y) - f64::from(frame.offset_y),
        ];
        for entity in &layer.entities {
            let Some(end) = end_of(&entity.name) else { continue };
            let pixel = |axis: usize| (f64::from(entity.tile[axis]) + 0.5) * f64::from(layer.tile_pixels) + shift[axis];
            let [x, y] = [0, 1].map(|axis| pixel(axis) / f64::from(frame.tile_pixels));
            let is_inside = (0.0..f64::from(frame.width)).contains(&x) && (0.0..f64::from(frame.height)).contains(&y);
            marks.add(end, is_inside.then(|| Point::new(x as u32, y as u32)), grid);
        }
    }
    marks
}
