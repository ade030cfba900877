//! Where a level's positions lie when it is drawn.

use super::tiles::Tiles;
use crate::base::geometry::Point;
use crate::map::either::MapRef;
use crate::map::level::Level;

impl Level {
    /// The width and the height of its drawing, in which square cells and tiles are 1 wide.
    pub fn extent(&self) -> (f64, f64) {
        match self.map_ref() {
            MapRef::Cells(maze) => maze.topology().extent(),
            MapRef::Tiles(grid) => Tiles::new(grid, self.moves).extent(),
        }
    }

    /// Where the middle of a position lies within the [`extent`](Self::extent), or `None` if it is off the map.
    ///
    /// These are the coordinates of its SVG, unless that shows it as [its cells](Self::to_cells).
    ///
    /// ```
    /// let level: mazewright::Level = "S.#\n#.G".parse()?;
    /// assert_eq!(level.extent(), (3.0, 2.0));
    /// assert_eq!(level.centre((2, 1)), Some((2.5, 1.5)));
    /// assert_eq!(level.centre((3, 1)), None);
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    pub fn centre(&self, at: impl Into<Point>) -> Option<(f64, f64)> {
        let at = at.into();
        self.map_ref().check_on_map("", at).ok()?;
        Some(match self.map_ref() {
            MapRef::Cells(maze) => maze.topology().centre(at),
            MapRef::Tiles(grid) => Tiles::new(grid, self.moves).centre(at),
        })
    }
}
