//! A question together with the map that it is searched on.

use super::query::Rules;
use crate::base::geometry::Point;
use crate::map::either::MapRef;
use crate::map::graph::Graph;
use crate::map::grid::Grid;

pub(super) struct Task<'a> {
    pub(super) graph: Graph<'a>,
    /// The grid that the graph is of, if it is of one.
    pub(super) grid: Option<&'a Grid>,
    /// The same for a unit of size 1.
    pub(super) tiles: Option<&'a Grid>,
    /// The map that these stand in for.
    pub(super) real: MapRef<'a>,
    pub(super) start: Point,
    pub(super) goals: &'a [Point],
    pub(super) is_to_area: bool,
    pub(super) rules: Rules,
    /// Whether it can go on after its budget has run out.
    pub(super) may_resume: bool,
}

impl<'a> Task<'a> {
    /// The grid, if it is regular and the walk starts on land. It then stays there, and can take each step both ways.
    pub(super) fn land(&self) -> Option<&'a Grid> {
        self.grid.filter(|grid| grid.is_regular() && !grid.is_water(grid.layout().slot(self.start)))
    }
}
