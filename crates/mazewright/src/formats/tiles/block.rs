//! Which lines of a text are the maze, among titles, size lines, code fences and notes.

use super::prose::{Shape, is_prose, passes_for, row_before_words, row_within};
use super::spacing::is_markdown_rule;
use crate::base::error::{Error, Place, Result};
use crate::base::setting::Setting;
use crate::formats::account::Account;
use crate::formats::guess::Guess;
use crate::formats::lines::{Line, excerpt, numbered};
use crate::formats::reader::Reader;
use crate::store::limits::check_tiles;

pub(super) struct Block<'a> {
    pub(super) rows: Vec<Line<'a>>,
    /// Whether the rows were cut from quotes or brackets, so that a space at either end of one is a tile.
    pub(super) is_exact: bool,
    /// The first empty line between two rows, unless there is one between every two.
    pub(super) empty_line: Option<usize>,
    /// A line of numbers above the rows, which should be their size.
    size: Option<(usize, Vec<u64>)>,
    /// Any other line of numbers beside the rows.
    pub(super) other_numbers: Option<usize>,
}

/// What surrounds rows in source code and spreadsheets.
const PUNCTUATION: [char; 12] = ['[', ']', '{', '}', '(', ')', '"', '\'', ',', ';', ' ', '\t'];

/// The numbers of a short line such as `10`, `4 6`, `5,5` or `10x10`.
fn numbers(line: &str) -> Option<Vec<u64>> {
    let fields =
        line.split(|symbol| PUNCTUATION.contains(&symbol) || "x×".contains(symbol)).filter(|field| !field.is_empty());
    let numbers: Vec<u64> =
        (line.len() < 80).then(|| fields.map(|field| field.parse().ok()).collect::<Option<_>>())??;
    (1..=6).contains(&numbers.len()).then_some(numbers)
}

/// The number of symbols that are not punctuation, which is the same for all rows of a matrix.
fn bulk(line: &str) -> usize {
    line.chars().filter(|symbol| !PUNCTUATION.contains(symbol)).count()
}

impl<'a> Block<'a> {
    pub(super) fn exact(rows: Vec<Line<'a>>) -> Self {
        Self { rows, is_exact: true, empty_line: None, size: None, other_numbers: None }
    }

    pub(super) fn find(text: &'a str, reader: &Reader, account: &mut Account) -> Result<Self> {
        let mut groups = groups(text, reader, account);
        // Each floor may have a title.
        if reader.floors == Some(groups.len() as u32) && groups.iter().all(|group| group.len() == groups[0].len()) {
            groups = vec![groups.concat()];
        }
        let weight = |group: &Vec<Line<'_>>| group.iter().map(|(_, line)| line.trim().len()).sum::<usize>();
        let Some(largest) = (0..groups.len()).max_by_key(|&index| weight(&groups[index])) else {
            let (number, line) = numbered(text).find(|(_, line)| !line.trim().is_empty()).unwrap_or((1, ""));
            return Err(Error::malformed(format!(
                "there is no maze here, only words such as {}",
                excerpt(line.trim())
            ))
            .at(Place::Line(number))
            .with_fix("a maze is rows of symbols, such as # for wall and . for floor; name yours if they are letters")
            .with_settings(&[Setting::Wall, Setting::Floor]));
        };
        let rows = groups.swap_remove(largest);
        let mut block = Self { is_exact: false, ..Self::exact(rows) };
        let rule = block.take_markdown_rule(reader);
        let mut strays = block.trim_margins();
        let first = block.rows[0];
        let last = block.rows[block.rows.len() - 1];
        for group in groups {
            let is_like_rows = |&(_, line): &Line<'_>| {
                let is_header = numbers(line).is_some() && bulk(line) != bulk(first.1);
                2 * line.trim().len() > first.1.trim().len() && !is_rule(line) && !is_header
            };
            // A line that only repeats the outer wall frames a title.
            let is_row = |line: &&Line<'_>| {
                is_like_rows(line) && Shape::of(line.1) == Shape::of(first.1) && line.1 != first.1 && line.1 != last.1
            };
            let like_rows = group.iter().filter(|line| is_like_rows(line)).count();
            // One that the maze lacks on that side is its own, with a row between that was taken for words.
            let (near, far) = if group[0].0 > last.0 { (last.1, first.1) } else { (first.1, last.1) };
            let is_lost_wall = |line: &Line<'_>| line.1 == far && line.1 != near;
            let is_lost = |line| is_row(&line) || is_lost_wall(line);
            if like_rows > usize::from(block.rows.len() > 3) || group.iter().any(is_lost) {
                let between = if group[0].0 > last.0 { group[0].0 } else { first.0 };
                return Err(Error::ambiguous(
                    "the rows of the maze stop and then start again, or there is a second maze",
                )
                .at(Place::Line(between))
                .with_fix("keep one maze in each file, with no text between its rows"));
            }
            strays.extend(group);
        }
        strays.sort_unstable();
        for (number, values) in strays.into_iter().filter_map(|(number, line)| Some((number, numbers(line)?))) {
            match &mut block.size {
                None if number < first.0 => block.size = Some((number, values)),
                // The width and the height can each have a line.
                Some((_, size)) if number < first.0 && size.len() == 1 && values.len() == 1 => size.extend(values),
                _ => block.other_numbers = block.other_numbers.or(Some(number)),
            }
        }
        block.drop_blank_lines();
        let floors = reader.floors.unwrap_or(1) as usize;
        // A last line of spaces is no row if the floors are equal without it.
        let is_spare = !block.rows.len().is_multiple_of(floors) && block.rows.len() > 1;
        block.rows.pop_if(|(_, line)| is_spare && line.trim().is_empty());
        block.check_empty_lines(rule, floors)?;
        Ok(block)
    }

    /// Takes out the rule under the header of a Markdown table, and returns the number of its line.
    fn take_markdown_rule(&mut self, reader: &Reader) -> Option<usize> {
        let is_tile = reader.says_open('|').is_some();
        let place = self.rows.iter().take(2).position(|(_, line)| is_markdown_rule(line)).filter(|_| !is_tile)?;
        let is_alone = self.rows.len() > place + 1 && self.rows[place + 1..].iter().all(|row| row.1.contains('|'));
        is_alone.then(|| self.rows.remove(place).0)
    }

    /// Takes off the lines at either end that are made of other stuff than the rows, and returns them.
    fn trim_margins(&mut self) -> Vec<Line<'a>> {
        const MOST: usize = 8;
        let count = self.rows.len();
        let is_stray = |line: &&Line<'_>| self.is_stray(line.1);
        let above = self.rows.iter().take(MOST).take_while(is_stray).count().min(count / 2);
        let mut end = count - self.rows.iter().rev().take(MOST).take_while(is_stray).count().min((count - 1) / 2);
        // A short line of a matrix's own digits, right under it, is a row that was cut short.
        if let Some(&(number, line)) = self.rows.get(end) {
            let is_own = bulk(line) > 0 && line.chars().all(|symbol| self.middle().contains(symbol));
            end += usize::from(self.is_matrix() && is_own && self.rows[end - 1].0 + 1 == number);
        }
        let mut strays = self.rows.split_off(end);
        strays.extend(self.rows.drain(..above));
        strays
    }

    /// A row to compare others with.
    fn middle(&self) -> &'a str {
        let (upper, lower) = self.rows.split_at(self.rows.len() / 2);
        lower.iter().chain(upper).map(|&(_, line)| line).find(|line| bulk(line) > 0).unwrap_or("")
    }

    fn is_matrix(&self) -> bool {
        2 * self.middle().chars().filter(char::is_ascii_digit).count() > bulk(self.middle())
    }

    /// Whether a line at the edge of the block is blanks, brackets, an empty comment, an underline or a size.
    fn is_stray(&self, line: &str) -> bool {
        let middle = self.middle();
        let bare = line.trim();
        if bare.is_empty() {
            return line.len() != middle.len();
        }
        if bulk(line) == 0 && line.contains([',', ';']) && line.matches([',', ';']).eq(middle.matches([',', ';'])) {
            // It is a spreadsheet's empty row, which may be floor.
            return false;
        }
        if bulk(line) == 0 || bare == "#" && middle.trim().len() > 3 {
            return true;
        }
        if is_rule(line) {
            return !self.rows.iter().any(|(_, row)| !is_rule(row) && row.contains(&bare[..1]));
        }
        let is_alike = Shape::of(line) == Shape::of(middle);
        let has_other_numbers =
            || self.rows.iter().any(|row| row.1 != line && row.1.contains(|symbol: char| symbol.is_ascii_digit()));
        match numbers(line).as_deref() {
            None => false,
            Some([_, _, _, ..]) if is_alike => false,
            // A printed data frame has a header that lacks the column of its index.
            Some([0, 1, 2, ..] | [1, 2, 3, ..]) => false,
            Some([0, 1]) if line.starts_with(' ') => false,
            Some(size @ [_, _]) if is_alike && bulk(line) != bulk(middle) && has_other_numbers() => {
                size.contains(&2) && size.contains(&(self.rows.len() as u64 - 1))
            }
            Some(_) if bulk(line) != bulk(middle) => true,
            Some(&[height, _]) if height > 3 && height == self.rows.len() as u64 - 1 => true,
            Some(_) if self.is_matrix() => bare.contains(' ') != middle.trim().contains(' '),
            Some(values) => values.len() > 1 && line.len() != middle.len(),
        }
    }

    /// A line of blanks is a corridor only if it is as long as the rows, and they have no separators.
    fn drop_blank_lines(&mut self) {
        let filled = self.rows.iter().map(|(_, line)| line.trim_end()).find(|line| !line.is_empty()).unwrap_or("");
        let least =
            if filled.trim_end_matches([',', ';']).contains([',', ';']) { usize::MAX } else { filled.chars().count() };
        if !filled.is_empty() {
            self.rows.retain(|(_, line)| !line.trim().is_empty() || line.len() >= least);
        }
    }

    fn check_empty_lines(&mut self, rule: Option<usize>, floors: usize) -> Result<()> {
        let follows_gap = |&index: &usize| {
            let next = self.rows[index - 1].0 + 1;
            self.rows[index].0 > next && rule != Some(next)
        };
        let gaps: Vec<usize> = (1..self.rows.len()).filter(follows_gap).collect();
        if gaps.is_empty() || gaps.len() > 1 && gaps.len() + 1 == self.rows.len() {
            return Ok(());
        }
        if floors > 1 {
            return self.check_floors_are_equal(&gaps, floors);
        }
        // A maze and then another, such as its solution: both open with the same line, or both close and open on a
        // solid one.
        let is_solid = |index: usize| {
            let mut symbols = self.rows[index].1.trim().chars().filter(|symbol| !",;\t".contains(*symbol));
            symbols.clone().count() > 2 && symbols.next().is_some_and(|first| symbols.all(|symbol| symbol == first))
        };
        let has_inside = |range: std::ops::Range<usize>| range.into_iter().any(|index| !is_solid(index));
        for &gap in gaps.iter().take(8) {
            let restarts = self.rows[gap].1 == self.rows[0].1 && gap > 1 || is_solid(gap - 1) && is_solid(gap);
            if restarts && has_inside(0..gap) && has_inside(gap..self.rows.len()) {
                return Err(Error::ambiguous("a second maze starts here")
                    .at(Place::Line(self.rows[gap].0))
                    .with_fix("keep one maze in each file, or if these are floors say how many")
                    .with_settings(&[Setting::Floors]));
            }
        }
        self.empty_line = Some(self.rows[gaps[0] - 1].0 + 1);
        Ok(())
    }

    /// `gaps` are the rows that follow an empty line.
    fn check_floors_are_equal(&self, gaps: &[usize], floors: usize) -> Result<()> {
        let is_between_floors = |gap: usize| (gap * floors).is_multiple_of(self.rows.len());
        let Some(&gap) = gaps.iter().find(|&&gap| !is_between_floors(gap)) else { return Ok(()) };
        let cause = format!(
            "an empty line follows row {gap} of {}, which is not where one of {floors} equal floors ends",
            self.rows.len()
        );
        let error = Error::malformed(cause).at(Place::Line(self.rows[gap - 1].0 + 1));
        Err(error.with_fix("give every floor the same number of rows").with_settings(&[Setting::Floors]))
    }

    /// Whether a size line gives this size. It may count tiles or cells, in either order.
    pub(super) fn check_size(&mut self, width: usize, height: usize, account: &mut Account) -> Result<bool> {
        let Some((line, values)) = &self.size else { return Ok(false) };
        let place = Place::Line(*line);
        let width = width as u64;
        let height = height as u64;
        let is = |value: u64, actual: u64| value == actual || value.checked_mul(2) == Some(actual - 1);
        if values.len() > 2 {
            self.other_numbers = Some(*line);
        }
        match values[..] {
            [size] if is(size, height) => Ok(true),
            [size] if size != width => {
                account.warn(format!("the number on line {line} is not the maze's size, and was skipped"));
                Ok(false)
            }
            [first, second, ..] if is(first, height) && is(second, width) || is(first, width) && is(second, height) => {
                Ok(true)
            }
            _ => {
                let first = values[0];
                let second = values[values.len().min(2) - 1];
                if first > 0 && second > 0 {
                    check_tiles(first, second).map_err(|error| error.at(place))?;
                }
                Err(Error::malformed(format!(
                    "the size line says {first} by {second}, and the maze has {height} rows of {width}"
                ))
                .at(place)
                .with_fix("if the file is cut short get all of it, and otherwise correct or delete the line"))
            }
        }
    }
}

/// Whether a line could underline a title.
fn is_rule(line: &str) -> bool {
    let line = line.trim();
    line.len() > 2 && ['=', '-', '_', '~'].into_iter().any(|stroke| line.chars().all(|symbol| symbol == stroke))
}

/// The runs of rows with no prose among them. Empty lines are left out, and do not end a run.
fn groups<'a>(text: &'a str, reader: &Reader, account: &mut Account) -> Vec<Vec<Line<'a>>> {
    let lines: Vec<Line<'a>> = numbered(text).filter(|(_, line)| !line.is_empty()).collect();
    let mut rows: Vec<Option<&str>> =
        lines.iter().map(|&(_, line)| Some(line).filter(|line| !is_prose(line, reader))).collect();
    // A row that is found among words can show up the next, downward and then upward.
    let pairs = (1..lines.len()).filter(|&index| lines[index - 1].0 + 1 == lines[index].0);
    let neighbours = pairs.clone().map(|index| (index, index - 1)).chain(pairs.rev().map(|index| (index - 1, index)));
    for (index, beside) in neighbours {
        let (number, line) = lines[index];
        let (None, Some(row)) = (rows[index], rows[beside]) else { continue };
        if bulk(row) == 0 {
            continue;
        } else if passes_for(line, row) {
            rows[index] = Some(line);
        } else if let Some(part) = row_within(line, row, reader) {
            rows[index] = Some(part);
            account.skip(format!("the words beside the row on line {number}"));
        } else if let Some(head) = row_before_words(line, row, reader) {
            let guess = Guess::new(format!("line-{number}"), ["row", "words"], "this line may be a row with a remark");
            rows[index] = Some(head).filter(|_| !reader.guess(guess.at(Place::Line(number))));
        }
    }
    let mut groups = vec![Vec::new()];
    for (&(number, _), row) in lines.iter().zip(rows) {
        match (row, groups.last_mut()) {
            (Some(row), Some(group)) => group.push((number, row)),
            _ => groups.push(Vec::new()),
        }
    }
    groups.retain(|group| group.iter().any(|(_, line)| bulk(line) > 0));
    groups
}
