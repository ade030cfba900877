//! Field of view and line of sight, in integers.
//!
//! This is symmetric shadowcasting (Albert Ford, 2020). Invariant: an open tile is seen exactly when the line between
//! the two centres, nudged a hair to one side, passes only through open tiles in the rows between them. That does not
//! depend on which end looks.

use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::map::grid::Grid;
use crate::store::bits::Bits;
use crate::store::layout::Layout;

/// Works out fields of view, and reuses its memory.
///
/// ```
/// use mazewright::{Grid, Sight};
///
/// let grid = Grid::from_fn(9, 9, |at| at != (4, 3).into())?;
/// let mut sight = Sight::new();
/// let view = sight.look(&grid, (4, 4), 6)?;
/// assert!(view.contains((4, 3)) && !view.contains((4, 1)));
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Sight {
    tiles: Vec<Point>,
    slots: Vec<u32>,
    seen: Bits,
    beams: Vec<Beam>,
}

/// What can be seen from one tile. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    sight: &'a Sight,
    grid: &'a Grid,
}

/// The light that reaches a row of one quadrant, between two slopes.
#[derive(Clone, Copy, Debug)]
struct Beam {
    depth: i64,
    low: Slope,
    high: Slope,
}

/// So many columns across in so many rows.
#[derive(Clone, Copy, Debug)]
struct Slope {
    columns: i64,
    rows: i64,
}

impl Slope {
    /// Through the low edge of a tile.
    fn before(column: i64, depth: i64) -> Self {
        Self { columns: 2 * column - 1, rows: 2 * depth }
    }

    /// The column that this slope is in at a depth. On an edge, the higher one.
    #[inline]
    fn column_at(self, depth: i64) -> i64 {
        (2 * depth * self.columns + self.rows).div_euclid(2 * self.rows)
    }

    fn mirrored(self) -> Self {
        Self { columns: -self.columns, ..self }
    }
}

impl Sight {
    /// A sight that has not been used yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tiles within `radius` that can be seen from `from`, the walls that stop the view included.
    ///
    /// # Errors
    /// If `from` is off the map.
    pub fn look<'a>(&'a mut self, grid: &'a Grid, from: impl Into<Point>, radius: u32) -> Result<View<'a>> {
        self.fill(grid, from.into(), radius)?;
        Ok(View { sight: self, grid })
    }

    fn fill(&mut self, grid: &Grid, from: Point, radius: u32) -> Result<()> {
        grid.slot_on_map("the viewer", from)?;
        self.slots.drain(..).for_each(|slot| self.seen.put(slot as usize, false));
        self.tiles.clear();
        self.seen.grow(grid.layout().slots())?;
        self.reveal(grid.layout(), from);
        let radius = i64::from(radius.min(grid.width() + grid.height()));
        for facing in Direction::STRAIGHT {
            let low = Slope { columns: -1, rows: 1 };
            let high = Slope { columns: 1, rows: 1 };
            self.beams.push(Beam { depth: 1, low, high });
            while let Some(beam) = self.beams.pop() {
                if beam.depth <= radius {
                    self.light_row(grid, from.advance(facing, beam.depth as u32), facing.turned(2), beam, radius);
                }
            }
        }
        Ok(())
    }

    /// Lights one row, whose column 0 is `middle`, and queues the beams that get through it.
    #[inline]
    fn light_row(&mut self, grid: &Grid, middle: Point, across: Direction, beam: Beam, radius: i64) {
        let Beam { depth, low, high } = beam;
        let first = low.column_at(depth);
        let last = -high.mirrored().column_at(depth);
        let mut gap_from = None;
        for column in first..=last {
            let at = middle.advance(across, column as u32);
            let is_open = grid.is_open(at);
            let is_centre_lit = column * low.rows >= depth * low.columns && column * high.rows <= depth * high.columns;
            if (is_centre_lit || !is_open) && column * column + depth * depth <= radius * radius {
                self.reveal(grid.layout(), at);
            }
            if is_open && gap_from.is_none() {
                gap_from = Some(if column == first { low } else { Slope::before(column, depth) });
            } else if let Some(low) = gap_from.take_if(|_| !is_open) {
                self.beams.push(Beam { depth: depth + 1, low, high: Slope::before(column, depth) });
            }
        }
        self.beams.extend(gap_from.map(|low| Beam { depth: depth + 1, low, high }));
    }

    #[inline]
    fn reveal(&mut self, layout: Layout, at: Point) {
        if layout.contains(at) && !self.seen.get(layout.slot(at)) {
            self.seen.set(layout.slot(at));
            self.slots.push(layout.slot(at) as u32);
            self.tiles.push(at);
        }
    }
}

impl<'a> View<'a> {
    /// Whether a tile is seen.
    pub fn contains(self, at: impl Into<Point>) -> bool {
        let at = at.into();
        let layout = self.grid.layout();
        layout.contains(at) && self.sight.seen.get(layout.slot(at))
    }

    /// Every tile that is seen, once each.
    pub fn tiles(self) -> &'a [Point] {
        &self.sight.tiles
    }
}

impl Grid {
    /// Whether two tiles can see each other, at any distance. For open tiles it agrees with [`Sight`].
    pub fn has_line_of_sight(&self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let (from, to) = (from.into(), to.into());
        if !self.layout().contains(from) || !self.layout().contains(to) {
            return false;
        }
        let (dx, dy) = (i64::from(to.x) - i64::from(from.x), i64::from(to.y) - i64::from(from.y));
        let rows = dx.abs().max(dy.abs());
        // A line along an edge may pass on either side, but on the same side all the way.
        [1, -1].into_iter().any(|nudge| {
            let offset =
                |columns: i64, depth| (nudge * Slope { columns: nudge * columns, rows }.column_at(depth)) as i32;
            (1..rows).all(|depth| self.is_open(from.shifted(offset(dx, depth), offset(dy, depth))))
        })
    }
}
