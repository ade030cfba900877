//! Something in an editor's map that says what blocks.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Blocker {
    /// All that is in the layers or the groups of this name.
    Layer(String),
    /// Whatever has this value for a property. A class counts as a property that is true.
    Property(String, bool),
    Tile(u32),
    Class(String),
    /// The shapes that a tileset draws on its tiles.
    Shapes,
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Blocker::Layer(name) => write!(f, "the layer {name:?}"),
            Blocker::Property(name, true) => write!(f, "the property {name:?}"),
            Blocker::Property(name, false) => write!(f, "the property {name:?} set to false"),
            Blocker::Tile(id) => write!(f, "the tile id {id}"),
            Blocker::Class(name) => write!(f, "the class {name:?}"),
            Blocker::Shapes => f.write_str("the tiles' collision shapes"),
        }
    }
}
