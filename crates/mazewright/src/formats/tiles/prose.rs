//! Telling words from rows, and finding the row in a line that has both.

use super::frame::label;
use super::names::tile_name;
use super::spacing::{SEPARATORS, Spacing};
use crate::formats::lines::offset_of;
use crate::formats::reader::Reader;

/// The letters that are usual as tiles or marks. A run of letters with any other among them is a word.
const TILE_LETTERS: &str = "XOWSGEFABPxowsgefabp";
/// What opens a remark after a row.
const REMARKS: [&str; 9] = ["//", "/*", "#", "<-", "←", "--", ";", "%", "("];

/// How a line is made up. The rows of one maze have the same shape.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Shape {
    spacing: Spacing,
    pub(super) tiles: usize,
}

impl Shape {
    pub(super) fn of(line: &str) -> Self {
        let line = line.trim();
        let separator = SEPARATORS.into_iter().find(|&separator| line.trim_end_matches(separator).contains(separator));
        let is_spread = || line.contains(' ') && line.split_whitespace().all(|field| tile_name(field).is_some());
        let spacing = match separator {
            Some(separator) => Spacing::Delimited(separator),
            None if is_spread() => Spacing::Blanks,
            None => Spacing::Packed,
        };
        Self { spacing, tiles: spacing.fields(line.trim_end_matches([',', ';'])).count() }
    }
}

/// The runs of letters that are words, and not tiles.
fn words<'a>(line: &'a str, reader: &Reader) -> impl Iterator<Item = &'a str> {
    let is_named = |symbol: char| reader.says_open(symbol).is_some();
    let is_word = move |run: &&str| {
        let is_foreign = |symbol: char| !TILE_LETTERS.contains(symbol) && !is_named(symbol);
        let is_small = |symbol: char| symbol.is_ascii_lowercase() && !"xow".contains(symbol) && !is_named(symbol);
        let has_foreign = (run.len() > 1 || line.trim().len() == 1) && run.chars().any(is_foreign);
        has_foreign || run.chars().filter(|&symbol| is_small(symbol)).count() > 2
    };
    line.split(|symbol: char| !symbol.is_alphabetic()).filter(is_word)
}

/// Whether all of a line's words are tiles, as in `1,inf,3` or `row2,True,False`.
fn spells_tiles(line: &str) -> bool {
    let fields: Vec<&str> = line.split([',', ';', '\t', '|', ' ']).filter(|field| !field.is_empty()).collect();
    let [first, rest @ ..] = &fields[..] else { return false };
    let is_index = rest.len() > 2 && first.ends_with(|symbol: char| symbol.is_ascii_digit()) && label(first).is_some();
    let is_tile = |field: &&str| tile_name(field).is_some();
    !rest.is_empty() && !names_an_end(line) && (is_index || is_tile(first)) && rest.iter().all(is_tile)
}

pub(in crate::formats) fn is_prose(line: &str, reader: &Reader) -> bool {
    // Folding without an early exit is much the faster on the long rows that have no letters.
    if !line.bytes().fold(false, |any, byte| any | (byte >= b'A')) {
        return line.trim_start().starts_with("//") || line.trim_end().ends_with(':');
    }
    ["```", "~~~", "//"].iter().any(|opening| line.trim_start().starts_with(opening) && reader.says_open('~').is_none())
        || words(line, reader).next().is_some() && !spells_tiles(line)
}

/// Whether a line with words is like the row beside it, and so is a row with a fault or with letters for tiles.
pub(super) fn passes_for(line: &str, row: &str) -> bool {
    let shape = Shape::of(row);
    if shape.spacing != Spacing::Packed {
        let fields = || shape.spacing.fields(line.trim().trim_end_matches([',', ';']));
        let tiles = fields().filter(|field| tile_name(field).is_some_and(|name| name != " ")).count();
        if fields().count() == shape.tiles && 2 * tiles > shape.tiles && !names_an_end(line) {
            return true;
        }
    }
    let ends = |line: &str| (line.trim().chars().next(), line.trim().chars().next_back());
    let opens_as_row = line.trim().starts_with(|symbol: char| !symbol.is_alphabetic() || TILE_LETTERS.contains(symbol));
    let is_shared = |symbol: char| !symbol.is_alphanumeric() && !" .,;\t".contains(symbol) && row.contains(symbol);
    let shares_walls = shape.spacing == Spacing::Packed && !line.trim().contains(' ') && line.contains(is_shared);
    let symbols = || line.chars().filter(|symbol| !symbol.is_whitespace());
    let is_mostly_tiles = 2 * symbols().filter(|&symbol| row.contains(symbol)).count() > symbols().count();
    let is_as_long = line.chars().count() == row.chars().count();
    // Beside a row whose trailing spaces were trimmed, only its letters for walls can show a row.
    let has_letter_walls = ["XX", "xx", "WW"].iter().any(|wall| row.contains(wall) && line.contains(wall));
    is_as_long && (ends(line) == ends(row) && opens_as_row || shares_walls)
        || shape.spacing == Spacing::Packed && is_mostly_tiles && (is_as_long || has_letter_walls)
}

/// Whether a line is such as `start 3 4`.
fn names_an_end(line: &str) -> bool {
    let mut parts = line.split(|symbol: char| !symbol.is_alphanumeric()).filter(|part| !part.is_empty());
    let is_end =
        parts.next().is_some_and(|word| word.len() > 1 && matches!(tile_name(word).as_deref(), Some("S" | "G")));
    is_end && parts.clone().count() == 2 && parts.all(|part| part.parse::<u32>().is_ok())
}

/// The part of a line that is like the row beside it, where a remark follows that part or a label leads to it.
pub(super) fn row_within<'a>(line: &'a str, row: &str, reader: &Reader) -> Option<&'a str> {
    let shape = Shape::of(row);
    let first_word = words(line, reader).find(|word| shape.spacing == Spacing::Packed || tile_name(word).is_none());
    let before_words = &line[..first_word.map_or(line.len(), |word| offset_of(line, word))];
    let openings = before_words.rmatch_indices([' ', '\t']).map(|(blank, _)| line.split_at(blank + 1));
    let opens_remark = |(head, rest): &(&str, &str)| {
        REMARKS.iter().any(|remark| rest.starts_with(remark)) || head.ends_with("  ") && !rest.starts_with(' ')
    };
    let before_remark = openings.filter(opens_remark).take(4).map(|(head, _)| head.trim_end());
    let before_slashes = line.split_once("//").map(|(head, _)| head.trim_end());
    let after_label = line.rsplit_once([':', '=']).map(|(_, tail)| tail.trim_start_matches([' ', '"', '\'']));
    before_remark
        .chain(before_slashes)
        .chain(after_label.filter(|_| shape.tiles > 2))
        .find(|part| is_like_row(part, row, reader))
}

/// The start of a line, if it is like the row beside it and only a space parts it from the words after it.
pub(super) fn row_before_words<'a>(line: &'a str, row: &str, reader: &Reader) -> Option<&'a str> {
    let (end, ' ') = line.char_indices().nth(row.chars().count())? else { return None };
    Some(&line[..end]).filter(|head| Shape::of(row).tiles > 3 && is_like_row(head, row, reader))
}

fn is_like_row(part: &str, row: &str, reader: &Reader) -> bool {
    let shape = Shape::of(row);
    let symbols = || part.chars().filter(|symbol| !symbol.is_whitespace());
    let is_usual = |symbol: &char| row.contains(*symbol) || "#.SG".contains(*symbol);
    let is_as_long = part.trim_end().chars().count() == row.trim_end().chars().count();
    (is_as_long && shape.spacing == Spacing::Packed || Shape::of(part) == shape)
        && 2 * symbols().filter(is_usual).count() > symbols().count()
        && !is_prose(part, reader)
}
