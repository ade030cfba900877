//! How a maze looks in a picture.

use std::str::FromStr;

use super::palette::{self, Colour};
use crate::base::error::{Error, Result};
use crate::base::names::named_enum;
use crate::base::setting::Setting;

named_enum! {
    /// What a picture is printed with.
    pub enum Ink: "ink" {
        /// The style's colours.
        Colour = "colour",
        /// Black and its greys. Beside an answer the walls are grey, so that the answer stands out.
        Black = "black",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Marks {
    DotAndStar,
    Arrows,
    Icons,
}

/// How a maze is drawn. It is parsed from words with commas between them, of which a later one wins.
///
/// | word | |
/// |---|---|
/// | `classic` | the default: straight walls, a dot and a star |
/// | `thin`, `bold`, `line=0.2` | the width of a wall, from 0.02 to 0.35 of a cell |
/// | `rounded` | walls that bend round their corners |
/// | `tubes` | corridors drawn as pipes. A weave always has them |
/// | `arrows`, `icons` | for the ends: arrows at the gaps, or a face and a house |
/// | `kids` | bold, rounded, with icons and soft colours |
/// | `wall=`, `floor=`, `answer=`, `start=`, `goal=` | a colour, such as `#1a6` or `#11aa66` |
///
/// ```
/// use mazewright::{Ink, Style};
///
/// let style: Style = "rounded,arrows,wall=#246".parse()?;
/// assert_ne!(style.ink(Ink::Black), style);
/// # Ok::<(), mazewright::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Style {
    /// In thousandths of a cell.
    pub(super) line: Option<u16>,
    pub(super) is_rounded: bool,
    pub(super) has_tubes: bool,
    pub(crate) marks: Marks,
    pub(super) wall: Colour,
    pub(super) floor: Colour,
    pub(super) answer: Colour,
    pub(super) start: Colour,
    pub(super) goal: Colour,
    pub(crate) ink: Ink,
}

impl Default for Style {
    fn default() -> Self {
        Self {
            line: None,
            is_rounded: false,
            has_tubes: false,
            marks: Marks::DotAndStar,
            wall: palette::WALL,
            floor: palette::PAPER,
            answer: palette::ROUTE,
            start: palette::START,
            goal: palette::GOAL,
            ink: Ink::Colour,
        }
    }
}

fn refusal(cause: String, fix: &str) -> Error {
    Error::of_setting(cause, fix, &[Setting::Style])
}

impl Style {
    /// The same style in an ink.
    pub fn ink(self, ink: Ink) -> Self {
        Self { ink, ..self }
    }

    /// The style without what blocks of tiles cannot show.
    pub(crate) fn for_blocks(self) -> Self {
        Self { line: None, is_rounded: false, has_tubes: false, ..self }
    }

    /// The colour of headings: that of the walls, if it shows on paper.
    #[cfg(feature = "pdf")]
    pub(crate) fn text(self) -> Colour {
        if palette::luma(self.wall) < 140 { self.wall } else { palette::WALL }
    }

    fn apply(&mut self, word: &str) -> Result<()> {
        match word.split_once('=').map_or((word, None), |(name, value)| (name.trim(), Some(value.trim()))) {
            ("classic", None) => *self = Self::default(),
            ("thin", None) => self.line = Some(60),
            ("bold", None) => self.line = Some(200),
            ("rounded", None) => self.is_rounded = true,
            ("tubes", None) => self.has_tubes = true,
            ("arrows", None) => self.marks = Marks::Arrows,
            ("icons", None) => self.marks = Marks::Icons,
            ("kids", None) => {
                let words = ["line=0.16", "rounded", "icons", "wall=#3c3670", "floor=#fffbe8"];
                words.into_iter().try_for_each(|word| self.apply(word))?;
            }
            ("line", Some(value)) => self.line = Some(line(value)?),
            ("wall", Some(value)) => self.wall = colour(value)?,
            ("floor", Some(value)) => self.floor = colour(value)?,
            ("answer", Some(value)) => self.answer = colour(value)?,
            ("start", Some(value)) => self.start = colour(value)?,
            ("goal", Some(value)) => self.goal = colour(value)?,
            _ => {
                return Err(refusal(
                    format!("there is no style called {word:?}"),
                    "join any of classic, thin, bold, rounded, tubes, arrows, icons, kids, line=0.2, and a colour for \
                     wall=, floor=, answer=, start= or goal=, with commas",
                ));
            }
        }
        Ok(())
    }
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(words: &str) -> Result<Self> {
        let mut style = Self::default();
        words.split(',').try_for_each(|word| style.apply(word.trim()))?;
        if palette::luma(style.wall).abs_diff(palette::luma(style.floor)) < 48 {
            return Err(refusal("the walls would not show on the floor".into(), "make one of the two darker"));
        }
        Ok(style)
    }
}

fn line(text: &str) -> Result<u16> {
    match text.parse::<f64>() {
        Ok(width @ 0.02..=0.35) => Ok((1000.0 * width).round() as u16),
        _ => Err(refusal(format!("a line cannot be {text:?} wide"), "use a share of a cell from 0.02 to 0.35")),
    }
}

fn colour(text: &str) -> Result<Colour> {
    let digits =
        text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16).map(|value| value as u8));
    match digits.collect::<Option<Vec<u8>>>().as_deref() {
        Some(&[red, green, blue]) => Ok([red, green, blue].map(|digit| 17 * digit)),
        Some(digits) if digits.len() == 6 => Ok([0, 2, 4].map(|first| 16 * digits[first] + digits[first + 1])),
        _ => Err(refusal(format!("{text:?} is no colour"), "use 3 or 6 hexadecimal digits, such as #1a6 or #11aa66")),
    }
}
