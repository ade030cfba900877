//! Flow fields.

use std::sync::Mutex;

use mazewright::{Area, Field, Index, Point};

use crate::boundary::{Changed, Out, Result, answer, call, list, listing, lock, make, mw_status};
use crate::grid::{mw_grid, read};
use crate::unit::{mw_unit, or_usual};
use crate::values::{limit, mw_point, points, whole};

/// A flow field, or Dijkstra map: the way from every tile to the nearest of some sources. One serves any number of agents.
///
/// It works only when its sources or the map have changed. Calls on one field take turns.
pub struct mw_field(Mutex<Kept>);

struct Kept {
    field: Field,
    sources: Vec<Point>,
    /// The same, each with the cost that it starts with.
    weighted: Vec<(Point, u32)>,
}

fn with<T>(
    field: Option<&mw_field>,
    grid: Option<&mw_grid>,
    work: impl FnOnce(&mut Kept, &Index) -> Result<T>,
) -> Result<T> {
    work(&mut *lock("the field", field.map(|field| &field.0))?, &*read(grid)?)
}

/// Makes a field with no sources. With a `range` other than 0, it leaves out the tiles from which the way costs more.
#[unsafe(no_mangle)]
pub extern "C" fn mw_field_new(unit: Option<&mw_unit>, range: i32, field: Out<Option<Box<mw_field>>>) -> mw_status {
    make(field, || {
        let unit = or_usual(unit);
        let field = Field::new(unit.moves()).unit(unit).range(limit("a range", range)?);
        Ok(mw_field(Mutex::new(Kept { field, sources: Vec::new(), weighted: Vec::new() })))
    })
}

/// Frees a field.
#[unsafe(no_mangle)]
pub extern "C" fn mw_field_free(field: Option<Box<mw_field>>) {
    drop(field);
}

/// Sets what a field leads to, or flees from. `costs` is null, or has what each source starts with, so that one with less
/// has a head start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_field_set_sources(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    sources: *const mw_point,
    costs: *const i32,
    count: usize,
) -> mw_status {
    call(|| {
        with(field, grid, |kept, index| {
            let sources = unsafe { points("the source", sources, count, index.grid()) }?;
            let costs = unsafe { list("the list of costs", costs, if costs.is_null() { 0 } else { count }) }?;
            costs.iter().try_for_each(|&cost| whole("a source's cost", cost).map(drop))?;
            let costs = costs.iter().map(|cost| cost.cast_unsigned()).chain(std::iter::repeat(0));
            sources.clone_into(&mut kept.sources);
            kept.weighted.clear();
            kept.weighted.extend(sources.iter().copied().zip(costs));
            Ok(())
        })
    })
}

/// Closes some tiles for this field, in place of the last such list. An agent that stands on one still gets its next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_field_set_avoided(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    tiles: *const mw_point,
    count: usize,
) -> mw_status {
    call(|| {
        with(field, grid, |kept, index| {
            kept.field.set_avoided(unsafe { points("a tile to avoid", tiles, count, index.grid()) }?);
            Ok(())
        })
    })
}

/// Gives the next tile toward the nearest source. On a source, or with no way to one, it is the same tile.
#[unsafe(no_mangle)]
pub extern "C" fn mw_field_next(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    from: mw_point,
    next: Out<mw_point>,
) -> mw_status {
    answer(next, || {
        with(field, grid, |kept, index| {
            let from = from.on("the position", index.grid())?;
            Ok(kept.field.toward_weighted(index, &kept.weighted)?.next(from).unwrap_or(from).into())
        })
    })
}

/// Gives the next tile away from the sources, toward open space. Where it is best to stay, it is the same tile.
#[unsafe(no_mangle)]
pub extern "C" fn mw_field_flee(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    from: mw_point,
    next: Out<mw_point>,
) -> mw_status {
    answer(next, || {
        with(field, grid, |kept, index| {
            let from = from.on("the position", index.grid())?;
            Ok(kept.field.away_from(index, &kept.sources)?.next(from).unwrap_or(from).into())
        })
    })
}

/// Gives what the way to the nearest source costs. With no way it is infinite.
#[unsafe(no_mangle)]
pub extern "C" fn mw_field_cost(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    from: mw_point,
    cost: Out<f64>,
) -> mw_status {
    answer(cost, || {
        with(field, grid, |kept, index| {
            let from = from.on("the position", index.grid())?;
            Ok(kept
                .field
                .toward_weighted(index, &kept.weighted)?
                .cost(from)
                .map_or(f64::INFINITY, |cost| cost.to_f64()))
        })
    })
}

/// Writes that cost for every tile, row by row.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_field_costs(
    field: Changed<mw_field>,
    grid: Option<&mw_grid>,
    costs: *mut f64,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((costs, capacity, count), |costs| {
            with(field, grid, |kept, index| {
                let distances = kept.field.toward_weighted(index, &kept.weighted)?;
                let tiles = Area::new((0, 0), (index.grid().width() - 1, index.grid().height() - 1)).points();
                costs.of(tiles.map(|at| distances.cost(at).map_or(f64::INFINITY, |cost| cost.to_f64())))
            })
        })
    }
}
