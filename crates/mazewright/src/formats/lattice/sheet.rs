//! Finding a drawing among other text, and the spacing of its posts.

use super::strokes::{DOWN, LEFT, RIGHT, UP, arms, before_remark, has_upright, post_of, top_line_format};
use crate::base::error::{Error, Place, Result};
use crate::formats::lines::{numbered, offset_of};
use crate::formats::reading::InputFormat;
use crate::store::limits::check_tiles;

/// The lines of the drawing, as characters, with their numbers.
pub(super) struct Sheet {
    pub(super) lines: Vec<(usize, Vec<char>)>,
    /// The columns of the first and the last posts.
    pub(super) left: usize,
    pub(super) right: usize,
    /// `None` for box drawing, whose posts take many forms.
    pub(super) post: Option<char>,
    /// The first line that has words after its last wall.
    remark: Option<usize>,
}

fn is_structure(symbol: char, post: Option<char>) -> bool {
    Some(symbol) == post || arms(symbol) != 0
}

/// Whether the end of a line is free of upright walls and of posts.
fn has_no_wall(tail: &str, post: Option<char>) -> bool {
    !has_upright(tail) && post.is_none_or(|post| !tail.contains(&format!("-{post}")))
}

/// Whether a line is part of a drawing, and not a note that has a dash in it.
fn is_drawn(line: &str, post: Option<char>) -> bool {
    let letters = line.chars().filter(|&symbol| symbol.is_alphabetic() && !is_structure(symbol, post)).count();
    let is_bare_posts =
        post.is_none() && line.matches('·').count() > 1 && line.chars().all(|symbol| "· ".contains(symbol));
    has_upright(line) || is_bare_posts || letters <= 2 && line.chars().any(|symbol| is_structure(symbol, post))
}

/// The lines from the top wall to the end of the drawing. One line with no wall in it may lie between two that have.
fn drawn_lines<'a>(lines: impl Iterator<Item = (usize, &'a str)>, post: Option<char>) -> Result<Vec<(usize, &'a str)>> {
    let mut drawn: Vec<(usize, &str)> = Vec::new();
    let mut gap = None;
    for (number, line) in lines {
        if !is_drawn(line, post) {
            if gap.replace((number, line)).is_some() {
                break;
            }
            continue;
        }
        if let Some(gap) = gap.take() {
            let follows_posts = drawn.last().is_some_and(|(_, last)| !last.contains('|'));
            let starts_over = follows_posts && top_line_format(line).is_some();
            if follows_posts && !has_upright(line) && !gap.1.is_empty() {
                // A row that is open from side to side.
                drawn.push(gap);
            } else if starts_over {
                let error = Error::ambiguous("the file holds more than one drawing").at(Place::Line(number));
                return Err(error.with_fix("keep one maze in each file"));
            } else if !gap.1.trim().is_empty() {
                break;
            }
        }
        drawn.push((number, line));
    }
    Ok(drawn)
}

/// Refuses a drawing that goes on above or below the lines that were taken, or among them.
fn check_nothing_is_left_out(text: &str, taken: &[(usize, &str)], post: Option<char>) -> Result<()> {
    let [(first, top), ..] = taken[..] else { return Ok(()) };
    let last = taken[taken.len() - 1].0;
    let strokes = |line: &str| line.chars().filter(|&symbol| is_structure(symbol, post) && symbol != 'o').count();
    let is_left_out = |&(number, line): &(usize, &str)| {
        let is_outside = taken.binary_search_by_key(&number, |&(number, _)| number).is_err();
        let is_wall = line.contains(|symbol| arms(symbol) & (UP | DOWN) != 0)
            || post.is_some_and(|post| line.matches(post).count() > 2 && line.contains('-'));
        is_outside && is_wall && strokes(line) > 1 && line.trim().chars().count() >= top.trim().chars().count()
    };
    match numbered(text).take(last + 3).skip(first.saturating_sub(3)).find(is_left_out) {
        Some((number, _)) => Err(Error::malformed("this line seems to be part of the drawing, and does not fit it")
            .at(Place::Line(number))
            .with_fix("keep one maze in each file, with nothing else on its lines or between them")),
        None => Ok(()),
    }
}

impl Sheet {
    pub(super) fn find(text: &str, format: InputFormat) -> Result<Self> {
        let rest = numbered(text).skip_while(|(_, line)| top_line_format(line).is_none());
        let opening: Vec<&str> = rest.clone().take(4).map(|(_, line)| line).collect();
        let post = opening.first().and_then(|line| post_of(format, line));
        let is_double_spaced = matches!(opening[..], [_, "", second, ""] if has_upright(second));
        let top = opening.first().map_or("", |line| before_remark(line, post));
        let width = top.chars().count();
        // A remark may have dashes in it, which would pass for walls.
        let unremarked = rest.map(|(number, line)| match line.char_indices().nth(width) {
            Some((end, ' ')) if line[end..].chars().any(char::is_alphabetic) && has_no_wall(&line[end..], post) => {
                (number, &line[..end])
            }
            _ => (number, line),
        });
        let lines = drawn_lines(unremarked.step_by(if is_double_spaced { 2 } else { 1 }), post)?;
        check_nothing_is_left_out(text, &lines, post)?;
        let has_remark = |&(number, line): &(usize, &str)| {
            let rest = &text[offset_of(text, line) + line.len()..];
            rest.starts_with(' ').then_some(number)
        };
        let remark = lines.iter().find_map(has_remark);
        let longest = lines.iter().map(|(_, line)| line.chars().count()).max().unwrap_or(0);
        check_tiles(longest as u64 / 4 + 1, lines.len() as u64 + 1)?;
        let lines: Vec<(usize, Vec<char>)> =
            lines.into_iter().map(|(number, line)| (number, line.chars().collect())).collect();
        let top = lines.first().map_or(&[][..], |(_, top)| top);
        let is_wall = |&symbol: &char| is_structure(symbol, post);
        match (top.iter().position(is_wall), top.iter().rposition(is_wall)) {
            (Some(left), Some(right)) if left < right && lines.len() > 1 => {
                Ok(Self { lines, left, right, post, remark })
            }
            _ => Err(Error::malformed(format!("there is no {format} maze here"))
                .with_fix("it begins with a top wall, such as +--+--+")),
        }
    }

    /// The first line that has anything left or right of the drawing.
    pub(super) fn line_with_margin_note(&self) -> Option<usize> {
        let is_note = |(column, &symbol): (usize, &char)| !(self.left..=self.right).contains(&column) && symbol != ' ';
        self.lines
            .iter()
            .find(|(_, line)| line.iter().enumerate().any(is_note))
            .map(|&(number, _)| number)
            .or(self.remark)
    }

    pub(super) fn symbol(&self, column: usize, row: usize) -> char {
        self.lines[row].1.get(column).copied().unwrap_or(' ')
    }

    pub(super) fn place(&self, column: usize, row: usize) -> Place {
        Place::LineAndColumn(self.lines[row].0, column + 1)
    }

    pub(super) fn misplaced(&self, column: usize, row: usize, cause: &str) -> Error {
        Error::malformed(cause)
            .at(self.place(column, row))
            .with_fix("line up every wall with the posts, and get the whole file")
    }

    /// Whether a character shows where a column of posts is. In box drawing, all do but the middle of a level wall.
    fn shows_post(&self, column: usize, row: usize) -> bool {
        let symbol = self.symbol(column, row);
        let joins = |column: usize, arm| arms(self.symbol(column, row)) & arm != 0;
        match (self.post, arms(symbol)) {
            (Some(post), _) => symbol == post && row == 0,
            (None, 0) => symbol == '·' && row.is_multiple_of(2),
            (None, arms) => arms != LEFT | RIGHT || !joins(column.wrapping_sub(1), RIGHT) || !joins(column + 1, LEFT),
        }
    }

    /// The columns and the lines from one post to the next.
    pub(super) fn pitch(&self) -> Result<(usize, usize)> {
        let mut across = 0;
        let mut down = 0;
        for (row, (_, line)) in self.lines.iter().enumerate() {
            let has_arrow = line.contains(&'>') || line.contains(&'<');
            for (column, &symbol) in line.iter().enumerate() {
                let arms = arms(symbol);
                let is_post = Some(symbol) == self.post;
                if !(self.left..=self.right).contains(&column) {
                    if (arms != 0 || is_post && row % 2 == 0) && !(symbol == '-' && has_arrow) {
                        return Err(self.misplaced(column, row, "this wall is outside the width of the top wall"));
                    }
                    continue;
                }
                if self.shows_post(column, row) {
                    across = gcd(across, column - self.left);
                }
                if arms != 0 && arms != UP | DOWN || is_post && column == self.left {
                    down = gcd(down, row);
                }
            }
        }
        if self.post.is_none() {
            // Box drawing shows no post along a straight wall, so a wide spacing is taken for several usual cells.
            across = [4, 3, 2].into_iter().find(|usual| across > 6 && across % usual == 0).unwrap_or(across);
            down = if down % 2 == 0 { 2 } else { down };
        }
        let last = self.lines.len() - 1;
        let least = if self.post.is_some() { 2 } else { 1 };
        if across.min(down) < least || !last.is_multiple_of(down) {
            return Err(self.misplaced(
                self.left,
                last,
                "the maze is cut short or has a line missing: it does not end on a wall",
            ));
        }
        Ok((across, down))
    }
}

fn gcd(mut first: usize, mut second: usize) -> usize {
    while second != 0 {
        let remainder = first % second;
        first = second;
        second = remainder;
    }
    first
}
