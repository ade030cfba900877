//! Many mazes at once: booklets and data sets.

#[cfg(feature = "pdf")]
pub(crate) mod book;
#[cfg(feature = "json")]
pub(crate) mod data_set;
