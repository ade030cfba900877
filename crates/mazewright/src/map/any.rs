//! Whatever can be searched.

use super::either::MapRef;
use super::grid::Grid;
use super::level::Level;
use super::maze::Maze;

/// Anything that can be searched: a [`Grid`], a [`Maze`] or a [`Level`].
///
/// The trait is sealed.
pub trait Map: sealed::Sealed {}

mod sealed {
    use super::{Level, MapRef};

    pub trait Sealed {
        fn map_ref(&self) -> MapRef<'_>;

        /// The level, if this is one that has several readings.
        fn in_doubt(&self) -> Option<&Level> {
            None
        }
    }
}

impl Map for Grid {}

impl sealed::Sealed for Grid {
    fn map_ref(&self) -> MapRef<'_> {
        MapRef::Tiles(self)
    }
}

impl Map for Maze {}

impl sealed::Sealed for Maze {
    fn map_ref(&self) -> MapRef<'_> {
        MapRef::Cells(self)
    }
}

impl Map for Level {}

impl sealed::Sealed for Level {
    fn map_ref(&self) -> MapRef<'_> {
        Level::map_ref(self)
    }

    fn in_doubt(&self) -> Option<&Level> {
        Some(self).filter(|level| !level.rivals.is_empty())
    }
}
