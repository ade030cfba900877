//! The tables of an index for one kind of unit.

use super::Detail;
use super::budget::IndexBudget;
use super::built::{Built, Method};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::unit::Unit;
use crate::navigate::derived_maps::DerivedGrids;
use crate::navigate::search::{Answer, Solver, Status, Tables, straighten};

#[derive(Clone)]
pub(super) struct UnitTables {
    pub(super) unit: Unit,
    /// The grid as the unit sees it, which the tables are of.
    view: DerivedGrids,
    pub(super) built: Built,
}

impl UnitTables {
    pub(super) fn new(grid: &Grid, unit: Unit, budget: IndexBudget) -> Result<Self> {
        grid.check_unit(&unit.body, unit.moves)?;
        let mut view = DerivedGrids::default();
        view.refresh(grid, &unit.body, &[], None)?;
        let built = Built::new(view.seen(grid).positions, unit.moves, budget)?;
        Ok(Self { unit, view, built })
    }

    /// Catches up with the edits of the grid. Tables that were lost to a failure are built again.
    pub(super) fn refresh(old: Option<Self>, grid: &Grid, unit: &Unit, budget: IndexBudget) -> Result<Self> {
        let (mut view, built) = old.map_or((DerivedGrids::default(), None), |old| (old.view, Some(old.built)));
        view.refresh(grid, &unit.body, &[], None)?;
        let built = Built::refresh(built, view.seen(grid).positions, unit.moves, budget)?;
        Ok(Self { unit: unit.clone(), view, built })
    }

    /// The grid as the unit sees it, if the tables cover both ends: those on land, which is all that a walk from land
    /// can reach.
    #[inline]
    pub(super) fn covering<'a>(&'a self, grid: &'a Grid, ends: [Point; 2]) -> Option<&'a Grid> {
        let seen = self.view.seen(grid).positions;
        ends.iter().all(|&end| seen.is_open(end) && !seen.is_water(seen.layout().slot(end))).then_some(seen)
    }

    /// Returns false if the tables do not have the answer.
    pub(super) fn look_up(
        &self,
        real: &Grid,
        ends: [Point; 2],
        detail: Detail,
        answer: &mut Answer,
        scratch: &mut Tables,
    ) -> Result<bool> {
        let Some(grid) = self.covering(real, ends) else { return Ok(false) };
        let moves = self.unit.moves;
        answer.route.reset(MapRef::Tiles(real), moves);
        answer.route.unit.clone_from(&self.unit.body);
        answer.expanded = 0;
        let points = &mut answer.route.points;
        let on_terrain = |cost: Cost| cost.times(grid.cheapest());
        let cost = match &self.built.method {
            Method::Tree(tree) => tree.find(grid, ends, detail, points).map(on_terrain),
            Method::HubLabels(labels) => labels.find(grid, ends, detail, scratch, points)?.map(on_terrain),
            Method::Overlay(overlay) => {
                let regions = grid.regions(moves)?;
                if regions.of(grid, ends[0]) == regions.of(grid, ends[1]) {
                    let Some((cost, rows)) = overlay.find(grid, ends, detail, &mut scratch.overlay, points)? else {
                        return Ok(false);
                    };
                    if detail == Detail::EveryTile {
                        straighten(grid, moves, points);
                    }
                    answer.expanded = rows;
                    Some(cost)
                } else {
                    None
                }
            }
            Method::Search | Method::Unsuited => return Ok(false),
        };
        answer.route.cost = cost.unwrap_or_default();
        answer.status = if cost.is_some() { Status::Found } else { Status::Unreachable };
        answer.goal = ends[1];
        answer.can_resume = false;
        answer.solver = Solver::Auto;
        Ok(true)
    }
}
