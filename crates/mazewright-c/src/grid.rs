//! A map: making it, its index, and saving it.

use std::sync::{RwLock, RwLockReadGuard, RwLockWriteGuard};

use mazewright::{Grid, Index, IndexMethod, Level};
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::boundary::{Changed, Failure, Out, Result, answer, call, list, listing, make, mw_status, need};
use crate::unit::{mw_unit, or_usual};
use crate::values::{NOWHERE, mw_point, whole};

/// The library's own limit, which must hold before the caller's costs are touched.
const MOST_TILES: u64 = 1 << 30;

/// A map of tiles, with its index if it has one.
///
/// Any number of threads may ask it questions at once. An edit waits for those, and they for it.
pub struct mw_grid(RwLock<Index>);

impl mw_grid {
    pub fn of(index: impl Into<Index>) -> Self {
        Self(RwLock::new(index.into()))
    }
}

#[inline]
pub fn read(grid: Option<&mw_grid>) -> Result<RwLockReadGuard<'_, Index>> {
    Ok(need("the grid", grid)?.0.read()?)
}

#[inline]
pub fn write(grid: Option<&mw_grid>) -> Result<RwLockWriteGuard<'_, Index>> {
    Ok(need("the grid", grid)?.0.write()?)
}

/// The size of a map.
#[repr(C)]
pub struct mw_size {
    /// Its columns.
    pub width: i32,
    /// Its rows, on all floors together.
    pub height: i32,
    /// Its floors.
    pub floors: i32,
}

/// The ends that came with a map. One that it lacks is (-1, -1).
#[repr(C)]
pub struct mw_ends {
    /// The start.
    pub start: mw_point,
    /// The first goal.
    pub goal: mw_point,
}

/// How an index finds a unit's routes. Each gives a cheapest one.
#[repr(i32)]
pub enum mw_index_method {
    /// It has no tables for the unit, and searches.
    MW_INDEX_METHOD_SEARCH = 0,
    /// For a maze with no loops.
    MW_INDEX_METHOD_TREE = 1,
    /// For plain ground that has not been edited.
    MW_INDEX_METHOD_HUB_LABELS = 2,
    /// For any other map.
    MW_INDEX_METHOD_OVERLAY = 3,
}

/// A level's grid, in which a cell is a tile and the walls between cells are fences.
pub fn with_ends(level: &Level, ends: Out<'_, mw_ends>) -> Result<mw_grid> {
    let grid = level.maze().map_or_else(|| level.to_grid(), |maze| maze.to_fenced_grid())?;
    let [start, goal] = [level.start(), level.goals().first().copied()].map(|end| end.map_or(NOWHERE, Into::into));
    if let Some(ends) = ends {
        ends.write(mw_ends { start, goal });
    }
    Ok(mw_grid::of(grid))
}

/// Makes a map from `width * height` costs, row by row. A cost is what it takes to enter a tile, and 0 is a wall.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_grid_new(
    width: i32,
    height: i32,
    costs: *const u16,
    grid: Out<Option<Box<mw_grid>>>,
) -> mw_status {
    make(grid, || {
        let (width, height) = (whole("a width", width)?, whole("a height", height)?);
        let tiles = u64::from(width) * u64::from(height);
        if tiles > MOST_TILES {
            return Err(Failure(mw_status::MW_TOO_LARGE, format!("{width}x{height} is past the limit of 2^30 tiles")));
        }
        let costs = unsafe { list("the list of costs", costs, tiles as usize) }?;
        Ok(mw_grid::of(Grid::from_costs(width, height, costs)?))
    })
}

/// Frees a map. No other thread may be using it.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_free(grid: Option<Box<mw_grid>>) {
    drop(grid);
}

/// Gives a map's size.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_size(grid: Option<&mw_grid>, size: Out<mw_size>) -> mw_status {
    answer(size, || {
        let index = read(grid)?;
        let grid = index.grid();
        let [width, height, floors] = [grid.width(), grid.height(), grid.floors()].map(u32::cast_signed);
        Ok(mw_size { width, height, floors })
    })
}

/// Builds the tables that make a unit's routes from one tile to another take microseconds. They follow every later edit.
///
/// Call it once for each kind of unit. It takes up to two seconds for a million tiles.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_add_index(grid: Changed<mw_grid>, unit: Option<&mw_unit>) -> mw_status {
    call(|| Ok(write(grid)?.add_unit(or_usual(unit))?))
}

/// Says how a unit's routes are found.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_index_method(
    grid: Option<&mw_grid>,
    unit: Option<&mw_unit>,
    method: Out<mw_index_method>,
) -> mw_status {
    answer(method, || {
        Ok(match read(grid)?.method_for(or_usual(unit)) {
            IndexMethod::Tree => mw_index_method::MW_INDEX_METHOD_TREE,
            IndexMethod::HubLabels => mw_index_method::MW_INDEX_METHOD_HUB_LABELS,
            IndexMethod::Overlay => mw_index_method::MW_INDEX_METHOD_OVERLAY,
            _ => mw_index_method::MW_INDEX_METHOD_SEARCH,
        })
    })
}

/// Writes a map as JSON, with the units of its index. With no index it is maze JSON, which the program reads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_grid_save(
    grid: Option<&mw_grid>,
    bytes: *mut u8,
    capacity: usize,
    count: Out<usize>,
) -> mw_status {
    unsafe {
        listing((bytes, capacity, count), |saved| {
            let index = read(grid)?;
            saved.of(if index.units().is_empty() {
                serde_json::to_vec(index.grid())
            } else {
                serde_json::to_vec(&*index)
            }?)
        })
    }
}

/// Makes a map from what `mw_grid_save` wrote, and builds its index again. `ends` may be null.
///
/// It also takes the maze JSON of any map that the program can read. A maze of square cells gets a tile for each cell, and
/// fences for its walls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mw_grid_load(
    bytes: *const u8,
    count: usize,
    ends: Out<mw_ends>,
    grid: Out<Option<Box<mw_grid>>>,
) -> mw_status {
    #[derive(Deserialize)]
    struct Keys {
        map: Option<IgnoredAny>,
    }
    make(grid, || {
        let saved = unsafe { saved_text(bytes, count) }?;
        if serde_json::from_slice::<Keys>(saved)?.map.is_none() {
            return with_ends(&serde_json::from_slice(saved)?, ends);
        }
        if let Some(ends) = ends {
            ends.write(mw_ends { start: NOWHERE, goal: NOWHERE });
        }
        Ok(mw_grid::of(serde_json::from_slice::<Index>(saved)?))
    })
}

/// An editor may have put a byte order mark before it.
pub unsafe fn saved_text<'a>(bytes: *const u8, count: usize) -> Result<&'a [u8]> {
    let saved = unsafe { list("what was saved", bytes, count) }?;
    Ok(saved.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(saved))
}
