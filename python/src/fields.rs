//! Costs and steps for every tile.

use mazewright::Point;
use mazewright_app::spread::{FieldOptions, FlowOptions, RangeOptions};
use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Plane, filled, offset, pair, plane, shaped};
use crate::map::Map;
use crate::options::{Options, Position, Value, point};
use crate::refusal::Result;

/// The costs, and the name of the moves.
type Costs<'py> = (Plane<'py, f64>, String);

#[pyfunction]
pub(crate) fn distances<'py>(
    map: &Map,
    sources: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<Costs<'py>> {
    let rules: FieldOptions = Options::read(options, Options::declared)?;
    let (sources, size) = (Vec::<Point>::of("sources", sources)?, map.size);
    let (costs, moves) = map.ask(options.py(), move |index, scratch| {
        let mut costs = filled(size, 0.0)?;
        rules.distances(index, &sources, &mut scratch.field)?.write_costs(&mut costs)?;
        Ok((costs, rules.unit.movement.on(index.level())))
    })?;
    Ok((plane(options.py(), size, costs), moves.to_string()))
}

#[pyfunction]
pub(crate) fn reach<'py>(map: &Map, start: Position, options: &Bound<'py, PyDict>) -> Result<Costs<'py>> {
    let (rules, limit): (RangeOptions, _) =
        Options::read(options, |options| Ok((options.declared()?, options.or("limit", u64::MAX)?)))?;
    let size = map.size;
    let (costs, moves) = map.ask(options.py(), move |index, scratch| {
        let mut costs = filled(size, f64::INFINITY)?;
        for (at, cost) in rules.reach(index, point(start), limit, &mut scratch.searcher)?.tiles() {
            costs[offset(size, at)] = cost.to_f64();
        }
        Ok((costs, rules.unit.movement.on(index.level())))
    })?;
    Ok((plane(options.py(), size, costs), moves.to_string()))
}

/// For each tile, the next one toward the sources or away from them, or else itself.
#[pyfunction]
pub(crate) fn flow<'py>(
    map: &Map,
    sources: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<Bound<'py, PyArray3<i64>>> {
    let rules: FlowOptions = Options::read(options, Options::declared)?;
    let (sources, size) = (Vec::<Point>::of("sources", sources)?, map.size);
    let steps = map.ask(options.py(), move |index, scratch| {
        let mut steps = filled(size, [0; 2])?;
        let keep = |at: Point, next: Option<Point>| steps[offset(size, at)] = pair(next.unwrap_or(at));
        rules.for_each_step(index, &sources, &mut scratch.field, keep)?;
        Ok(steps)
    })?;
    Ok(shaped(options.py(), [size.height as usize, size.width as usize, 2], steps.into_flattened()))
}
