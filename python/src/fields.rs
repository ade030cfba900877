//! Costs and steps for every tile.

use mazewright::{Area, Distances, Field, Grid, Moves, Point, RangeQuery};
use numpy::PyArray3;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arrays::{Plane, filled, offset, pair, plane, shaped};
use crate::map::Map;
use crate::options::{Options, Position, Value, point};
use crate::refusal::{Refusal, Result};
use crate::scratch::Rules;

/// Where a field spreads from.
struct Sources {
    tiles: Vec<Point>,
    /// What each starts with. Empty if they were not given.
    costs: Vec<u32>,
}

impl Sources {
    fn of(tiles: &Bound<'_, PyAny>, options: &mut Options<'_>) -> Result<Self> {
        let sources = Self { tiles: Value::of("sources", tiles)?, costs: options.list("source_costs")? };
        if !sources.costs.is_empty() && sources.costs.len() != sources.tiles.len() {
            let cause = format!("source_costs has {} costs for {} sources", sources.costs.len(), sources.tiles.len());
            return Err(Refusal::of_value(format!("{cause}; give one for each")));
        }
        Ok(sources)
    }

    fn spread<'a>(&self, field: &'a mut Field, grid: &'a Grid) -> Result<Distances<'a>> {
        if self.costs.is_empty() {
            return Ok(field.toward(grid, &self.tiles)?);
        }
        let weighted: Vec<(Point, u32)> = self.tiles.iter().copied().zip(self.costs.iter().copied()).collect();
        Ok(field.toward_weighted(grid, &weighted)?)
    }
}

/// The costs, and the name of the moves.
type Costs<'py> = (Plane<'py, f64>, String);

#[pyfunction]
pub(crate) fn distances<'py>(
    map: &Map,
    sources: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> Result<Costs<'py>> {
    let (rules, sources) = Options::read(options, |options| Ok((Rules::of(options)?, Sources::of(sources, options)?)))?;
    let size = map.size;
    let (costs, moves) = map.ask(options.py(), move |board, scratch| {
        let moves = rules.movement.on(board.level());
        let mut costs = filled(size, 0.0)?;
        sources.spread(scratch.field(rules, board.level()), board.grid()?)?.write_costs(&mut costs)?;
        Ok((costs, moves))
    })?;
    Ok((plane(options.py(), size, costs), moves.to_string()))
}

#[pyfunction]
pub(crate) fn reach<'py>(map: &Map, start: Position, options: &Bound<'py, PyDict>) -> Result<Costs<'py>> {
    let (rules, stops): (Rules, Vec<Point>) =
        Options::read(options, |options| Ok((Rules::of(options)?, options.or("stop_at", Vec::new())?)))?;
    let size = map.size;
    let (costs, moves) = map.ask(options.py(), move |board, scratch| {
        let moves: Moves = rules.movement.on(board.level());
        let mut query = RangeQuery::new(point(start), rules.limit).moves(moves).unit_size(rules.unit_size);
        if let Some(profile) = &rules.profile {
            query = query.profile(profile);
        }
        let mut costs = filled(size, f64::INFINITY)?;
        for (at, cost) in scratch.searcher.reach(board.grid()?, query.avoid(&rules.avoid).stop_at(&stops))?.tiles() {
            costs[offset(size, at)] = cost.to_f64();
        }
        Ok((costs, moves))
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
    let (rules, sources, flees) = Options::read(options, |options| {
        Ok((Rules::of(options)?, Sources::of(sources, options)?, options.or("flee", false)?))
    })?;
    if flees && !sources.costs.is_empty() {
        return Err(Refusal::of_value("pursuers cannot start with a cost; leave out source_costs= or flee="));
    }
    let size = map.size;
    let steps = map.ask(options.py(), move |board, scratch| {
        let mut steps = filled(size, [0; 2])?;
        let mut fill = |next: &dyn Fn(Point) -> Option<Point>| {
            for at in Area::new((0, 0), (size.width - 1, size.height - 1)).points() {
                steps[offset(size, at)] = pair(next(at).unwrap_or(at));
            }
        };
        let field = scratch.field(rules, board.level());
        if flees {
            let escape = field.away_from(board.grid()?, &sources.tiles)?;
            fill(&|at| escape.next(at));
        } else {
            let distances = sources.spread(field, board.grid()?)?;
            fill(&|at| distances.next(at));
        }
        Ok(steps)
    })?;
    Ok(shaped(options.py(), [size.height as usize, size.width as usize, 2], steps.into_flattened()))
}
