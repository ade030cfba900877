//! What lies between tiles: steps with their own costs and kinds, and fences.

use mazewright::{Direction, Opacity};
use mazewright_app::Movement;
use mazewright_app::tiles::{self, Tiles};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Positions, positions};
use crate::map::Map;
use crate::options::{Options, Position, Value, point};
use crate::refusal::Result;

/// A step's own cost, if it has one, and its kind.
#[pyfunction]
pub(crate) fn step(map: &Map, at: Position, direction: &Bound<'_, PyAny>) -> Result<(Option<u16>, u8)> {
    let (way, index) = (Direction::of("direction", direction)?, map.index(direction.py()));
    Ok((index.grid()?.step(point(at), way), index.grid()?.step_kind(point(at), way)))
}

/// A negative cost gives the step back to the tile.
#[pyfunction]
pub(crate) fn set_steps(
    map: &Map,
    tiles: &Bound<'_, PyAny>,
    direction: &Bound<'_, PyAny>,
    costs: PyReadonlyArray1<'_, i32>,
) -> Result<()> {
    let (way, costs) = (Direction::of("direction", direction)?, costs.as_array());
    map.edit_each(tiles, |grid, at, index| grid.set_step(at, way, u16::try_from(costs[index]).ok()))
}

#[pyfunction]
pub(crate) fn set_step_kind(
    map: &Map,
    tiles: &Bound<'_, PyAny>,
    direction: &Bound<'_, PyAny>,
    kind: &Bound<'_, PyAny>,
) -> Result<()> {
    let (way, kind) = (Direction::of("direction", direction)?, u8::of("kind", kind)?);
    map.edit_each(tiles, |grid, at, _| grid.set_step_kind(at, way, kind))
}

#[pyfunction]
pub(crate) fn set_fence(
    map: &Map,
    tiles: &Bound<'_, PyAny>,
    side: &Bound<'_, PyAny>,
    options: &Bound<'_, PyDict>,
) -> Result<()> {
    let (movement, is_up, is_opaque): (Movement, _, _) = Options::read(options, |options| {
        Ok((options.declared()?, options.or("up", true)?, options.or("opaque", false)?))
    })?;
    let (way, moves) = (Direction::of("side", side)?, movement.on(map.index(side.py()).level()));
    let fence = is_up.then_some(if is_opaque { Opacity::Opaque } else { Opacity::Clear });
    map.edit_each(tiles, |grid, at, _| tiles::set_fence(grid, at, way, moves, fence))
}

/// The tile that each step in a direction leaves, and the one that it enters.
#[pyfunction]
pub(crate) fn steps_toward<'py>(
    map: &Map,
    direction: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<(Positions<'py>, Positions<'py>)> {
    let (way, movement) =
        (Direction::of("direction", direction)?, Options::read(options, Options::declared::<Movement>)?);
    let (starts, ends): (Vec<_>, Vec<_>) = map.ask(options.py(), move |index, _| {
        Ok(tiles::steps_toward(index.grid()?, way, movement.on(index.level())).map(<(_, _)>::from).unzip())
    })?;
    Ok((positions(options.py(), &starts), positions(options.py(), &ends)))
}
