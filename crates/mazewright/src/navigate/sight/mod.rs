//! Field of view and line of sight, in integers.
//!
//! Invariant: a clear tile is seen exactly when the line between the two centres, nudged a hair to one side, passes only
//! through clear tiles in the rows between them. That does not depend on which end looks.

mod line;
mod screens;
mod sector;
mod shadows;

use self::line::{Line, is_clear_between_squares};
use self::screens::is_unscreened;
use self::sector::{is_in_cone, is_within};
use self::shadows::Shadows;
use crate::base::error::{Error, Result};
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::map::surface::{Spot, Surface};

/// Works out fields of view, and reuses its memory.
///
/// Sight is stopped by whatever [is opaque](Grid::is_opaque), be it a tile or [an edge](Grid::is_edge_opaque). It goes the
/// shorter way round joined edges, through no link, and to no other floor.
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
#[doc(alias("field of view", "FOV", "shadowcasting", "visibility"))]
pub struct Sight {
    moves: Moves,
    shadows: Shadows,
}

/// What can be seen from one tile. It borrows the grid, so it cannot outlast an edit.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    shadows: &'a Shadows,
    grid: &'a Grid,
}

impl Sight {
    /// A sight for square tiles, on which a radius is measured in a straight line.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes it a sight for the tiles that these moves are on. On hexagons a radius counts steps.
    #[must_use]
    pub fn moves(mut self, moves: Moves) -> Self {
        self.set_moves(moves);
        self
    }

    pub(crate) fn set_moves(&mut self, moves: Moves) {
        self.moves = moves;
    }

    /// The tiles within `radius` that can be seen from `from`, the walls that stop the view included.
    ///
    /// # Errors
    /// If `from` is off the map, or hexagons do not fit it.
    pub fn look<'a>(&'a mut self, grid: &'a Grid, from: impl Into<Point>, radius: u32) -> Result<View<'a>> {
        self.fill(grid, from.into(), radius)?;
        Ok(View { shadows: &self.shadows, grid })
    }

    fn fill(&mut self, grid: &Grid, from: Point, radius: u32) -> Result<()> {
        self.shadows.cast(grid, self.surface(grid, from)?, from, radius, |_| true)
    }

    /// The part of [`look`](Self::look) that lies in a cone so many degrees wide, its edges included.
    ///
    /// ```
    /// use mazewright::{Direction, Grid, Sight};
    ///
    /// let (grid, mut sight) = (Grid::new(9, 9)?, Sight::new());
    /// let view = sight.cone(&grid, (4, 4), 4, Direction::East, 90)?;
    /// assert!(view.contains((6, 2)) && !view.contains((5, 2)));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`look`](Self::look), or if the cone is wider than 360 degrees.
    pub fn cone<'a>(
        &'a mut self,
        grid: &'a Grid,
        from: impl Into<Point>,
        radius: u32,
        facing: Direction,
        degrees: u32,
    ) -> Result<View<'a>> {
        if degrees > 360 {
            return Err(Error::invalid(format!("a cone cannot be {degrees} degrees wide")).with_fix("use 0 to 360"));
        }
        let from = from.into();
        let surface = self.surface(grid, from)?;
        self.shadows.cast(grid, surface, from, radius, is_in_cone(surface, facing, degrees))?;
        Ok(View { shadows: &self.shadows, grid })
    }

    /// Whether two tiles are within `radius`, with nothing opaque between them. For clear tiles it agrees with
    /// [`look`](Self::look).
    ///
    /// # Errors
    /// If a tile is off the map, or hexagons do not fit it.
    pub fn can_see(&self, grid: &Grid, from: impl Into<Point>, to: impl Into<Point>, radius: u32) -> Result<bool> {
        let (from, to) = (from.into(), to.into());
        let surface = self.surface(grid, from)?;
        grid.slot_on_map("the target", to)?;
        let is_near = |offset: Spot| is_within(surface, offset, radius.into());
        Ok(Line::all(surface, from, to).any(|line| is_near(line.offset()) && is_clear(grid, surface, from, line)))
    }

    /// The tiles of a straight line, with both its ends, whatever is in the way. Between floors there are none.
    ///
    /// Where a line runs between tiles it takes the side that is clear, so a shot goes where its archer can see.
    ///
    /// ```
    /// use mazewright::{Grid, Point, Sight};
    ///
    /// let grid = Grid::from_fn(3, 2, |at| at != (1, 1).into())?;
    /// assert_eq!(Sight::new().line(&grid, (0, 0), (2, 1))?, [(0, 0), (1, 0), (2, 1)].map(Point::from));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`can_see`](Self::can_see).
    pub fn line(&self, grid: &Grid, from: impl Into<Point>, to: impl Into<Point>) -> Result<Vec<Point>> {
        let (from, to) = (from.into(), to.into());
        let surface = self.surface(grid, from)?;
        grid.slot_on_map("the target", to)?;
        // Down a ragged edge of hexagons, one side of a line is off the map.
        let on_map = Line::all(surface, from, to).filter(|line| line.tiles().all(|at| grid.layout().contains(at)));
        Ok(on_map.min_by_key(|line| !line.is_clear(grid)).into_iter().flat_map(Line::tiles).collect())
    }

    /// Calls `visit` with each tile that [can see](Self::can_see) this one.
    pub(crate) fn for_each_viewpoint(
        &mut self,
        grid: &Grid,
        target: Point,
        radius: u32,
        mut visit: impl FnMut(Point),
    ) -> Result<()> {
        self.fill(grid, target, radius)?;
        for &at in self.shadows.tiles() {
            // An opaque tile shows as soon as any part of it is lit.
            if !grid.is_opaque(at) || self.can_see(grid, at, target, radius)? {
                visit(at);
            }
        }
        Ok(())
    }

    #[inline]
    fn surface(&self, grid: &Grid, from: Point) -> Result<Surface> {
        grid.slot_on_map("the viewer", from)?;
        grid.check_moves(self.moves)?;
        Ok(grid.surface(self.moves).on_floor_of(from))
    }
}

#[inline]
fn is_clear(grid: &Grid, surface: Surface, from: Point, line: Line) -> bool {
    line.is_clear(grid) && is_unscreened(grid, surface, from, line.offset())
}

impl<'a> View<'a> {
    /// Whether a tile is seen.
    pub fn contains(self, at: impl Into<Point>) -> bool {
        let at = at.into();
        let layout = self.grid.layout();
        layout.contains(at) && self.shadows.is_seen(layout.slot(at))
    }

    /// Every tile that is seen, once each.
    pub fn tiles(self) -> &'a [Point] {
        self.shadows.tiles()
    }
}

impl Grid {
    /// Whether two square tiles can see each other, at any distance. For clear tiles it agrees with [`Sight`].
    pub fn has_line_of_sight(&self, from: impl Into<Point>, to: impl Into<Point>) -> bool {
        let (from, to) = (from.into(), to.into());
        if !self.layout().contains(from) || !self.layout().contains(to) {
            return false;
        }
        let surface = self.surface(Moves::Four);
        if surface.is_flat() && !self.has_opaque_edges() {
            return is_clear_between_squares(self, from, to);
        }
        Line::all(surface, from, to).any(|line| is_clear(self, surface, from, line))
    }
}
