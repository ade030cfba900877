//! This library's own JSON, which keeps everything about a level of any shape.

pub(crate) mod read;
pub(crate) mod route;
pub(crate) mod write;
