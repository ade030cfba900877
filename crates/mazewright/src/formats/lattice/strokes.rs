//! The characters that walls are drawn with.

use crate::formats::lines::offset_of;
use crate::formats::reading::InputFormat;

/// The arms that a character can have.
pub(super) const UP: u8 = 1;
pub(super) const RIGHT: u8 = 2;
pub(super) const DOWN: u8 = 4;
pub(super) const LEFT: u8 = 8;

/// The box-drawing characters, indexed by their arms.
const BOXES: [&str; 16] =
    ["", "╵╹", "╶╺", "└┗╚╰", "╷╻", "│┃║", "┌┏╔╭", "├┣╠", "╴╸", "┘┛╝╯", "─━═", "┴┻╩", "┐┓╗╮", "┤┫╣", "┬┳╦", "┼╋╬"];

pub(in crate::formats) fn arms(symbol: char) -> u8 {
    match symbol {
        '-' | '=' => LEFT | RIGHT,
        '|' => UP | DOWN,
        '─'..='╿' => BOXES.iter().position(|forms| forms.contains(symbol)).unwrap_or(0) as u8,
        _ => 0,
    }
}

pub(super) fn post_of(format: InputFormat, line: &str) -> Option<char> {
    let posts: &[char] = if format == InputFormat::Box { &[] } else { &['+', 'o'] };
    posts.iter().copied().find(|&post| line.trim_start().starts_with(post) && line.matches(post).nth(1).is_some())
}

/// A line without any remark after its last wall. `post` is the symbol of the drawing's posts.
pub(in crate::formats) fn before_remark(line: &str, post: Option<char>) -> &str {
    let is_stroke = |symbol: char| arms(symbol) != 0 || Some(symbol) == post;
    let is_words = |part: &str| part.chars().filter(|&symbol| symbol.is_alphabetic() && !is_stroke(symbol)).count() > 1;
    let opens_remark =
        |part: &str| is_words(part) || part.starts_with(['#', '/', '<', '←', ';', '(']) && part.len() > 1;
    let remark = line.split(' ').skip_while(|part| !part.contains(is_stroke)).skip(1).find(|part| opens_remark(part));
    let kept = &line[..remark.map_or(line.len(), |remark| offset_of(line, remark))];
    kept.rfind(is_stroke).filter(|_| remark.is_some()).map_or(line, |last| &line[..line.ceil_char_boundary(last + 1)])
}

/// The format of a maze whose top wall this line could be.
pub(crate) fn top_line_format(line: &str) -> Option<InputFormat> {
    let first = line.trim_start().chars().next()?;
    let format = match first {
        '+' => InputFormat::Plus,
        'o' => InputFormat::Micromouse,
        _ if arms(first) != 0 && !first.is_ascii() => InputFormat::Box,
        _ => return None,
    };
    let line = before_remark(line, Some(first));
    let is_wall = |symbol: char| symbol == first || arms(symbol) != 0 && symbol != '|';
    let drawn = line.chars().filter(|&symbol| symbol != ' ');
    let walls = drawn.clone().filter(|&symbol| is_wall(symbol)).count();
    let others = drawn.count() - walls;
    let has_posts = post_of(format, line).is_some()
        || format == InputFormat::Box && line.chars().any(|symbol| arms(symbol) & DOWN != 0);
    (has_posts && others <= 2 && walls > others).then_some(format)
}

pub(super) fn has_upright(line: &str) -> bool {
    line.chars().any(|symbol| arms(symbol) & UP != 0)
}
