//! The tables of an index for one kind of unit.

use super::Detail;
use super::budget::IndexBudget;
use super::built::{Built, Method};
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::Point;
use crate::base::moves::Moves;
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::unit::Unit;
use crate::navigate::derived_maps::DerivedGrids;
use crate::navigate::ground::Ground;
use crate::navigate::search::{Answer, Solver, Status, Tables};
use crate::store::revision::Revision;

#[derive(Clone)]
pub(super) struct UnitTables {
    pub(super) unit: Unit,
    /// The grid as the unit sees it, which the tables are of.
    view: DerivedGrids,
    pub(super) built: Built,
    /// The grid's stamp for this unit when the tables were last right.
    stamp: Revision,
    /// The budget that the method was chosen in, which a save needs in order to choose it again.
    #[cfg_attr(not(feature = "serde"), expect(dead_code))]
    pub(super) chosen_in: IndexBudget,
}

impl UnitTables {
    pub(super) fn new(grid: &Grid, unit: Unit, budget: IndexBudget) -> Result<Self> {
        grid.check_unit(&unit.body, unit.moves)?;
        Self::built_by(grid, unit, budget, Built::new)
    }

    pub(super) fn built_by(
        grid: &Grid,
        unit: Unit,
        budget: IndexBudget,
        build: fn(&Grid, Moves, IndexBudget) -> Result<Built>,
    ) -> Result<Self> {
        let mut view = DerivedGrids::default();
        view.refresh(grid, &unit.body, &[], None)?;
        let built = build(view.seen(grid).positions, unit.moves, budget)?;
        Ok(Self { stamp: grid.journal().stamp(unit.body.profile.is_some()), unit, view, built, chosen_in: budget })
    }

    /// Catches up with the edits of the grid. Tables that were lost to a failure are built again.
    pub(super) fn refresh(old: Option<Self>, grid: &Grid, unit: &Unit, budget: IndexBudget) -> Result<Self> {
        let Some(mut old) = old else { return Self::built_by(grid, unit.clone(), budget, Built::edited) };
        let stamp = grid.journal().stamp(unit.body.profile.is_some());
        old.view.refresh(grid, &unit.body, &[], None)?;
        let built = old.built.refresh(old.view.seen(grid).positions, stamp != old.stamp, unit.moves, budget)?;
        Ok(Self { built, stamp, ..old })
    }

    #[inline]
    pub(super) fn seen<'a>(&'a self, grid: &'a Grid) -> &'a Grid {
        self.view.seen(grid).positions
    }

    /// The grid as the unit sees it, if the tables cover both ends. Only an overlay covers water.
    #[inline]
    pub(super) fn covering<'a>(&'a self, grid: &'a Grid, ends: [Point; 2]) -> Option<&'a Grid> {
        let seen = self.seen(grid);
        let has_water = matches!(self.built.method, Method::Overlay(_) | Method::Outgrown);
        ends.iter()
            .all(|&end| seen.is_open(end) && (has_water || !seen.is_water(seen.layout().slot(end))))
            .then_some(seen)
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
            Method::Search => return Ok(false),
            Method::Overlay(_) | Method::Outgrown => {
                grid.check_moves(moves)?;
                self.find_in_lockstep(grid, ends, detail, answer, scratch)?
            }
        };
        answer.route.cost = cost.unwrap_or_default();
        answer.status = if cost.is_some() { Status::Found } else { Status::Unreachable };
        answer.goal = ends[1];
        answer.can_resume = false;
        answer.solver = Solver::Auto;
        Ok(true)
    }

    /// The cost of the route that the lockstep rule gives, by the overlay or by a search, whichever is likely to be sooner.
    fn find_in_lockstep(
        &self,
        grid: &Grid,
        ends: [Point; 2],
        detail: Detail,
        Answer { route, expanded, .. }: &mut Answer,
        scratch: &mut Tables,
    ) -> Result<Option<Cost>> {
        let moves = self.unit.moves;
        if !grid.regions(moves)?.may_lead(grid, ends[0], ends[1]) {
            return Ok(None);
        }
        let trial = scratch.trial.get_or_insert_default();
        let mut outcome = trial.attempt(grid, moves, ends, route)?;
        if let (None, Method::Overlay(overlay)) = (outcome, &self.built.method) {
            route.points.clear();
            let ground = &Ground::of_squares_or_table(grid, moves)?;
            // On plain ground, a search with no index does not follow the rule either.
            let follows_rule =
                self.built.is_edited || !grid.is_regular() || grid.even_cost().is_none() || !moves.is_euclidean();
            if let Some((cost, rows)) =
                overlay.find(ground, ends, (detail, follows_rule), &mut scratch.overlay, &mut route.points)?
            {
                *expanded = rows;
                return Ok(Some(cost));
            }
        }
        if outcome.is_none() {
            outcome = Some(trial.finish(grid, moves, ends, route)?);
        }
        *expanded = trial.expanded();
        Ok((outcome == Some(true)).then_some(route.cost))
    }
}
