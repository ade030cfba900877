//! The map of one step, as each kind of unit sees it.

use super::member::Member;
use crate::base::area::Area;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::graph::Graph;
use crate::map::grid::Grid;
use crate::map::unit::Unit;
use crate::navigate::pibt::agent_set::OFF_ROUTE;
use crate::navigate::search::Sealed;

/// On a map of so few slots a table costs about what a route does, and it knows every way round.
const SMALL_MAP: usize = 4096;

pub(super) struct Maps<'a> {
    pub(super) map: &'a dyn Sealed,
    pub(super) grid: &'a Grid,
    pub(super) moves: Moves,
    /// These three are by kind.
    pub(super) views: &'a [&'a Grid],
    pub(super) graphs: &'a [Graph<'a>],
    /// The unit, if the map is an index that has tables for it.
    pub(super) indexed: &'a [Option<Unit>],
}

impl Maps<'_> {
    pub(super) fn is_small(&self) -> bool {
        self.grid.layout().slots() <= SMALL_MAP
    }

    #[inline]
    pub(super) fn is_on_floor_of_goal(&self, member: &Member) -> bool {
        let surface = self.grid.surface(self.moves);
        surface.floor(member.at) == surface.floor(member.goal)
    }

    /// The square of the crow's flight between two tiles of one floor, in tiles. For hexagons it is four times that.
    #[inline]
    pub(super) fn flight(&self, from: Point, to: Point) -> u32 {
        let surface = self.grid.surface(self.moves);
        if surface.floor(from) != surface.floor(to) {
            return OFF_ROUTE;
        }
        let (across, down) = surface.gap(from, Area::at(to));
        let (across, down) = (u64::from(across).pow(2), u64::from(down).pow(2));
        let square = match surface.tile_size() {
            (2, _) => across + 3 * down,
            (_, 2) => 3 * across + down,
            _ => across + down,
        };
        square.min(u64::from(OFF_ROUTE - 1)) as u32
    }

    /// Where a route to a goal begins, if there can be one. An agent in a wall first steps out.
    pub(super) fn start_of(&self, member: &Member) -> Option<Point> {
        let (view, graph) = (self.views[member.kind as usize], &self.graphs[member.kind as usize]);
        if view.is_open(member.at) {
            return Some(member.at);
        }
        let (slot, regions) = (view.layout().slot(member.at), view.regions(self.moves).ok()?);
        let ways_out = graph.exits(slot).map(|side| graph.point(graph.step(slot, side)));
        ways_out.min_by_key(|&out| !regions.may_lead(view, out, member.goal))
    }
}
