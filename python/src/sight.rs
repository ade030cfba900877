//! Fields of view, and lines of sight.

use mazewright::Sight;
use mazewright_app::parse;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Plane, Positions, filled, offset, plane, positions};
use crate::map::Map;
use crate::options::{Options, Position, point};
use crate::refusal::{Refusal, Result};

const USUAL_CONE: u32 = 90;

fn sight(map: &Map, py: Python<'_>, options: &mut Options<'_>) -> Result<Sight> {
    let moves = options.named("moves")?;
    Ok(Sight::new().moves(moves.unwrap_or_else(|| map.board(py).level().moves())))
}

/// With none given, it reaches across the whole map.
fn radius(map: &Map, options: &mut Options<'_>) -> Result<u32> {
    options.or("radius", map.size.width + map.size.height)
}

#[pyfunction]
pub(crate) fn view<'py>(map: &Map, origin: Position, options: &Bound<'py, PyDict>) -> Result<Plane<'py, bool>> {
    let py = options.py();
    let (mut sight, radius, facing, degrees) = Options::read(options, |options| {
        let facing = options.parsed("facing", parse::direction)?;
        Ok((sight(map, py, options)?, radius(map, options)?, facing, options.get("degrees")?))
    })?;
    if degrees.is_some() && facing.is_none() {
        return Err(Refusal::of_value("a cone of so many degrees needs a direction; give one (facing=)"));
    }
    let size = map.size;
    let seen = map.ask(py, move |board, _| {
        let view = match facing {
            Some(facing) => sight.cone(board.grid()?, point(origin), radius, facing, degrees.unwrap_or(USUAL_CONE))?,
            None => sight.look(board.grid()?, point(origin), radius)?,
        };
        let mut seen = filled(size, false)?;
        for &at in view.tiles() {
            seen[offset(size, at)] = true;
        }
        Ok(seen)
    })?;
    Ok(plane(py, size, seen))
}

#[pyfunction]
pub(crate) fn can_see(map: &Map, origin: Position, target: Position, options: &Bound<'_, PyDict>) -> Result<bool> {
    let py = options.py();
    let (sight, radius) = Options::read(options, |options| Ok((sight(map, py, options)?, radius(map, options)?)))?;
    Ok(sight.can_see(map.board(py).grid()?, point(origin), point(target), radius)?)
}

#[pyfunction]
pub(crate) fn line<'py>(
    map: &Map,
    origin: Position,
    target: Position,
    options: &Bound<'py, PyDict>,
) -> Result<Positions<'py>> {
    let py = options.py();
    let sight = Options::read(options, |options| sight(map, py, options))?;
    let tiles = sight.line(map.board(py).grid()?, point(origin), point(target))?;
    Ok(positions(py, &tiles))
}
