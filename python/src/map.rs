//! The level behind a Python `Grid` or `Maze`. Any number of threads can ask it at once, and an edit waits for them.

use std::sync::{Arc, OnceLock};
use std::thread::{self, ThreadId};

use mazewright::{Direction, Grid, Index, Level, Opacity, Point, Searcher, Stats, WholeCost, Wrap};
use mazewright_app::spread::KeptField;
use mazewright_app::tiles::Tiles;
use mazewright_app::{Movement, Size};
use numpy::{Element, PyReadonlyArray1, PyReadonlyArray2, PyUntypedArrayMethods};
use parking_lot::{Mutex, RwLock, RwLockReadGuard};
use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::sync::RwLockExt;
use pyo3::types::PyDict;

use crate::arrays::plane;
use crate::options::{Options, Position, Value, hyphenated, point, position};
use crate::refusal::{Refusal, Result};
use crate::state::{self, Recipe};
use crate::work::{Stop, watched, watched_if};

/// One search or field on a smaller map ends in a fraction of a second.
const TILES_OF_LONG_WORK: u64 = 1 << 21;

#[pyclass(frozen, module = "mazewright._core")]
pub(crate) struct Map {
    shared: Arc<Shared>,
    pub(crate) size: Size,
    floors: u32,
    /// Python's record of the files that it came from. A pickle leaves it out.
    origin: OnceLock<Py<PyAny>>,
}

/// Nothing waits for its locks while it holds the GIL.
pub(crate) struct Shared {
    pub(crate) index: RwLock<Index<Level>>,
    /// As many as threads have asked at the same time, each with the last that used it.
    scratches: Mutex<Vec<(ThreadId, Box<Scratch>)>>,
}

/// The memory that one question leaves for the next.
#[derive(Default)]
pub(crate) struct Scratch {
    pub(crate) searcher: Searcher,
    pub(crate) field: KeptField,
}

impl Shared {
    pub(crate) fn with_scratch<T>(&self, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let asker = thread::current().id();
        let mut spares = self.scratches.lock();
        // A thread's own is still in its core's cache.
        let own = spares.iter().position(|&(user, _)| user == asker);
        let spare = own.map(|place| spares.swap_remove(place)).or_else(|| spares.pop());
        drop(spares);
        let mut scratch = spare.map(|(_, scratch)| scratch).unwrap_or_default();
        let outcome = work(&mut scratch);
        self.scratches.lock().push((asker, scratch));
        outcome
    }
}

impl From<Level> for Map {
    fn from(level: Level) -> Self {
        Index::from(level).into()
    }
}

impl From<Index<Level>> for Map {
    fn from(index: Index<Level>) -> Self {
        let level = index.level();
        let (size, floors) = (Size::new(level.width(), level.height()), level.grid().map_or(1, Grid::floors));
        let shared = Arc::new(Shared { index: RwLock::new(index), scratches: Mutex::default() });
        Self { shared, size, floors, origin: OnceLock::new() }
    }
}

impl Map {
    pub(crate) fn shared(&self) -> Arc<Shared> {
        self.shared.clone()
    }

    pub(crate) fn tiles(&self) -> u64 {
        u64::from(self.size.width) * u64::from(self.size.height)
    }

    /// For a look that is over at once.
    pub(crate) fn index(&self, py: Python<'_>) -> RwLockReadGuard<'_, Index<Level>> {
        self.shared.index.read_py_attached(py)
    }

    /// For one pass over the map, without the GIL.
    pub(crate) fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Index<Level>, &mut Scratch) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = self.shared();
        let may_be_long = self.tiles() > TILES_OF_LONG_WORK;
        watched_if(py, may_be_long, move || shared.with_scratch(|scratch| work(&shared.index.read(), scratch)))
    }

    /// For work that can be long on any map.
    pub(crate) fn work<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Shared, &Stop) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let shared = self.shared();
        watched(py, move |stop| work(&shared, stop))
    }

    /// A look that is over at once, and must give the same in every reading of the map's file.
    fn agreed_look<T: PartialEq>(&self, py: Python<'_>, look: impl Fn(&Level) -> T) -> Result<T> {
        let index = self.index(py);
        index.level().check_readings_agree(|level| Some(look(level)))?;
        Ok(look(index.level()))
    }

    /// A map that is made from this one, and so has its origin.
    fn derived<T: Into<Self>>(
        &self,
        py: Python<'_>,
        derive: impl FnOnce(&Index<Level>) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let map = self.ask(py, |index, _| derive(index).map(T::into))?;
        map.set_origin(self.origin(py));
        Ok(map)
    }

    fn edit<T>(&self, py: Python<'_>, edit: impl FnOnce(&mut Grid) -> mazewright::Result<T>) -> Result<T> {
        Ok(self.shared.index.write_py_attached(py).edit(edit)?)
    }

    pub(crate) fn edit_each(
        &self,
        tiles: &Bound<'_, PyAny>,
        edit: impl Fn(&mut Grid, Point, usize) -> mazewright::Result<()>,
    ) -> Result<()> {
        let points = Vec::<Point>::of("positions", tiles)?;
        self.edit(tiles.py(), |grid| points.iter().enumerate().try_for_each(|(index, &at)| edit(grid, at, index)))
    }
}

/// The cost of each tile, with 0 for a wall. Bytes are quicker, where they will do.
#[derive(FromPyObject)]
enum Costs<'py> {
    Bytes(PyReadonlyArray2<'py, u8>),
    Wide(PyReadonlyArray2<'py, u16>),
}

fn grid_of<T: Element + WholeCost>(costs: &PyReadonlyArray2<'_, T>) -> Result<Grid> {
    let [height, width] = [0, 1].map(|axis| u32::try_from(costs.shape()[axis]).unwrap_or(u32::MAX));
    let costs = costs.as_slice().map_err(|_| Refusal::of_value("the array must be contiguous"))?;
    Ok(Grid::from_costs(width, height, costs)?)
}

#[pymethods]
impl Map {
    #[new]
    fn new(costs: Costs<'_>, floors: u32, options: &Bound<'_, PyDict>) -> Result<Self> {
        let mut grid = match costs {
            Costs::Bytes(costs) => grid_of(&costs)?,
            Costs::Wide(costs) => grid_of(&costs)?,
        };
        grid.set_floors(floors)?;
        let level = Level::from(grid);
        let moves = Options::read(options, Options::declared::<Movement>)?.on(&level);
        Ok(level.with_moves(moves).into())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<Recipe<'py>> {
        // The saved form has room for only one reading.
        self.check_settled(py)?;
        let (loader, saved) = self.ask(py, |index, _| match index.units() {
            [] => Ok(("load_map", state::save(index.level())?)),
            _ => Ok(("load_indexed_map", state::save(index)?)),
        })?;
        state::recipe(py, loader, saved)
    }

    fn __deepcopy__(&self, py: Python<'_>, _memo: &Bound<'_, PyAny>) -> Result<Self> {
        self.derived(py, |index| Ok(index.clone()))
    }

    fn origin(&self, py: Python<'_>) -> Option<Py<PyAny>> {
        self.origin.get().map(|origin| origin.clone_ref(py))
    }

    /// Only the first origin that it is given counts.
    fn set_origin(&self, origin: Option<Py<PyAny>>) {
        if let Some(origin) = origin {
            self.origin.get_or_init(|| origin);
        }
    }

    fn doubts(&self, py: Python<'_>) -> Vec<Py<PyBaseException>> {
        let doubts: Vec<Refusal> =
            self.index(py).level().doubts().into_iter().map(|doubt| doubt.clone().into()).collect();
        doubts.into_iter().map(|doubt| PyErr::from(doubt).into_value(py)).collect()
    }

    fn check_settled(&self, py: Python<'_>) -> Result<()> {
        Ok(self.index(py).level().check_settled()?)
    }

    fn likeliest(&self, py: Python<'_>) -> Result<Self> {
        self.derived(py, |index| Ok(index.level().clone().likeliest()))
    }

    fn agreed_shape(&self, py: Python<'_>) -> Result<Position> {
        self.agreed_look(py, |level| (level.height(), level.width()))
    }

    fn agreed_start(&self, py: Python<'_>) -> Result<Option<Position>> {
        self.agreed_look(py, |level| level.start().map(position))
    }

    fn agreed_goals(&self, py: Python<'_>) -> Result<Vec<Position>> {
        self.agreed_look(py, |level| level.goals().iter().copied().map(position).collect())
    }

    fn equals(&self, py: Python<'_>, other: &Self) -> bool {
        // To hold two locks at once could wait for ever on edits of both.
        py.detach(|| {
            let other = other.shared.index.read().level().clone();
            let index = self.shared.index.read();
            *index.level() == other && index.level().doubts() == other.doubts()
        })
    }

    /// A copy with other ends.
    fn with_ends(&self, py: Python<'_>, start: Option<Position>, goals: Vec<Position>) -> Result<Self> {
        let goals = goals.into_iter().map(point);
        self.derived(py, move |index| Ok(index.level().clone().with_ends(start.map(point), goals)))
    }

    fn to_tiles(&self, py: Python<'_>) -> Result<Self> {
        self.derived(py, |index| Ok(index.level().to_tiles()?))
    }

    fn shape(&self) -> Position {
        (self.size.height, self.size.width)
    }

    fn floors(&self) -> u32 {
        self.floors
    }

    fn scale(&self, py: Python<'_>) -> f64 {
        self.index(py).level().scale()
    }

    fn cell_shape(&self, py: Python<'_>) -> Option<&'static str> {
        self.index(py).level().maze().map(|maze| maze.shape().name())
    }

    fn ends(&self, py: Python<'_>) -> (Option<Position>, Vec<Position>) {
        let index = self.index(py);
        (index.level().start().map(position), index.level().goals().iter().copied().map(position).collect())
    }

    fn moves(&self, py: Python<'_>) -> String {
        self.index(py).level().moves().to_string()
    }

    fn indexed(&self, py: Python<'_>) -> Vec<String> {
        self.index(py).units().iter().map(|unit| unit.moves().to_string()).collect()
    }

    fn neighbours(&self, py: Python<'_>, at: Position) -> Result<Vec<Position>> {
        let beside = |(_, at)| position(at);
        self.agreed_look(py, |level| match level.grid() {
            Some(grid) => grid.neighbours(point(at), level.moves()).map(beside).collect(),
            None => level.maze().into_iter().flat_map(|maze| maze.passages(point(at))).map(beside).collect(),
        })
    }

    fn stats<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyDict>> {
        self.check_settled(py)?;
        let stats = self.ask(py, |index, _| Ok(Stats::of(index.level())?))?;
        let all = PyDict::new(py);
        all.set_item("open", stats.open)?;
        all.set_item("components", stats.components)?;
        all.set_item("loops", stats.loops)?;
        all.set_item("dead_ends", stats.dead_ends)?;
        all.set_item("junctions", stats.junctions)?;
        all.set_item("perfect", stats.is_perfect())?;
        all.set_item("longest_route", stats.longest_route)?;
        all.set_item("solution_steps", stats.solution_steps)?;
        all.set_item("difficulty", stats.difficulty)?;
        all.set_item("coverage", stats.challenge.map(|challenge| challenge.coverage()))?;
        all.set_item("waste", stats.challenge.map(|challenge| challenge.waste()))?;
        all.set_item("turning_away", stats.challenge.map(|challenge| challenge.turning_away()))?;
        all.set_item("deepest_wrong_turn", stats.challenge.map(|challenge| challenge.deepest_wrong_turn()))?;
        Ok(all)
    }

    fn costs<'py>(&self, py: Python<'py>) -> Result<Bound<'py, PyAny>> {
        Ok(match self.ask(py, |index, _| Ok(index.grid()?.to_costs().ok()))? {
            Some(bytes) => plane(py, self.size, bytes).into_any(),
            None => plane(py, self.size, self.ask(py, |index, _| Ok(index.grid()?.to_wide_costs()?))?).into_any(),
        })
    }

    fn cost(&self, py: Python<'_>, at: Position) -> Result<u16> {
        Ok(self.index(py).grid()?.cost(point(at)).unwrap_or(0))
    }

    fn set_cost(&self, py: Python<'_>, at: Position, cost: u16) -> Result<()> {
        self.edit(py, |grid| grid.set_tile(point(at), cost))
    }

    fn set_costs(&self, tiles: &Bound<'_, PyAny>, costs: PyReadonlyArray1<'_, u16>) -> Result<()> {
        let costs = costs.as_array();
        self.edit_each(tiles, |grid, at, index| grid.set_tile(at, costs[index]))
    }

    fn kind(&self, py: Python<'_>, at: Position) -> Result<u8> {
        Ok(self.index(py).grid()?.kind(point(at)))
    }

    fn set_kind(&self, tiles: &Bound<'_, PyAny>, kind: &Bound<'_, PyAny>) -> Result<()> {
        let kind = u8::of("kind", kind)?;
        self.edit_each(tiles, |grid, at, _| grid.set_kind(at, kind))
    }

    fn set_opaque(&self, tiles: &Bound<'_, PyAny>, options: &Bound<'_, PyDict>) -> Result<()> {
        let opacity = match Options::read(options, |options| options.get("opaque"))? {
            Some(true) => Opacity::Opaque,
            Some(false) => Opacity::Clear,
            None => Opacity::Usual,
        };
        self.edit_each(tiles, |grid, at, _| grid.set_opacity(at, opacity))
    }

    fn set_one_way(&self, tiles: &Bound<'_, PyAny>, direction: Option<&Bound<'_, PyAny>>) -> Result<()> {
        let way = direction.map(|direction| Direction::of("direction", direction)).transpose()?;
        self.edit_each(tiles, |grid, at, _| grid.set_one_way(at, way))
    }

    fn wrap(&self, py: Python<'_>) -> Result<&'static str> {
        Ok(self.index(py).grid()?.wrap().name())
    }

    fn set_wrap(&self, wrap: &Bound<'_, PyAny>) -> Result<()> {
        let edges: Wrap = hyphenated("wrap", &String::of("wrap", wrap)?, |name| Ok(name.parse()?))?;
        self.edit(wrap.py(), |grid| {
            grid.set_wrap(edges);
            Ok(())
        })
    }

    fn links(&self, py: Python<'_>) -> Result<Vec<(Position, Position, u32)>> {
        Ok(self.index(py).grid()?.links().map(|(from, to, cost)| (position(from), position(to), cost)).collect())
    }

    fn add_link(
        &self,
        from_tile: Position,
        to_tile: Position,
        cost: &Bound<'_, PyAny>,
        kind: &Bound<'_, PyAny>,
    ) -> Result<()> {
        let (from, to, whole_cost, kind) =
            (point(from_tile), point(to_tile), u32::of("cost", cost)?, u8::of("kind", kind)?);
        self.edit(cost.py(), |grid| {
            grid.add_link(from, to, whole_cost).and_then(|()| grid.set_link_kind(from, to, kind))
        })
    }

    fn remove_link(&self, py: Python<'_>, from_tile: Position, to_tile: Position) -> Result<bool> {
        self.edit(py, |grid| Ok(grid.remove_link(point(from_tile), point(to_tile))))
    }
}

#[pyfunction]
pub(crate) fn load_map(py: Python<'_>, saved: &[u8]) -> Result<Map> {
    py.detach(|| Ok(state::load::<Level>(saved)?.into()))
}

/// It builds the tables again, which may take long.
#[pyfunction]
pub(crate) fn load_indexed_map(py: Python<'_>, saved: Vec<u8>) -> Result<Map> {
    watched(py, move |_| Ok(state::load::<Index<Level>>(&saved)?.into()))
}
