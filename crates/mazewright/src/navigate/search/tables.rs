//! The memory that an index borrows from a searcher for its queries.

use super::trial::Trial;
use crate::base::geometry::Point;
use crate::navigate::index::overlay::scratch::Scratches;

/// It is `pub` only because the sealed trait of `Map` names it.
#[derive(Clone, Default)]
pub struct Tables {
    /// All zero between queries.
    pub(crate) by_hub: Vec<u32>,
    pub(crate) links: [Vec<Link>; 2],
    pub(crate) waypoints: Vec<Point>,
    pub(crate) overlay: Scratches,
    pub(crate) trial: Option<Box<Trial>>,
}

/// The straight way from one end of a query to a subgoal.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub(crate) subgoal: u32,
    pub(crate) length: u32,
    /// No route that takes it is shorter than this.
    pub(crate) least: u32,
}
