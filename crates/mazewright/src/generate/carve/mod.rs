//! The algorithms that carve a maze of any shape.

pub(crate) mod aldous_broder;
pub(crate) mod backtracker;
pub(crate) mod carver;
pub(crate) mod growing_tree;
pub(crate) mod hunt_and_kill;
pub(crate) mod kruskal;
pub(crate) mod prim;
pub(crate) mod wilson;
