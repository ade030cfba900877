//! Generated mazes, alone and in data sets.

use mazewright::{Algorithm, Grid, Level, Outline, Point, Reader, Room, Route};
use mazewright_app::generate::Request;
use mazewright_app::tiles::Tiles;
use mazewright_app::{Size, mask};
use pyo3::exceptions::PyUserWarning;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::{PyDict, PyString};

use crate::arrays::{offset, pair, room_for, shaped};
use crate::map::Map;
use crate::options::{Options, Position, Value, position};
use crate::refusal::{Refusal, Result};
use crate::work::{watched, watched_if};

/// A smaller maze is made in a fraction of a second, unless it is designed or walked at random.
const CELLS_OF_LONG_WORK: u64 = 1 << 18;

/// From the name of a built-in shape, the bytes of a file, or a map whose open tiles are the shape.
impl Value for Outline {
    fn of(name: &str, value: &Bound<'_, PyAny>) -> Result<Self> {
        let py = value.py();
        if let Ok(map) = value.cast::<Map>() {
            return Ok(Grid::clone(map.get().index(py).grid()?).into());
        }
        if value.is_instance_of::<PyString>() {
            let text = String::of(name, value)?;
            let unknown =
                format!("{name}={text:?} is no file; give one, an array, \"triangle\", \"hexagon\" or \"word:ABC\"");
            return Ok(mask::built_in(&text).ok_or_else(|| Refusal::of_value(unknown))??);
        }
        let bytes = PyBackedBytes::of(name, value)?.to_vec();
        let outline =
            watched(py, move |_| Reader::new().read_outline(&bytes).map_err(|error| Refusal::about("mask: ", error)))?;
        for warning in outline.warnings() {
            // The caller of the Python function that called this one.
            py.import("warnings")?
                .call_method1("warn", (format!("mask: {warning}"), py.get_type::<PyUserWarning>(), 2))?;
        }
        Ok(outline)
    }
}

fn request(options: &mut Options<'_>) -> Result<Request> {
    let rows = options.get("rows")?;
    let columns = options.get("columns")?;
    Ok(Request {
        size: columns.or(rows).zip(rows.or(columns)).map(|(width, height)| Size::new(width, height)),
        seed: options.or("seed", 0)?,
        mask: options.get("mask")?,
        ..options.declared()?
    })
}

/// Its top-left tile, its bottom-right tile, and its doorways.
type RoomParts = (Position, Position, Vec<Position>);

#[pyfunction]
pub(crate) fn generate(options: &Bound<'_, PyDict>) -> Result<(Map, Vec<RoomParts>)> {
    let request = Options::read(options, request)?;
    let generator = request.generator();
    let (level, rooms) = if matches!(request.algorithm, Algorithm::Wilson | Algorithm::AldousBroder) {
        // A random walk can take hours, so it is ended at whichever step it has reached.
        watched(options.py(), move |stop| Ok((generator.observe(|_| stop.check())?, Vec::new())))?
    } else {
        let is_small =
            request.size.is_some_and(|size| u64::from(size.width) * u64::from(size.height) < CELLS_OF_LONG_WORK);
        watched_if(options.py(), !is_small || request.difficulty.is_some(), move || {
            Ok(generator.generate_with_rooms()?)
        })?
    };
    let parts = |room: Room| {
        let doorways = room.doorways.into_iter().map(position).collect();
        (position(room.area.top_left()), position(room.area.bottom_right()), doorways)
    };
    Ok((level.into(), rooms.into_iter().map(parts).collect()))
}

/// The mazes of a data set so far, in tiles.
struct Stack {
    count: usize,
    size: Size,
    mazes: Vec<u8>,
    solutions: Vec<bool>,
    starts: Vec<i64>,
    goals: Vec<i64>,
    steps: Vec<i64>,
}

impl Stack {
    /// `first` has the size of them all.
    fn new(count: u64, first: &Level) -> Result<Self> {
        let grid = first.to_grid().map_err(|error| Refusal::about("a data set is in tiles: ", error))?;
        let size = Size::new(grid.width(), grid.height());
        let count = usize::try_from(count).unwrap_or(usize::MAX);
        let tiles = count.saturating_mul(size.width as usize * size.height as usize);
        let what = "so many mazes";
        let pairs = || room_for(count.saturating_mul(2), what);
        let (mazes, solutions) = (room_for(tiles, what)?, room_for(tiles, what)?);
        Ok(Self { count, size, mazes, solutions, starts: pairs()?, goals: pairs()?, steps: room_for(count, what)? })
    }

    fn push(&mut self, level: &Level, route: Option<Route>) -> mazewright::Result<()> {
        let first = self.mazes.len();
        self.mazes.extend(level.to_grid()?.to_costs()?);
        self.solutions.resize(self.mazes.len(), false);
        let route = route.map(|route| route.to_tiles()).transpose()?;
        for &at in route.iter().flat_map(Route::points) {
            self.solutions[first + offset(self.size, at)] = true;
        }
        let tile = |end: Option<Point>| end.map_or([-1, -1], |at| pair(level.tile(at)));
        self.starts.extend(tile(level.start()));
        self.goals.extend(tile(level.goals().first().copied()));
        self.steps.push(route.map_or(-1, |route| route.steps() as i64));
        Ok(())
    }
}

/// Returns the fields of a Python `DataSet`.
#[pyfunction]
pub(crate) fn data_set<'py>(options: &Bound<'py, PyDict>) -> Result<Bound<'py, PyDict>> {
    let py = options.py();
    let list = Options::read(options, |options| {
        let (count, start_index) = (options.or("count", 0)?, options.or("start_index", 0)?);
        Ok(mazewright_app::data_set::Request {
            maze: request(options)?,
            count,
            start_index,
            threads: options.threads()?,
        })
    })?;
    let stack = watched(py, move |stop| {
        let mut stack = Stack::new(list.count, &list.maze.generator().observe(|_| stop.check())?)?;
        list.visit(|mazes| {
            stop.check();
            mazes.into_iter().try_for_each(|(level, route)| stack.push(&level, route))
        })?;
        Ok(stack)
    })?;
    let shape = [stack.count, stack.size.height as usize, stack.size.width as usize];
    let fields = PyDict::new(py);
    fields.set_item("mazes", shaped(py, shape, stack.mazes))?;
    fields.set_item("solutions", shaped(py, shape, stack.solutions))?;
    fields.set_item("starts", shaped(py, [stack.count, 2], stack.starts))?;
    fields.set_item("goals", shaped(py, [stack.count, 2], stack.goals))?;
    fields.set_item("steps", shaped(py, [stack.count], stack.steps))?;
    Ok(fields)
}
