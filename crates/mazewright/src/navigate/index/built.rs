//! Chooses an index's method, and keeps its tables up through edits.

use super::allowance::Allowance;
use super::budget::IndexBudget;
use super::hub_labels::HubLabels;
use super::overlay::{Overlay, Plan};
use super::tree::Tree;
use crate::base::error::Result;
use crate::base::moves::Moves;
use crate::map::grid::Grid;
use crate::store::journal::Edit;
use crate::store::revision::Revision;

/// Tables, and the state of the grid that they are for.
#[derive(Clone)]
pub(super) struct Built {
    revision: Revision,
    pub(super) method: Method,
}

#[derive(Clone)]
pub(super) enum Method {
    Tree(Tree),
    HubLabels(Box<HubLabels>),
    Overlay(Box<Overlay>),
    /// Nothing fits the budget.
    Search,
    /// No method knows the map's geometry.
    Unsuited,
}

impl Method {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Tree(tree) => tree.bytes(),
            Self::HubLabels(labels) => labels.bytes(),
            Self::Overlay(overlay) => overlay.bytes(),
            Self::Search | Self::Unsuited => 0,
        }
    }
}

impl Built {
    pub(super) fn new(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        Ok(Self { revision: grid.revision(), method: choose(grid, moves, budget)? })
    }

    /// Brings tables up to date. Only an overlay can be repaired, so the others give way to one.
    ///
    /// This runs under a lock, within a query. A pool's thread that waited for another pool here could take up a second
    /// query, and wait for itself. So it starts no threads.
    pub(super) fn refresh(old: Option<Self>, grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Self> {
        let (revision, mut allowance) = (grid.revision(), budget.allowance(grid));
        if !grid.is_plain_for(moves) {
            return Ok(Self { revision, method: Method::Unsuited });
        }
        if let Some(mut old) = old {
            let edits = grid.journal().since(old.revision).map(|edits| edits.filter(Edit::affects_walking));
            let is_current = match (edits, &mut old.method) {
                (None, _) | (_, Method::Unsuited) => false,
                (Some(edits), _) if edits.clone().next().is_none() => true,
                (Some(edits), Method::Overlay(overlay)) => overlay.repair(grid, edits, &allowance)?,
                (Some(_), Method::Search) => true,
                (Some(_), Method::Tree(_) | Method::HubLabels(_)) => false,
            };
            if is_current {
                return Ok(Self { revision, ..old });
            }
        }
        let plan = Plan::new(grid, &allowance)?;
        Ok(Self { revision, method: overlay(plan, grid, moves, &mut allowance, 1)? })
    }
}

fn choose(grid: &Grid, moves: Moves, budget: IndexBudget) -> Result<Method> {
    if !grid.is_plain_for(moves) {
        return Ok(Method::Unsuited);
    }
    let mut allowance = budget.allowance(grid);
    let is_plain = grid.even_cost().is_some() && moves.is_euclidean() && !moves.cuts_corners();
    if is_plain && let Some(tree) = Tree::build(grid, &mut allowance)? {
        return Ok(Method::Tree(tree));
    }
    let plan = Plan::new(grid, &allowance)?;
    if is_plain {
        // Hub labels may fail late, so the work for the overlay is set aside first.
        let for_overlay = plan.as_ref().and_then(|plan| plan.work(&allowance)).unwrap_or(0);
        let mut for_labels = budget.for_labels(allowance.split(plan.as_ref().map_or(0, Plan::bytes), for_overlay));
        if let Some(labels) = HubLabels::build(grid, moves, &mut for_labels)? {
            return Ok(Method::HubLabels(Box::new(labels)));
        }
    }
    overlay(plan, grid, moves, &mut allowance, budget.threads)
}

fn overlay(plan: Option<Plan>, grid: &Grid, moves: Moves, allowance: &mut Allowance, threads: usize) -> Result<Method> {
    let Some(plan) = plan else { return Ok(Method::Search) };
    Ok(plan
        .build(grid, moves, allowance, threads)?
        .map_or(Method::Search, |overlay| Method::Overlay(Box::new(overlay))))
}
