//! What the print-on-demand presses ask of a book's interior, from their own guides. `docs/books.md` names those.

use super::Book;
use crate::base::error::{Error, Result};
use crate::base::names::named_enum;
use crate::base::setting::{Setting, Settings};
use crate::draw::pdf::INCH;

pub(super) const BLEED: f32 = 0.125 * INCH;

named_enum! {
    /// A print-on-demand press. See [`Book::printer`].
    pub enum Printer: "printer" {
        /// Amazon's Kindle Direct Publishing, in paperback on white paper.
        Kdp = "kdp",
        /// Lulu.
        Lulu = "lulu",
    }
}

/// In hundredths of an inch, to which the guides give their sizes.
fn hundredths(points: f32) -> u32 {
    (100.0 * points / INCH).round() as u32
}

impl Printer {
    fn title(self) -> &'static str {
        match self {
            Self::Kdp => "KDP",
            Self::Lulu => "Lulu",
        }
    }

    pub(super) fn check(self, book: &Book) -> Result<()> {
        let is_kdp_size =
            (400..=850).contains(&hundredths(book.trim.0)) && (600..=1169).contains(&hundredths(book.trim.1));
        let is_narrow = |margin: Option<f32>| margin.is_some_and(|margin| hundredths(margin) < 50);
        let (cause, fix, settings): (_, _, Settings) = match self {
            _ if book.bleed > 0.0 && (book.bleed - BLEED).abs() > 0.6 => {
                ("takes only a bleed of 0.125in", "leave its length out", &[Setting::Bleed])
            }
            Self::Kdp if !is_kdp_size => {
                ("does not print this size", "use paper 4 to 8.5in wide, and 6 to 11.69in high", &[Setting::Paper])
            }
            Self::Lulu if is_narrow(book.margin) => ("needs a wider margin", "use at least 0.5in", &[Setting::Margin]),
            Self::Lulu if is_narrow(book.gutter) => ("needs a wider gutter", "use at least 0.5in", &[Setting::Gutter]),
            _ => return Ok(()),
        };
        Err(Error::of_setting(format!("{} {cause}", self.title()), fix, settings))
    }

    pub(super) fn check_pages(self, pages: usize, (width, height): (f32, f32)) -> Result<()> {
        let (least, most) = match (self, hundredths(width), hundredths(height)) {
            (Self::Kdp, 850.., _) => (24, 590),
            (Self::Kdp, _, 1169..) => (24, 780),
            (Self::Kdp, 825.., _) => (24, 800),
            (Self::Kdp, ..) => (24, 828),
            (Self::Lulu, ..) => (2, 800),
        };
        if (least..=most).contains(&pages) {
            return Ok(());
        }
        let cause = format!("{} binds {least} to {most} pages of this size, and the book has {pages}", self.title());
        let fix = if pages < least { "use more puzzles" } else { "use fewer puzzles, or put more on a page" };
        Err(Error::of_setting(cause, fix, &[Setting::Count]))
    }

    pub(super) fn refuse_cramped(self, line: &str) -> Error {
        let start: String = line.chars().take(30).collect();
        Error::invalid(format!(
            "{} needs text of 7 pt, at which the line that begins {start:?} does not fit",
            self.title()
        ))
        .with_fix("shorten that text, or give it more room")
    }
}
