//! The name of a tile, however a program spells it, and the tiles that a setting names.

use std::borrow::Cow;

use crate::formats::decode::narrowed;

/// The tile that `inf` stands for.
pub(in crate::formats) const INFINITY: char = '∞';
/// The name of the tile that has no value.
pub(super) const NAN: &str = "nan";

/// Words that programs print for tiles, and the symbol that each stands for.
const WORDS: [(&[&str], &str); 8] = [
    (&["nan", "np.nan", "math.nan"], NAN),
    (&["true"], "1"),
    (&["false"], "0"),
    (&["inf", "+inf", "infinity", "np.inf", "math.inf"], "∞"),
    (&["wall", "blocked", "obstacle"], "#"),
    (&["floor", "open", "path", "empty", "free"], "."),
    (&["start"], "S"),
    (&["goal", "end", "exit", "finish"], "G"),
];

/// A field without the blanks, the quotes and Markdown's emphasis round it.
pub(super) fn bare(field: &str) -> &str {
    let field = field.trim_matches([' ', '\t', '\r', '\n', '"', '\'', '`']);
    let emphasised = field.strip_prefix("**").and_then(|rest| rest.strip_suffix("**"));
    emphasised.filter(|inside| !inside.is_empty()).unwrap_or(field)
}

/// The tile in a field: one symbol, or a number in its shortest form. An empty field is a space.
pub(in crate::formats) fn tile_name(field: &str) -> Option<Cow<'_, str>> {
    let field = bare(field);
    if field.chars().nth(1).is_none() {
        return Some(if field.is_empty() { " " } else { field }.into());
    }
    if let Some(number) = number(field) {
        return Some(number);
    }
    let found = WORDS.iter().find(|(words, _)| words.iter().any(|word| word.eq_ignore_ascii_case(field)));
    found.map(|&(_, symbol)| symbol.into())
}

fn number(field: &str) -> Option<Cow<'_, str>> {
    const MOST_DIGITS: usize = 10;
    if let Some(digits) = field.strip_prefix("0x") {
        return Some(u32::from_str_radix(digits, 16).ok()?.to_string().into());
    }
    let unsigned = field.trim_start_matches(['-', '+']).as_bytes();
    let whole_digits = unsigned.iter().take_while(|byte| byte.is_ascii_digit()).count();
    // A run such as `0110` is packed tiles, and no number.
    if !(1..=MOST_DIGITS).contains(&whole_digits) || whole_digits > 1 && unsigned[0] == b'0' {
        return None;
    }
    if whole_digits == field.len() {
        return Some(field.into());
    }
    // A comma before three digits may group thousands. Any other is a decimal point.
    let is_decimal_comma = field.split_once(',').is_some_and(|(_, fraction)| fraction.len() != 3);
    let field = if is_decimal_comma { field.replace(',', ".").into() } else { Cow::from(field) };
    let value: f64 = field.strip_suffix(['f', 'L']).unwrap_or(&field).parse().ok()?;
    // Adding zero turns -0 into 0.
    (value.abs() < 1e15).then(|| (value + 0.0).to_string().into())
}

/// The tiles that a setting names. Each of its symbols is one, unless it is a list such as `255,-1`.
///
/// `12` is one tile only where tiles can have `several_digits`.
pub(super) fn named_by(setting: &str, is_packed: bool, several_digits: bool) -> Vec<String> {
    let setting = narrowed(setting);
    let symbols = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
    if is_packed {
        return symbols(&setting);
    }
    let mut names = Vec::new();
    for piece in setting.split(',') {
        let is_digits = piece.bytes().all(|byte| byte.is_ascii_digit());
        match tile_name(piece) {
            Some(name) if bare(piece).chars().count() > 1 && (several_digits || !is_digits) => names.push(name.into()),
            _ => names.extend(symbols(piece)),
        }
    }
    names
}
