//! Getting about on a map: routes, fields, sight and crowds.

pub(crate) mod batch;
pub(crate) mod crowd;
mod cuts;
pub(crate) mod derived_maps;
pub(crate) mod dial;
pub(crate) mod field;
pub(crate) mod ground;
pub(crate) mod index;
mod patch;
pub(crate) mod patrol;
pub(crate) mod pibt;
pub(crate) mod plan;
mod raster;
mod retrace;
pub(crate) mod search;
pub(crate) mod sight;
mod straight_line;
pub(crate) mod wavefront;
pub(crate) mod world;
