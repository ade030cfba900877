//! Fields of view, and lines of sight.

use mazewright_app::sight::{LineOptions, SightOptions, ViewOptions};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Plane, Positions, filled, offset, plane, positions};
use crate::map::Map;
use crate::options::{Options, Position, point};
use crate::refusal::Result;

#[pyfunction]
pub(crate) fn view<'py>(map: &Map, origin: Position, options: &Bound<'py, PyDict>) -> Result<Plane<'py, bool>> {
    let rules: ViewOptions = Options::read(options, Options::declared)?;
    let size = map.size;
    let seen = map.ask(options.py(), move |index, _| {
        let mut seen = filled(size, false)?;
        for at in rules.view(index.level(), point(origin))? {
            seen[offset(size, at)] = true;
        }
        Ok(seen)
    })?;
    Ok(plane(options.py(), size, seen))
}

#[pyfunction]
pub(crate) fn can_see(map: &Map, origin: Position, target: Position, options: &Bound<'_, PyDict>) -> Result<bool> {
    let rules: SightOptions = Options::read(options, Options::declared)?;
    Ok(rules.can_see(map.index(options.py()).level(), point(origin), point(target))?)
}

#[pyfunction]
pub(crate) fn line<'py>(
    map: &Map,
    origin: Position,
    target: Position,
    options: &Bound<'py, PyDict>,
) -> Result<Positions<'py>> {
    let rules: LineOptions = Options::read(options, Options::declared)?;
    let tiles = rules.line(map.index(options.py()).level(), point(origin), point(target))?;
    Ok(positions(options.py(), &tiles))
}
