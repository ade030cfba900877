//! Chooses an index's method, and keeps its tables up through edits.

use super::allowance::Allowance;
use super::budget::IndexBudget;
use super::hub_labels::HubLabels;
use super::overlay::{Overlay, Plan};
use super::tree::Tree;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::navigate::ground::Ground;
use crate::store::journal::Edit;
use crate::store::revision::Revision;

/// Tables, and the state of the grid that they are for.
///
/// Invariant: which route they give depends on the edits alone, never on when they were asked.
#[derive(Clone)]
pub(super) struct Built {
    revision: Revision,
    pub(super) method: Method,
    /// Until the first edit, the tables are what any index of this grid would have, and a route may depend on them.
    pub(super) is_edited: bool,
}

#[derive(Clone)]
pub(super) enum Method {
    Tree(Tree),
    HubLabels(Box<HubLabels>),
    Overlay(Box<Overlay>),
    /// Nothing fitted the budget when the unit was added.
    Search,
    /// After edits an overlay does not fit, so a search finds the routes that it would.
    Outgrown,
}

impl Method {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Tree(tree) => tree.bytes(),
            Self::HubLabels(labels) => labels.bytes(),
            Self::Overlay(overlay) => overlay.bytes(),
            Self::Search | Self::Outgrown => 0,
        }
    }
}

impl Built {
    pub(super) fn new(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        Ok(Self { revision: grid.revision(), method: choose(grid, moves, budget)?, is_edited: false })
    }

    /// The method of an index that has been edited.
    pub(super) fn edited(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        let mut allowance = budget.allowance(grid);
        let plan = if grid.check_moves(moves).is_ok() { Plan::new(grid, moves, &allowance)? } else { None };
        let method = overlay(plan, grid, moves, &mut allowance, 1)?.unwrap_or(Method::Outgrown);
        Ok(Self { revision: grid.revision(), method, is_edited: true })
    }

    #[cfg(feature = "serde")]
    pub(super) fn search(grid: &Grid) -> Self {
        Self { revision: grid.revision(), method: Method::Search, is_edited: false }
    }

    /// Brings tables up to date. Only an overlay can be repaired, so the others give way to one if the grid `is_edited`.
    ///
    /// This runs under a lock, within a query. A pool's thread that waited for another pool here could take up a second
    /// query, and wait for itself. So it starts no threads.
    pub(super) fn refresh(mut self, grid: &Grid, is_edited: bool, moves: Moves, budget: IndexBudget) -> Result<Self> {
        let edits = grid.journal().since(self.revision).map(|edits| edits.filter(Edit::affects_walking));
        let is_current = match (edits, &mut self.method) {
            (_, Method::Search) => true,
            _ if !is_edited => true,
            (Some(edits), Method::Overlay(overlay)) => {
                overlay.repair(&Ground::of_squares_or_table(grid, moves)?, edits, &budget.allowance(grid))?
            }
            (Some(_), Method::Outgrown) => true,
            _ => false,
        };
        if is_current {
            return Ok(Self { revision: grid.revision(), is_edited: self.is_edited || is_edited, ..self });
        }
        drop(self);
        Self::edited(grid, moves, budget)
    }
}

fn choose(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Method> {
    let mut allowance = budget.allowance(grid);
    let is_plain = grid.is_regular() && grid.even_cost().is_some() && moves.is_euclidean() && !moves.cuts_corners();
    if is_plain && let Some(tree) = Tree::build(grid, &mut allowance)? {
        return Ok(Method::Tree(tree));
    }
    let plan = Plan::new(grid, moves, &allowance)?;
    if is_plain {
        // Hub labels may fail late, so the work for the overlay is set aside first.
        let for_overlay = plan.as_ref().and_then(|plan| plan.work(&allowance)).unwrap_or(0);
        let mut for_labels = budget.for_labels(allowance.split(plan.as_ref().map_or(0, Plan::bytes), for_overlay));
        if let Some(labels) = HubLabels::build(grid, moves, &mut for_labels)? {
            return Ok(Method::HubLabels(Box::new(labels)));
        }
    }
    Ok(overlay(plan, grid, moves, &mut allowance, budget.threads)?.unwrap_or(Method::Search))
}

fn overlay(
    plan: Option<Plan>,
    grid: &Grid,
    moves: Moves,
    allowance: &mut Allowance,
    threads: usize,
) -> Result<Option<Method>> {
    let Some(plan) = plan else { return Ok(None) };
    Ok(plan.build(grid, moves, allowance, threads)?.map(|overlay| Method::Overlay(Box::new(overlay))))
}
