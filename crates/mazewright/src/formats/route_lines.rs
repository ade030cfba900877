//! Which lines of an answer are its route, among names, titles, labels and remarks.
//!
//! A line that is mostly positions or moves is never skipped: with a word that is neither, it is an error.

use super::lines::{excerpt, numbered, plain};
use super::route_words::{Item, Token, Words, is_arrow_a_separator, is_like_a_name, is_mistyped, named, tokens, wrong};
use crate::base::error::{Error, Place, Result};

/// A label with one of these words leads to the route.
const ROUTES: [&str; 11] =
    ["answer", "path", "route", "solution", "moves", "steps", "directions", "positions", "visits", "visited", "order"];
/// A label with one of these, and none of those, leads to something else.
const FACTS: [&str; 12] =
    ["name", "student", "author", "by", "id", "class", "date", "time", "start", "goal", "end", "size"];
/// With a number, one of these can follow the route on its line.
const MEASURES: [&str; 5] = ["cost", "length", "steps", "moves", "total"];
/// With a number, one of these labels a part of the route.
const COUNTERS: [&str; 2] = ["step", "move"];

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
    column: usize,
    /// Whether `:` or `=` follows it.
    ends_label: bool,
    /// Whether its line is two fields of CSV, as a position is.
    is_in_pair: bool,
}

enum Line<'a> {
    Empty,
    /// With the word that keeps it from being read.
    Remark(Word<'a>),
    /// A label, and as much of the route as follows it.
    Opening(Vec<Word<'a>>),
    Part(Vec<Word<'a>>),
    /// A remark that is the route if nothing else is, such as `Wes` or `Ada: 1,1`.
    Doubtful(Vec<Word<'a>>),
}

/// Lines that follow each other.
type Block<'a> = Vec<Vec<Word<'a>>>;

/// The positions or the moves of the one route in a text.
pub(super) fn route_in(content: &str) -> Result<Words> {
    let (mut blocks, mut block) = (Vec::new(), Block::new());
    let mut doubtful = Vec::new();
    let mut first_remark = None;
    for (number, text) in numbered(content) {
        match line(words(number, text))? {
            Line::Empty => {}
            Line::Part(words) => {
                // A labelled position just above may be the route's first, so it counts as a route.
                blocks.extend(
                    doubtful.pop_if(|above: &mut Block<'_>| above[0][0].line + 1 == number && is_number(&above[0][0])),
                );
                block.push(words);
            }
            Line::Opening(words) => blocks.push(std::mem::replace(&mut block, vec![words])),
            Line::Doubtful(words) => {
                doubtful.push(vec![words]);
                blocks.push(std::mem::take(&mut block));
            }
            Line::Remark(word) => {
                first_remark = first_remark.or(Some(word));
                blocks.push(std::mem::take(&mut block));
            }
        }
    }
    blocks.push(block);
    blocks.iter_mut().for_each(drop_lone_numbers);
    blocks.retain(|block| !block.is_empty());
    match (&(if blocks.is_empty() { doubtful } else { blocks })[..], first_remark) {
        ([], Some(word)) => Err(unknown(word)),
        ([], None) => Ok(Words(Vec::new())),
        ([block], _) => read(block),
        ([first, second, ..], _) => {
            let error = Error::ambiguous(format!("a route begins here, and another on line {}", first[0][0].line));
            Err(error.at(second[0][0].place()).with_fix("keep one route in a file, with no words among its lines"))
        }
    }
}

impl Word<'_> {
    fn place(self) -> Place {
        Place::LineAndColumn(self.line, self.column)
    }
}

fn unknown(word: Word<'_>) -> Error {
    wrong(format!("{} is no position or move", excerpt(word.text)), word.place())
}

/// The words of a line, without any comment, bullet or last full stop.
fn words(number: usize, line: &str) -> Vec<Word<'_>> {
    let is_in_pair = line.matches(',').count() == 1 && !line.contains(", ");
    // The rows of a maze have `#` too, and so have a spreadsheet's errors.
    let is_comment = |rest: &str| match rest.starts_with("# ") {
        true => has_words(rest) || rest.matches('#').count() == 1,
        false => has_words(rest) && !(is_in_pair && rest.contains(',')),
    };
    let comment = [line.find('#'), line.find("//")].into_iter().flatten().min().filter(|&at| is_comment(&line[at..]));
    let line = line[..comment.unwrap_or(line.len())].trim_end();
    let is_rule = line.starts_with("```") || line.len() > 2 && line.trim_matches(['-', '=', '_', '~']).is_empty();
    let mut rest = if is_rule { "" } else { line.strip_suffix(['.', '!', '。']).unwrap_or(line) };
    let separates = |symbol: char| symbol.is_whitespace() || ",;:=()[]\"'`“”‘’、".contains(symbol);
    let (mut words, mut column) = (Vec::<Word<'_>>::new(), 1);
    while let Some(first) = rest.chars().next() {
        let ends_word = |&(at, symbol): &(usize, char)| separates(symbol) || rest[at..].starts_with("->");
        let length = match rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at) {
            0 if rest.starts_with("->") => 2,
            0 => {
                if let Some(word) = words.last_mut() {
                    word.ends_label |= ":=".contains(first);
                }
                first.len_utf8()
            }
            length => {
                words.push(Word { text: &rest[..length], line: number, column, ends_label: false, is_in_pair });
                length
            }
        };
        column += rest[..length].chars().count();
        rest = &rest[length..];
    }
    words.drain(..usize::from(words.len() > 1 && ["-", "*", "•"].contains(&words[0].text)));
    words
}

/// Whether there is a letter that a maze with a route drawn in would not have, or a date.
fn has_words(text: &str) -> bool {
    let is_date = || {
        let lengths: Vec<usize> = text.split(['-', '/', '.']).map(str::len).collect();
        matches!(lengths[..], [4, 1..=2, 1..=2] | [1..=2, 1..=2, 2 | 4])
            && text.starts_with(|c: char| c.is_ascii_digit())
    };
    text.contains(|symbol: char| symbol.is_alphabetic() && !"SGoOxXv".contains(symbol)) || is_date()
}

fn is_among(word: &Word<'_>, names: &[&str]) -> bool {
    word.text.len() > 1 && names.contains(&plain(word.text).as_str())
}

fn is_number(word: &Word<'_>) -> bool {
    word.text.parse::<f64>().is_ok() && !word.text.contains(char::is_alphabetic)
}

fn is_more_than_a_position(words: &[Word<'_>]) -> bool {
    words.iter().filter_map(|word| tokens(word.text)).flatten().nth(2).is_some()
}

fn line(mut words: Vec<Word<'_>>) -> Result<Line<'_>> {
    let is_unknown = |word: &Word<'_>| tokens(word.text).is_none();
    if words.is_empty() {
        return Ok(Line::Empty);
    }
    drop_measures(&mut words);
    let label: Vec<Word<'_>> = words.drain(..label_length(&words)).collect();
    let names = |names: &[&str]| label.iter().any(|word| is_among(word, names));
    let is_counter = matches!(&label[..], [name, number] if is_among(name, &COUNTERS) && is_number(number));
    let is_measure = matches!(&words[..], [word] if is_number(word));
    if !label.is_empty() && (is_measure || names(&FACTS) && !names(&ROUTES)) {
        return Ok(Line::Remark(label[0]));
    }
    if let Some(&word) = words.iter().find(|word| is_unknown(word)) {
        let is_remark = (!label.is_empty() || words.iter().any(|word| has_words(word.text))) && is_mostly_prose(&words);
        let is_position = label.is_empty()
            && word.is_in_pair
            && words.len() == 2
            && words.iter().any(is_number)
            && !is_among(&word, &MEASURES);
        return if is_remark && !is_counter && !is_position { Ok(Line::Remark(word)) } else { Err(unknown(word)) };
    }
    Ok(match label.first() {
        None if words.iter().all(|word| is_like_a_name(word.text)) => Line::Doubtful(words),
        None => Line::Part(words),
        Some(_) if is_counter => Line::Part(words),
        Some(&word) if words.is_empty() => Line::Remark(word),
        Some(_)
            if names(&ROUTES)
                || !is_like_a_name(words[0].text) && (!words.iter().all(is_number) || words.len() > 2) =>
        {
            Line::Opening(words)
        }
        Some(_) => Line::Doubtful(words),
    })
}

/// A label has some word that is no part of a route. It ends at `:` or `=`, or else with a word for the route.
fn label_length(words: &[Word<'_>]) -> usize {
    let Some(first) = words.iter().position(|word| has_words(word.text) && tokens(word.text).is_none()) else {
        return 0;
    };
    // Two positions or moves before that word are the route itself.
    if first > 1 {
        return 0;
    }
    if let Some(last) = words[first..].iter().position(|word| word.ends_label) {
        return first + last + 1;
    }
    let last = words.iter().rposition(|word| is_among(word, &ROUTES)).filter(|_| first == 0);
    last.map_or(0, |last| {
        last + 1 + usize::from(words.get(last + 1).is_some_and(|word| is_among(word, &["is", "are"])))
    })
}

/// Takes `cost: 6` or `(4 steps)` off the end of a line that has more than a position before it.
fn drop_measures(words: &mut Vec<Word<'_>>) {
    while let [before @ .., one, other] = &words[..] {
        let is_measure = |name, number| is_among(name, &MEASURES) && is_number(number);
        if !(is_measure(one, other) || is_measure(other, one)) || !is_more_than_a_position(before) {
            return;
        }
        words.truncate(before.len());
    }
}

fn is_mostly_prose(words: &[Word<'_>]) -> bool {
    let (mut route, mut prose) = (0, 0);
    for word in words {
        match tokens(word.text) {
            _ if named(word.text).is_some() => route += 2,
            Some(_) if !is_like_a_name(word.text) => route += 1,
            None if is_mistyped(word.text) => route += 1,
            _ => prose += 1,
        }
    }
    // The numbers of a date or a course may outnumber the words, but then they do not begin the line.
    let is_number_or_prose = |word: &Word<'_>| is_number(word) || tokens(word.text).is_none();
    let has_few_numbers = prose > 0 && route <= 3 && !is_number(&words[0]) && words.iter().all(is_number_or_prose);
    route <= prose || has_few_numbers
}

/// A number on a line of its own above or below the route is a student's, or the count of the steps.
fn drop_lone_numbers(block: &mut Block<'_>) {
    let is_lone = |line: &Vec<Word<'_>>| matches!(&line[..], [word] if is_number(word) && !word.is_in_pair);
    let above = block.iter().take_while(|line| is_lone(line)).count();
    let below = block[above..].iter().rev().take_while(|line| is_lone(line)).count();
    let rest = above..block.len() - below;
    if above.max(below) <= 1 && !block[rest.clone()].iter().any(is_lone) {
        *block = block.drain(rest).collect();
    }
}

fn read(block: &Block<'_>) -> Result<Words> {
    let arrow_separates = is_arrow_a_separator(block.iter().flatten().map(|word| word.text));
    let mut items = Vec::new();
    let mut are_triples = block.len() > 1;
    for line in block {
        let before = items.len();
        for &word in line {
            for part in word.text.split(|symbol| arrow_separates && symbol == '→') {
                let tokens = tokens(part).ok_or_else(|| unknown(word))?;
                items.extend(tokens.into_iter().map(|token| Item { token, place: word.place() }));
            }
        }
        are_triples &=
            items.len() == before + 3 && items[before..].iter().all(|item| matches!(item.token, Token::Number(_)));
    }
    if are_triples { without_counters(items) } else { Ok(Words(items)) }
}

/// Lines of three numbers are positions only if the first numbers count the lines.
fn without_counters(items: Vec<Item>) -> Result<Words> {
    let counters: Vec<i64> = items.iter().step_by(3).filter_map(Item::number).collect();
    if counters[0] > 1 || counters.windows(2).any(|pair| pair[0].checked_add(1) != Some(pair[1])) {
        let error = Error::ambiguous("each line has three numbers, and a position has two").at(items[0].place);
        return Err(error.with_fix("name the columns in a header, as in step,x,y"));
    }
    Ok(Words(items.into_iter().enumerate().filter(|(index, _)| index % 3 > 0).map(|(_, item)| item).collect()))
}
