//! How a map hangs together.

use mazewright::Point;
use mazewright_app::UnitOptions;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Positions, positions};
use crate::map::Map;
use crate::options::{Options, Position, Value, point};
use crate::refusal::Result;
use crate::route::{Corners, trip};

#[pyfunction]
pub(crate) fn connected(
    map: &Map,
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<Corners>,
    options: &Bound<'_, PyDict>,
) -> Result<bool> {
    let trip = trip(start, goals, area, options)?;
    map.ask(options.py(), move |index, scratch| {
        Ok(scratch.searcher.connected(index, trip.game_query(index.level())?)?)
    })
}

#[pyfunction]
pub(crate) fn would_block(
    map: &Map,
    tiles: &Bound<'_, PyAny>,
    start: Option<Position>,
    goals: Vec<Position>,
    area: Option<Corners>,
    options: &Bound<'_, PyDict>,
) -> Result<bool> {
    let (tiles, trip) = (Vec::<Point>::of("tiles", tiles)?, trip(start, goals, area, options)?);
    map.ask(options.py(), move |index, scratch| {
        Ok(scratch.searcher.would_block(index, &tiles, trip.game_query(index.level())?)?)
    })
}

/// Returns the fields of a Python `Region`.
#[pyfunction]
pub(crate) fn region(map: &Map, at: Position, options: &Bound<'_, PyDict>) -> Result<Option<(u32, u64)>> {
    let unit: UnitOptions = Options::read(options, Options::declared)?;
    let region = map.ask(options.py(), move |index, scratch| {
        Ok(scratch.searcher.region(index, point(at), &unit.on(index.level()))?)
    })?;
    Ok(region.map(|region| (region.id, region.size)))
}

#[pyfunction]
pub(crate) fn chokepoints<'py>(map: &Map, options: &Bound<'py, PyDict>) -> Result<Positions<'py>> {
    let unit: UnitOptions = Options::read(options, Options::declared)?;
    let found = map
        .ask(options.py(), move |index, scratch| Ok(scratch.searcher.chokepoints(index, &unit.on(index.level()))?))?;
    Ok(positions(options.py(), &found))
}
