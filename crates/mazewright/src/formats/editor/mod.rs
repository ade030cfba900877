//! What the maps of Tiled and of LDtk share: the settings for them, what their names and properties say, and the
//! tiles that their shapes cover.

pub(super) mod blocker;
pub(super) mod costs;
pub(super) mod end_names;
pub(super) mod fences;
pub(super) mod frame;
pub(super) mod outline;
pub(super) mod projection;
pub(super) mod traits;
pub(super) mod walls;
pub(super) mod words;

use self::blocker::Blocker;
use super::reader::Reader;

impl Reader {
    /// In an editor's map, all that is in the layers or the groups with this name blocks. Blockers add up.
    pub fn blocking_layer(mut self, name: &str) -> Self {
        self.blockers.push(Blocker::Layer(name.into()));
        self
    }

    /// In a Tiled map, every tile or object that has this class, or for which this property is true, blocks. In an
    /// LDtk project, so does each IntGrid value, group of values, tagged tile or entity with this name.
    pub fn blocking_property(mut self, name: &str) -> Self {
        self.blockers.push(Blocker::Property(name.into(), true));
        self
    }

    /// Every tile with this global id in a Tiled map, or with this IntGrid value in an LDtk project, blocks.
    pub fn blocking_tile(mut self, id: u32) -> Self {
        self.blockers.push(Blocker::Tile(id));
        self
    }

    /// Names the level of an LDtk project to read. A project that has several needs it.
    pub fn level(self, name: &str) -> Self {
        Self { level: Some(name.into()), ..self }
    }
}
