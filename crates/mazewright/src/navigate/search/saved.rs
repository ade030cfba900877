//! A route as it is saved.

use serde::{Deserialize, Serialize};

use super::route::Route;
use crate::base::cost::Cost;
use crate::base::error::Result;
use crate::base::geometry::{Direction, Point};
use crate::base::moves::Moves;
use crate::base::saved::{Version, damaged, saved_as};
use crate::map::unit::Body;
use crate::store::limits::MAX_TILES;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Route")]
struct Saved {
    version: Version,
    moves: Moves,
    unit: Body,
    cost: Cost,
    points: Vec<Point>,
    avoided: Vec<Point>,
    cells: Option<String>,
    headings: Vec<Direction>,
}

saved_as!(Route, Saved, save, load);

fn save(route: &Route) -> Saved {
    Saved {
        version: Version,
        moves: route.moves,
        unit: route.unit.clone(),
        cost: route.cost,
        points: route.points.clone(),
        avoided: route.avoided.clone(),
        cells: route.cells.map(|shape| shape.to_string()),
        headings: route.headings.clone(),
    }
}

fn load(Saved { moves, unit, cost, points, avoided, cells, headings, .. }: Saved) -> Result<Route> {
    if points.is_empty() {
        return Err(damaged("route has no positions"));
    }
    if let Some(at) = points.iter().find(|at| u64::from(at.x.max(at.y)) >= MAX_TILES) {
        return Err(damaged(&format!("route passes {at}, which is on no map")));
    }
    if cost.straight().max(cost.diagonal()) > points.len() as u64 * u64::from(u32::MAX) {
        return Err(damaged("route costs more than its steps can"));
    }
    unit.check_size()?;
    let cells = cells.map(|shape| shape.parse()).transpose()?;
    Ok(Route { points, cost, moves, unit, avoided, cells, headings, ..Route::empty() })
}
