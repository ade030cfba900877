//! Refusing settings that are out of range, or do not go together.

use super::design::size::CELLS;
use super::{Algorithm, Ends, Generator};
use crate::base::error::{Error, Result};
use crate::base::names::list;
use crate::base::setting::{Setting, Settings};
use crate::map::maze::topology::Shape;
use crate::store::limits::{check_cells, check_tiles};

/// The search takes some seconds at this size, and grows faster than the cells do.
const MOST_DESIGNED_CELLS: u64 = 40_000;
const LONGEST_DESIGNED: u32 = 500;

impl Generator {
    pub(crate) fn check(&self) -> Result<()> {
        let (algorithm, shape) = (self.algorithm, self.shape);
        let check_size = if algorithm.makes_tiles() { check_tiles } else { check_cells };
        check_size(self.width.into(), self.height.into()).map_err(|error| error.with_settings(&[Setting::Size]))?;
        let refuse = |cause: String, fix: &str, settings| Err(Error::of_setting(cause, fix, settings));
        if !(0.0..=1.0).contains(&self.braid) {
            return refuse(
                format!("a braid of {} is out of range", self.braid),
                "use a share from 0 to 1",
                &[Setting::Braid],
            );
        }
        if algorithm.makes_tiles() && self.braid > 0.0 {
            return refuse(
                format!("{algorithm} cannot be braided"),
                "leave it out: it has loops already",
                &[Setting::Braid],
            );
        }
        if !algorithm.takes_any_shape() && (shape != Shape::Square || self.outline.is_some()) {
            let wanted = if shape == Shape::Square { "masked" } else { shape.name() };
            let able = list(Algorithm::ALL.iter().filter(|other| other.takes_any_shape()));
            return refuse(
                format!("{algorithm} cannot make a {wanted} maze"),
                &format!("these can: {able}"),
                &[Setting::Algorithm],
            );
        }
        if shape == Shape::Circle && self.outline.is_some() {
            return refuse("a circle cannot be masked".into(), "use square, hex or triangle cells", &[Setting::Shape]);
        }
        if shape == Shape::Triangle && self.width == 1 && self.height > 2 {
            return refuse(
                "one column of triangles is not connected".into(),
                "use a width of 2 or more",
                &[Setting::Size],
            );
        }
        self.check_weave()?;
        self.check_design()?;
        self.check_room_size()
    }

    fn check_weave(&self) -> Result<()> {
        let (cause, fix) = if !(0.0..=1.0).contains(&self.weave) {
            (format!("a weave of {} is out of range", self.weave), "use a share from 0 to 1")
        } else if self.weave > 0.0 && self.algorithm.makes_tiles() {
            (format!("{} cannot be woven", self.algorithm), "leave it out, or make a maze")
        } else if self.weave > 0.0 && self.shape != Shape::Square {
            (format!("a {} maze cannot be woven", self.shape), "leave it out, or use square cells")
        } else {
            return Ok(());
        };
        Err(Error::of_setting(cause, fix, &[Setting::Weave]))
    }

    fn check_design(&self) -> Result<()> {
        let algorithm = self.algorithm;
        let Some(difficulty) = self.difficulty else { return Ok(()) };
        let exact = self.outline.as_ref().and_then(|outline| outline.exact(self.shape, self.height));
        let (width, height) = match self.word() {
            Some(word) => word.size_in(self.shape, (self.width, self.height))?,
            None => exact.map_or((self.width, self.height), |exact| exact.size()),
        };
        let (cause, fix, settings): (_, _, Settings) = if !(1..=CELLS.len()).contains(&difficulty.into()) {
            (format!("there is no level {difficulty}"), "use 1 to 10".into(), &[Setting::Difficulty])
        } else if algorithm.makes_tiles() {
            (
                format!("{algorithm} makes no puzzles"),
                "leave out the difficulty, or make a maze".into(),
                &[Setting::Algorithm],
            )
        } else if self.braid > 0.0 {
            (
                "loops would undo a puzzle's design".into(),
                "leave out one of the two".into(),
                &[Setting::Braid, Setting::Difficulty],
            )
        } else if self.ends == Some(Ends::Farthest) {
            (
                "a puzzle is designed round its ends, so they cannot be the farthest".into(),
                "use other ends".into(),
                &[Setting::Ends],
            )
        } else if u64::from(width) * u64::from(height) > MOST_DESIGNED_CELLS || width.max(height) > LONGEST_DESIGNED {
            (
                "the maze is too large to design".into(),
                format!("use at most {MOST_DESIGNED_CELLS} cells, and {LONGEST_DESIGNED} on a side"),
                &[Setting::Size],
            )
        } else {
            return Ok(());
        };
        Err(Error::of_setting(cause, fix, settings))
    }

    fn check_room_size(&self) -> Result<()> {
        let Some((least, greatest)) = self.room_size else { return Ok(()) };
        let (cause, fix) = if self.algorithm != Algorithm::Dungeon {
            (format!("{} makes no rooms", self.algorithm), "leave the size of rooms out, or make a dungeon")
        } else if least == 0 || least > greatest {
            (format!("no room is from {least} to {greatest} tiles across"), "use sizes from 1 up, the lesser first")
        } else if least > self.width.min(self.height).saturating_sub(2) {
            (
                format!("a room of {least} tiles does not fit inside this level's walls"),
                "use smaller rooms or a larger level",
            )
        } else {
            return Ok(());
        };
        Err(Error::of_setting(cause, fix, &[Setting::RoomSize]))
    }
}
