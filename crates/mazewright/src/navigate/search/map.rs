//! Whatever a question can be asked of.

use std::ops::Deref;

use super::answer::Answer;
use super::query::Query;
use super::tables::Tables;
use crate::base::error::{Error, Result};
use crate::map::either::MapRef;
use crate::map::grid::Grid;
use crate::map::level::Level;
use crate::map::maze::Maze;
use crate::map::unit::Unit;

/// A [`Grid`], a [`Maze`], a [`Level`] or an [`Index`](crate::Index), or a pointer to one. An index gives the answers that
/// its grid does, sooner.
///
/// Routes can be asked of any. Ranges, fields, patrols and crowds need one that is made of tiles.
///
/// The trait is sealed.
pub trait Map: Sealed {}

impl<T: Sealed> Map for T {}

/// It is `pub` only because [`Map`] names it.
pub trait Sealed {
    fn map_ref(&self) -> MapRef<'_>;

    /// The level, if this is one that has several readings.
    #[inline]
    fn in_doubt(&self) -> Option<&Level> {
        None
    }

    /// Puts the answer to a query in `answer`, if there are tables that have it.
    #[inline]
    fn look_up(&self, _query: &Query<'_>, _answer: &mut Answer, _scratch: &mut Tables) -> Result<bool> {
        Ok(false)
    }

    /// The grid as a unit sees it, if there are tables for that unit. They are repaired first.
    #[inline]
    fn indexed_view(&self, _unit: &Unit) -> Result<Option<&Grid>> {
        Ok(None)
    }

    /// The grid, for a question that needs all of it.
    #[inline]
    fn tiles(&self) -> Result<&Grid> {
        self.in_doubt().map_or(Ok(()), Level::check_map_is_settled)?;
        self.map_ref().grid().ok_or_else(needs_tiles)
    }
}

fn needs_tiles() -> Error {
    Error::invalid("this needs a map of tiles, and the maze has walls between cells")
        .with_fix("convert it to tiles first")
}

impl Sealed for Grid {
    #[inline]
    fn map_ref(&self) -> MapRef<'_> {
        MapRef::Tiles(self)
    }
}

impl Sealed for Maze {
    #[inline]
    fn map_ref(&self) -> MapRef<'_> {
        MapRef::Cells(self)
    }
}

impl Sealed for Level {
    #[inline]
    fn map_ref(&self) -> MapRef<'_> {
        Level::map_ref(self)
    }

    #[inline]
    fn in_doubt(&self) -> Option<&Level> {
        Some(self).filter(|level| !level.rivals.is_empty())
    }
}

impl<P: Deref<Target: Sealed>> Sealed for P {
    fn map_ref(&self) -> MapRef<'_> {
        (**self).map_ref()
    }

    fn in_doubt(&self) -> Option<&Level> {
        (**self).in_doubt()
    }

    fn look_up(&self, query: &Query<'_>, answer: &mut Answer, scratch: &mut Tables) -> Result<bool> {
        (**self).look_up(query, answer, scratch)
    }

    fn indexed_view(&self, unit: &Unit) -> Result<Option<&Grid>> {
        (**self).indexed_view(unit)
    }
}
