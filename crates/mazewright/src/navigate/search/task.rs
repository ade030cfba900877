//! A question together with the map that it is searched on.

use super::query::Rules;
use crate::base::geometry::Point;
use crate::map::grid::Grid;

/// The map, with its tiles if it has any, and the question.
pub(super) struct Task<'a, G> {
    pub(super) graph: &'a G,
    pub(super) grid: Option<&'a Grid>,
    /// For a large unit, the grid that `grid` stands in for.
    pub(super) real_grid: Option<&'a Grid>,
    pub(super) start: Point,
    pub(super) goals: &'a [Point],
    pub(super) rules: Rules,
}

impl<'a, G> Task<'a, G> {
    /// The grid, if the walk starts on land. It then stays there, and can take each of its steps both ways.
    pub(super) fn land(&self) -> Option<&'a Grid> {
        self.grid.filter(|grid| !grid.is_water(grid.layout().slot(self.start)))
    }
}
