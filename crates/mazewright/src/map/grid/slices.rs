//! A grid from a slice of costs, and back.

use std::ops::MulAssign;

use bytemuck::Pod;

use super::Grid;
use super::terrain::Terrain;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::whole_cost::WholeCost;
use crate::base::wording::Wording;
use crate::store::bits::{from_bytes, to_bytes};
use crate::store::limits::{check_tiles, zeroed};

impl Grid {
    /// A grid from the cost of entering each tile, row by row, with 0 for a wall.
    ///
    /// ```
    /// use mazewright::Grid;
    ///
    /// let grid = Grid::from_costs(3, 2, &[1, 0, 1, 1, 9, 1])?;
    /// assert_eq!((grid.cost((1, 0)), grid.cost((1, 1))), (None, Some(9)));
    /// assert_eq!(grid.to_costs()?, [1, 0, 1, 1, 9, 1]);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Grid::new`], and if there is not one cost from 0 to 65,535 for each tile.
    pub fn from_costs<T: WholeCost>(width: u32, height: u32, costs: &[T]) -> Result<Self> {
        if let Some(bytes) = T::as_bytes(costs) {
            return Self::from_bytes(width, height, bytes);
        }
        let bytes: Vec<u8> = costs.iter().map(|&cost| u8::try_from(cost.into()).unwrap_or(u8::MAX)).collect();
        let mut grid = Self::from_bytes(width, height, &bytes)?;
        for (at, &cost) in Point::all(width, height).zip(costs).filter(|&(_, &cost)| u8::try_from(cost.into()).is_err())
        {
            grid.put_cost(at, cost.into())?;
        }
        Ok(grid)
    }

    fn from_bytes(width: u32, height: u32, costs: &[u8]) -> Result<Self> {
        check_tiles(width.into(), height.into())?;
        check_length(costs.len(), width, height)?;
        let rows = || (0..height).zip(costs.chunks_exact(width as usize));
        let mut grid = Self::from_bits(width, height, |layout, open| {
            for (y, row) in rows() {
                for (index, bytes) in row.chunks(64).enumerate() {
                    open.or_word(layout.row(y) + 64 * index, from_bytes(bytes));
                }
            }
        })?;
        if costs.iter().copied().fold(0, u8::max) > 1 {
            let mut surcharges: Vec<u8> = zeroed(Terrain::length(grid.layout.slots()))?;
            for (y, row) in rows() {
                for (surcharge, cost) in surcharges[grid.layout.row(y)..].iter_mut().zip(row) {
                    *surcharge = cost.saturating_sub(1);
                }
            }
            grid.terrain = Terrain::of_surcharges(surcharges, &grid.open);
        }
        Ok(grid)
    }

    /// The cost of entering each tile, row by row, with 0 for a wall. It does not tell water from land.
    ///
    /// # Errors
    /// If a cost does not fit in a byte, or memory cannot be had.
    pub fn to_costs(&self) -> Result<Vec<u8>> {
        if self.terrain.range().1 > u8::MAX.into() {
            return Err(
                Error::too_large("this map has costs past 255, which no byte holds").with_fix("use to_wide_costs")
            );
        }
        self.costs_as(|cost| cost as u8)
    }

    /// The same, for costs up to 65,535.
    ///
    /// # Errors
    /// If memory cannot be had.
    pub fn to_wide_costs(&self) -> Result<Vec<u16>> {
        self.costs_as(|cost| cost)
    }

    fn costs_as<T: Pod + From<u8> + MulAssign>(&self, narrow: impl Fn(u16) -> T) -> Result<Vec<T>> {
        let width = self.width() as usize;
        let mut costs: Vec<T> = zeroed(width * self.height() as usize)?;
        for (y, row) in (0..).zip(costs.chunks_exact_mut(width)) {
            let first = self.layout.row(y);
            for (index, costs) in row.chunks_mut(64).enumerate() {
                costs
                    .iter_mut()
                    .zip(to_bytes(self.open.word(first + 64 * index)))
                    .for_each(|(cost, bit)| *cost = bit.into());
            }
            if self.has_terrain() {
                (first..).zip(row).for_each(|(slot, cost)| *cost *= narrow(self.terrain(slot)));
            }
        }
        Ok(costs)
    }
}

/// Refuses a slice that does not have one value for each tile.
pub(crate) fn check_length(length: usize, width: u32, height: u32) -> Result<()> {
    let tiles = width as usize * height as usize;
    if length == tiles {
        return Ok(());
    }
    let cause = Wording::by_axes(|axes| {
        format!("a {} map has {tiles} tiles, and there are {length} values", axes.size(width, height))
    });
    Err(Error::invalid(cause).with_fix("give one value for each tile, row by row"))
}
