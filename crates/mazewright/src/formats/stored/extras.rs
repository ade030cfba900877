//! What version 2 adds to a stored grid: kinds, opacity and wiring.

use serde::{Deserialize, Serialize};

use super::{damaged, push_byte};
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::wording::Wording;
use crate::map::grid::{Grid, Opacity};

/// A key that is misspelt would drop a rule in silence, so it is refused.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Extras {
    wrap: Option<String>,
    /// Two hexadecimal digits a tile, or no rows at all.
    kinds: Vec<String>,
    opaque: Vec<Point>,
    clear: Vec<Point>,
    one_way: Vec<(Point, Direction)>,
    links: Vec<(Point, Point, u32)>,
}

impl Extras {
    /// `None` if the grid has none.
    pub(super) fn of(grid: &Grid) -> Option<Self> {
        if grid.is_regular() && !grid.has_kinds() && !grid.has_opacities() {
            return None;
        }
        let tiles = || Point::all(grid.width(), grid.height());
        let with = |opacity| tiles().filter(|&at| grid.opacity(grid.layout().slot(at)) == opacity).collect();
        let mut kinds = Vec::new();
        if grid.has_kinds() {
            kinds.resize(grid.height() as usize, String::new());
            tiles().for_each(|at| push_byte(&mut kinds[at.y as usize], grid.kind(at)));
        }
        Some(Self {
            wrap: Some(grid.wrap().to_string()),
            kinds,
            opaque: with(Opacity::Opaque),
            clear: with(Opacity::Clear),
            one_way: grid.one_way_tiles().collect(),
            links: grid.links().collect(),
        })
    }

    pub(super) fn apply(self, grid: &mut Grid) -> Result<()> {
        self.apply_kinds(grid)?;
        if let Some(wrap) = self.wrap {
            grid.set_wrap(wrap.parse()?);
        }
        for (tiles, opacity) in [(self.opaque, Opacity::Opaque), (self.clear, Opacity::Clear)] {
            tiles.into_iter().try_for_each(|at| grid.set_opacity(at, opacity))?;
        }
        self.one_way.into_iter().try_for_each(|(at, way)| grid.set_one_way(at, Some(way)))?;
        // A game may have been saved while an end of a link was closed.
        self.links.into_iter().try_for_each(|(from, to, cost)| grid.put_link(from, to, cost))
    }

    fn apply_kinds(&self, grid: &mut Grid) -> Result<()> {
        if self.kinds.is_empty() {
            return Ok(());
        }
        let fits = |row: &String| row.len() == 2 * grid.width() as usize;
        if self.kinds.len() != grid.height() as usize || !self.kinds.iter().all(fits) {
            return Err(damaged("\"kinds\" does not have two digits for each tile of \"rows\""));
        }
        for at in Point::all(grid.width(), grid.height()) {
            let digit = |index: usize| char::from(self.kinds[at.y as usize].as_bytes()[index]).to_digit(16);
            let (Some(high), Some(low)) = (digit(2 * at.x as usize), digit(2 * at.x as usize + 1)) else {
                return Err(damaged(Wording::about("the tile", at, "has a kind that is not two hexadecimal digits")));
            };
            grid.set_kind(at, (16 * high + low) as u8)?;
        }
        Ok(())
    }
}
