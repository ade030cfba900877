//! The words that every other layer speaks: positions, costs, errors, events and random numbers.

pub(crate) mod area;
pub(crate) mod cost;
pub(crate) mod error;
pub(crate) mod event;
pub(crate) mod geometry;
pub(crate) mod harmless;
pub(crate) mod listed;
pub(crate) mod moves;
pub(crate) mod names;
pub(crate) mod rng;
#[cfg(feature = "serde")]
pub(crate) mod saved;
pub(crate) mod setting;
pub(crate) mod stagger;
pub(crate) mod whole_cost;
pub(crate) mod wording;
