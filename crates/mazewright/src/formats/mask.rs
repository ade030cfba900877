//! Masks: the outline that a generated maze fills.

use super::decode::{Text, unfenced};
use super::reader::Reader;
use super::signature::is_picture;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::generate::Outline;
use crate::map::grid::Grid;
use crate::store::limits::check_tiles;

const BLANK: &str = " .0-_□⬜\u{3000}";

impl Reader {
    /// Reads a shape for [`Generator::outline`](crate::Generator::outline), as [`read_mask`](Self::read_mask) does.
    ///
    /// A picture is also tidied, with a [warning](Outline::warnings) for each change: a thin outline is filled, specks and
    /// credit lines are dropped, and separate pieces such as letters are joined.
    ///
    /// # Errors
    /// If the file is empty, damaged or too large.
    pub fn read_outline(&self, bytes: &[u8]) -> Result<Outline> {
        #[cfg(feature = "pictures")]
        if is_picture(bytes) {
            return super::picture::mask::read_outline(bytes, self);
        }
        self.read_mask(bytes).map(Outline::from)
    }

    /// Reads a mask as it is drawn, untidied. The open tiles of the grid are the shape.
    ///
    /// In a picture the shape is what is dark, or what is not transparent. In a text it is every symbol but spaces and `.`; but a text of only `X`
    /// and `.` crosses out cells with `X`. [`wall`](Self::wall) names what is outside instead, and
    /// [`floor`](Self::floor) what is inside.
    ///
    /// # Errors
    /// If the file is empty, damaged or too large.
    pub fn read_mask(&self, bytes: &[u8]) -> Result<Grid> {
        if is_picture(bytes) {
            #[cfg(feature = "pictures")]
            return super::picture::mask::read_mask(bytes, self);
            #[cfg(not(feature = "pictures"))]
            return Err(super::reader::needs_feature(super::InputFormat::Picture));
        }
        let text = Text::decode(bytes)?;
        let content = unfenced(text.content.trim_start_matches(['\r', '\n'])).trim_matches(['\r', '\n']);
        let has = |symbols: &str| content.contains(|symbol| symbols.contains(symbol));
        let crosses_out = has(".") && content.chars().all(|symbol| symbol.is_whitespace() || ".Xx".contains(symbol));
        let only_dots = !content.contains(|symbol: char| !symbol.is_whitespace() && symbol != '.');
        let is_inside = |symbol: char| {
            self.says_open(symbol).unwrap_or(match (&self.wall, &self.floor) {
                (_, Some(_)) => false,
                (Some(_), None) => true,
                _ if crosses_out || only_dots => symbol == '.',
                _ => !symbol.is_whitespace() && !BLANK.contains(symbol),
            })
        };
        let width = content.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        let (width, height) = check_tiles(width as u64, content.lines().count() as u64)?;
        let mask = Grid::from_bits(width, height, |layout, open| {
            for (y, line) in (0..).zip(content.lines()) {
                for (x, symbol) in (0..).zip(line.chars()) {
                    if is_inside(symbol) {
                        open.set(layout.slot(Point::new(x, y)));
                    }
                }
            }
        })?;
        if mask.open_tiles().next().is_none() {
            return Err(
                Error::malformed("the mask has no shape in it").with_fix("draw the shape with # on spaces or dots")
            );
        }
        Ok(mask)
    }
}
