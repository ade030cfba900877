//! Fields of view, and lines of sight.

use mazewright::{Direction, Grid, Level, Moves, Point, Sight};

use crate::error::{Cause, Result};
use crate::options::options;

const USUAL_CONE: u32 = 90;

options! {
    /// The rules of a straight line.
    pub struct LineOptions {
        /// It matters only whether they are on hexagons.
        moves: Option<Moves> = None,
    }
}

options! {
    /// The rules of a line of sight.
    pub struct SightOptions {
        ..line: LineOptions,
        /// How far one can see. The default is across the whole map.
        radius: Option<u32> = None,
    }
}

options! {
    /// The rules of a field of view.
    pub struct ViewOptions {
        ..sight: SightOptions,
        /// Make the view a cone that points this way.
        facing: Option<Direction> = None,
        /// The width of the cone. The default is 90.
        degrees: Option<u32> = None,
    }
}

impl LineOptions {
    fn on<'a>(&self, level: &'a Level) -> Result<(Sight, &'a Grid)> {
        let grid = level.grid().ok_or(Cause::NeedsTiles)?;
        Ok((Sight::new().moves(self.moves.unwrap_or(level.moves())), grid))
    }

    /// The tiles of a straight line, whatever is in the way.
    ///
    /// # Errors
    /// If the level is not of tiles, or an end is off it.
    pub fn line(&self, level: &Level, from: Point, to: Point) -> Result<Vec<Point>> {
        let (sight, grid) = self.on(level)?;
        Ok(sight.line(grid, from, to)?)
    }
}

impl SightOptions {
    fn radius_on(&self, level: &Level) -> u32 {
        self.radius.unwrap_or(level.width() + level.height())
    }

    /// Whether two tiles are within the radius, with nothing opaque between them.
    ///
    /// # Errors
    /// As [`LineOptions::line`].
    pub fn can_see(&self, level: &Level, from: Point, to: Point) -> Result<bool> {
        let (sight, grid) = self.line.on(level)?;
        Ok(sight.can_see(grid, from, to, self.radius_on(level))?)
    }
}

impl ViewOptions {
    /// The tiles that can be seen from a position.
    ///
    /// # Errors
    /// As [`LineOptions::line`], or if a cone has no direction.
    pub fn view(&self, level: &Level, from: Point) -> Result<Vec<Point>> {
        let ((mut sight, grid), radius) = (self.sight.line.on(level)?, self.sight.radius_on(level));
        let view = match (self.facing, self.degrees) {
            (Some(facing), degrees) => sight.cone(grid, from, radius, facing, degrees.unwrap_or(USUAL_CONE))?,
            (None, Some(_)) => return Err(Cause::ConeWithoutDirection.into()),
            (None, None) => sight.look(grid, from, radius)?,
        };
        Ok(view.tiles().to_vec())
    }
}
