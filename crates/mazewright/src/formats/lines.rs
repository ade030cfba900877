//! Helpers for the readers of text.

use crate::base::error::Place;

/// A line, or the part of it that matters, with its number.
pub(super) type Line<'a> = (usize, &'a str);

/// The lines of a text, numbered from 1.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..).zip(text.lines())
}

/// The start of a piece of someone's file, quoted and escaped for a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}

/// Where a slice of a text begins in it, in bytes.
pub(super) fn offset_of(text: &str, part: &str) -> usize {
    part.as_ptr().addr().saturating_sub(text.as_ptr().addr()).min(text.len())
}

/// The line on which a byte of a text lies. It takes a scan of all that comes before.
pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text[..offset].matches('\n').count()
}

/// Where a slice of a text begins in it, for a message.
pub(super) fn place_of(text: &str, part: &str) -> Place {
    let offset = offset_of(text, part);
    let line_start = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    Place::LineAndColumn(line_at(text, offset), text[line_start..offset].chars().count() + 1)
}

/// A name in lower case, with only its letters and digits.
pub(super) fn plain(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|symbol| symbol.to_ascii_lowercase()).collect()
}

/// A whole number, which a spreadsheet or NumPy may write as `1.0` or `1e+00`. A huge one becomes the largest there is.
pub(super) fn whole_number(field: &str) -> Option<i64> {
    let number: f64 = field.parse().ok()?;
    (number.fract() == 0.0).then_some(number as i64)
}
