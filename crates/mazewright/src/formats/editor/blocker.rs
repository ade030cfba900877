//! Something in an editor's map that says what blocks.

use std::collections::BTreeSet;
use std::fmt;

use super::words::without_number;
use crate::base::setting::Setting;
use crate::formats::guess::Guess;

pub(in crate::formats) type Blockers = BTreeSet<Blocker>;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::formats) enum Blocker {
    /// All that is in the layers or the groups of this name.
    Layer(String),
    /// The same, but for tiles and inner layers that say that they can be walked on.
    Contents(String),
    /// Whatever has this value for a property. A class counts as a property that is true.
    Property(String, bool),
    /// Whatever has this value, which is neither true nor false, for a property.
    Value(String, String),
    Tile(u32),
    /// Whatever has this class or tag, unless it says that it can be walked on.
    Class(String),
    /// Every tile of the set of this name.
    Tileset(String),
    /// The tiles that do not say that they can be walked on.
    Unmarked,
    /// The shapes that a tileset draws on its tiles.
    Shapes,
    /// All that the picture of a blocking tile covers, where that is more than its own place.
    Overhangs,
    /// A blocking tile that has a walkable one over it.
    Bridged,
}

impl Blocker {
    /// What a user calls it, to settle a doubt.
    pub(in crate::formats) fn subject(&self) -> String {
        match self {
            Self::Layer(name) | Self::Contents(name) | Self::Property(name, _) | Self::Tileset(name) => name.clone(),
            Self::Class(name) => without_number(name).into(),
            Self::Value(name, value) => format!("{name} {value}"),
            Self::Tile(id) => format!("tile {id}"),
            Self::Unmarked => "unmarked tiles".into(),
            Self::Shapes => "collision shapes".into(),
            Self::Overhangs => "overhangs".into(),
            Self::Bridged => "bridges".into(),
        }
    }

    /// The guess whether it blocks. Naming what blocks settles that too.
    pub(in crate::formats) fn doubt(&self, is_likelier_wall: bool) -> Guess {
        let guess = if is_likelier_wall { Guess::may_be_floor } else { Guess::may_be_wall };
        let what = match self {
            Self::Property(..) | Self::Value(..) | Self::Class(_) => format!("what has {self}"),
            _ => self.to_string(),
        };
        or_name_what_blocks(guess(self.subject(), &what))
    }
}

pub(in crate::formats) fn or_name_what_blocks(guess: Guess) -> Guess {
    let fix = format!("{}, or name all that blocks", guess.doubt.fix().unwrap_or(""));
    guess.settled_by(fix, &[Setting::Assume, Setting::Layer, Setting::Property, Setting::TileIds])
}

impl fmt::Display for Blocker {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Layer(name) | Self::Contents(name) => write!(f, "the layer {name:?}"),
            Self::Property(name, true) => write!(f, "the property {name:?}"),
            Self::Property(name, false) => write!(f, "the property {name:?} set to false"),
            Self::Value(name, value) => write!(f, "the property {name:?} set to {value:?}"),
            Self::Tile(id) => write!(f, "the tile id {id}"),
            Self::Class(name) => write!(f, "the class {name:?}"),
            Self::Tileset(name) => write!(f, "the tiles of {name:?}"),
            Self::Unmarked => f.write_str("the tiles that are not marked walkable"),
            Self::Shapes => f.write_str("the tiles' collision shapes"),
            Self::Overhangs => f.write_str("what the pictures of large blocking tiles overhang"),
            Self::Bridged => f.write_str("blocking tiles under walkable ones"),
        }
    }
}
