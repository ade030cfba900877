//! Maps of tiles and of cells, and what the algorithms see of them.

pub(crate) mod cell_tiles;
pub(crate) mod either;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod level;
pub(crate) mod maze;
pub(crate) mod profile;
pub(crate) mod regions;
pub(crate) mod surface;
pub(crate) mod unit;
