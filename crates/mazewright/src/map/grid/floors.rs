//! Floors: equal bands of rows, which only links join.

use super::Grid;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::base::setting::Setting;

impl Grid {
    /// The number of floors. It is 1 until it is set.
    #[inline]
    pub fn floors(&self) -> u32 {
        self.wiring.stacked + 1
    }

    /// Divides the rows into so many equal floors, first to last. No step, large unit or line of sight leads from one to
    /// another, and joined edges join within each. Only [links](Self::add_link) do.
    ///
    /// Positions still count in the whole plane. [`on_floor`](Self::on_floor) and [`floor_of`](Self::floor_of) convert.
    ///
    /// ```
    /// use mazewright::{Grid, Query};
    ///
    /// let mut house = Grid::new(5, 8)?;
    /// house.set_floors(2)?;
    /// house.add_link(house.on_floor((4, 0), 0)?, house.on_floor((4, 0), 1)?, 3)?; // a stair
    /// let upstairs = Query::new(house.on_floor((0, 0), 0)?, house.on_floor((0, 0), 1)?).solve(&house)?;
    /// assert_eq!(upstairs.route().map(|route| route.cost().straight()), Some(11));
    /// # Ok::<(), mazewright::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the rows do not divide so.
    #[doc(alias("levels", "storeys", "z-levels", "layers"))]
    pub fn set_floors(&mut self, floors: u32) -> Result<()> {
        if floors == 0 || !self.height().is_multiple_of(floors) {
            let cause = format!("{} rows do not make {floors} equal floors", self.height());
            return Err(Error::of_setting(cause, "give every floor the same number of rows", &[Setting::Floors]));
        }
        if floors != self.floors() {
            self.wiring.stacked = floors - 1;
            self.mark_seams();
        }
        Ok(())
    }

    /// The number of rows on each floor.
    #[inline]
    pub fn floor_height(&self) -> u32 {
        if self.wiring.stacked == 0 { self.height() } else { self.height() / self.floors() }
    }

    /// The position in the whole plane of one on a floor. Floors count from 0.
    ///
    /// # Errors
    /// If there is no such floor, or the position is off it.
    pub fn on_floor(&self, at: impl Into<Point>, floor: u32) -> Result<Point> {
        let at = at.into();
        if floor >= self.floors() {
            let cause = format!("there is no floor {floor}: the map has {}, counted from 0", self.floors());
            return Err(Error::of_setting(cause, "name one that it has", &[Setting::Floors]));
        }
        if at.x >= self.width() || at.y >= self.floor_height() {
            return Err(Error::off_map(
                &format!("on floor {floor}, the position"),
                at,
                self.width(),
                self.floor_height(),
            ));
        }
        Ok(Point::new(at.x, floor * self.floor_height() + at.y))
    }

    /// Where a position of the whole plane is on its floor, and that floor.
    pub fn floor_of(&self, at: impl Into<Point>) -> (Point, u32) {
        let at = at.into();
        (Point::new(at.x, at.y % self.floor_height()), at.y / self.floor_height())
    }
}
