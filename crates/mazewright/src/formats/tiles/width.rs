//! Rows of unequal length: which can be filled out, and which are refused.

use super::legend::{Legend, Role};
use super::table::{Spacing, Table};
use crate::base::error::Result;
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

impl Table<'_> {
    /// Refuses short rows, unless they are rows whose trailing spaces were trimmed.
    pub(super) fn settle_width(&mut self, legend: &Legend, reader: &Reader, warnings: &mut Vec<String>) -> Result<()> {
        let height = self.rows.len();
        let full = self.rows[0].codes.len();
        let is_wall = |x: usize, y: usize| legend.role(self.code(x, y)) == Role::Wall;
        let open_on_right = (0..height).filter(|&y| !is_wall(self.width - 1, y)).count();
        let may_pad =
            legend.has_blank_floor(self) || self.codes().all(|code| !matches!(legend.role(code), Role::Floor(_)));
        let short = (0..height).find(|&y| self.rows[y].codes.len() < self.width);
        let is_cut = |y: usize| y + 1 == height && open_on_right == 1 && self.rows[y].codes.len() + 1 < self.width;
        let is_faulty = reader.strict || short.is_some_and(|y| !may_pad || is_cut(y));
        if let Some(error) = self.uneven_row().filter(|_| is_faulty) {
            return Err(error);
        }
        if let Some(y) = short {
            warnings.push(format!("short rows, such as line {}, were filled out with floor", self.rows[y].line.0));
        }
        // With no right wall, spaces that all rows end in are floor and not padding.
        if self.uneven_row().is_none()
            && self.spacing == Spacing::Packed
            && legend.has_blank_floor(self)
            && 2 * open_on_right > height
        {
            self.width = full;
        }
        check_tiles(self.width as u64, height as u64).map(drop)
    }
}
