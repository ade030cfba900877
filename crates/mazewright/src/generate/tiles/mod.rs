//! The algorithms that dig a level of tiles.

pub(crate) mod caves;
pub(crate) mod dungeon;
