//! The values of a program or of JSON that could be a maze.

use std::ops::Range;

use super::syntax::{Kind, Syntax, Value};
use crate::base::error::Error;
use crate::formats::lines::{excerpt, offset_of, place_of};
use crate::formats::reader::Reader;
use crate::formats::tiles::prose::is_prose;

pub(super) enum Form<'a> {
    /// The inside of each row's brackets or quotes.
    Rows(Vec<&'a str>),
    /// The lines of one flat list.
    Lines(Vec<&'a str>),
    /// A text of several lines.
    Drawing(&'a str),
    /// Records in the rows of a table, or in one list.
    Cells { rows: Vec<Vec<&'a Value>>, is_table: bool },
    /// A table that cannot be read whole.
    Faulty(Error),
}

pub(super) struct Candidate<'a> {
    pub(super) form: Form<'a>,
    pub(super) span: Range<usize>,
    pub(super) name: &'a str,
    pub(super) tiles: usize,
    /// Whether it is one row, or as narrow as a list of positions.
    pub(super) is_slight: bool,
}

struct Finder<'a> {
    code: &'a str,
    reader: &'a Reader,
    found: Vec<Candidate<'a>>,
}

pub(super) fn find<'a>(syntax: &'a Syntax, reader: &'a Reader) -> Vec<Candidate<'a>> {
    let mut finder = Finder { code: &syntax.code, reader, found: Vec::new() };
    for run in syntax.values.chunk_by(|above, below| is_next_row(&syntax.code, above, below)) {
        let rows: Vec<&str> = run.iter().flat_map(|value| finder.rows_in(value).unwrap_or_default()).collect();
        let span = run[0].span.start..run[run.len() - 1].span.end;
        if run.len() < 2 || !finder.add_rows(Form::Rows(rows), span, "") {
            run.iter().for_each(|value| finder.visit(value, "", false));
        }
    }
    finder.found
}

/// Whether two values in no brackets are rows on lines of their own, as a loop prints them.
fn is_next_row(code: &str, above: &Value, below: &Value) -> bool {
    let is_row = |value: &Value| {
        let is_flat = value.kind != Kind::Record && !value.items.iter().any(Value::is_nested);
        is_flat && !code[value.span.clone()].contains('\n')
    };
    let between = &code[above.span.end..below.span.start];
    let is_punctuation = |symbol: char| symbol.is_whitespace() || "[]{}()\"'`,;+\\".contains(symbol);
    let ends_line = || {
        let rest = code[below.span.end..].chars().take_while(|&symbol| symbol != '\n');
        rest.take(16).all(is_punctuation)
    };
    above.kind == below.kind
        && is_row(above)
        && is_row(below)
        && between.contains('\n')
        && between.chars().all(is_punctuation)
        && ends_line()
}

/// About how many tiles a row has.
pub(super) fn width_of(row: &str) -> usize {
    let row = row.trim().trim_end_matches(',');
    if row.contains(',') {
        row.split(',').count()
    } else if row.contains(|symbol: char| symbol.is_ascii_digit()) && row.contains(' ') {
        row.split_whitespace().count()
    } else {
        row.chars().count()
    }
}

impl<'a> Finder<'a> {
    fn text(&self, value: &Value) -> &'a str {
        &self.code[value.span.clone()]
    }

    /// The depth of the values is limited, and so is that of this walk.
    fn visit(&mut self, value: &'a Value, outer_name: &'a str, is_in_record: bool) {
        let name = if value.name.is_empty() { outer_name } else { &self.code[value.name.clone()] };
        let text = self.text(value);
        let span = value.span.clone();
        let is_taken = match value.kind {
            Kind::Word | Kind::Record => false,
            Kind::Text if text.contains('\n') => self.add_rows(Form::Drawing(text), span, name),
            Kind::Text => {
                let rows = self.rows_in(value).filter(|rows| rows.len() > 1);
                rows.is_some_and(|rows| self.add_rows(Form::Rows(rows), span, name))
            }
            // In JSON the line breaks of a list mean nothing.
            Kind::List if value.items.is_empty() => !is_in_record && self.add_flat_list(value, name),
            Kind::List => self.add_cells(value, name) || self.add_list(value, name),
        };
        if !is_taken {
            let is_in_record = is_in_record || value.kind == Kind::Record;
            value.items.iter().for_each(|item| self.visit(item, name, is_in_record));
        }
    }

    /// The row that a value is, or the rows of a text with `\n` in it. `None` if it is anything else.
    fn rows_in(&self, value: &Value) -> Option<Vec<&'a str>> {
        let text = self.text(value);
        match (value.kind, &value.items[..]) {
            (Kind::Text, _) if !text.contains('\n') => {
                let lines = text.strip_suffix("\\n").unwrap_or(text).split("\\n");
                Some(lines.map(|line| line.strip_suffix("\\r").unwrap_or(line)).collect())
            }
            // Such as `list("#.#")`.
            (Kind::List, [only]) if only.kind == Kind::Text => self.rows_in(only),
            (Kind::List, items) if !items.iter().any(Value::is_nested) => Some(vec![text]),
            _ => None,
        }
    }

    fn add_flat_list(&mut self, list: &Value, name: &'a str) -> bool {
        let text = self.text(list);
        let rows: Vec<&str> = text.split([';', '\n']).filter(|row| !row.trim().is_empty()).map(str::trim).collect();
        if rows.len() < 2 || width_of(rows[0]) < 3 {
            return false;
        }
        let form = if text.contains(';') { Form::Rows(rows) } else { Form::Lines(rows) };
        self.add_rows(form, list.span.clone(), name)
    }

    fn add_list(&mut self, list: &Value, name: &'a str) -> bool {
        let mut rows = Vec::new();
        let mut stranger = None;
        for element in list.items.chunk_by(|one, other| one.slot == other.slot) {
            // Words may wrap a row, as in `new int[]{0, 1}`, and may not stand for one or multiply it.
            let is_wrapping = |item: &&Value| match item.kind {
                Kind::Word => {
                    let word = self.text(item).trim_start_matches(['.', '&', '+']);
                    word.chars().next().is_none_or(char::is_alphabetic) && !self.text(item).starts_with("..")
                }
                kind => kind == Kind::List && self.text(item).trim().is_empty() && element.len() > 1,
            };
            let mut content = element.iter().filter(|item| !is_wrapping(item)).peekable();
            if content.peek().is_none() && element[0].name.is_empty() {
                stranger = stranger.or(Some(&element[0]));
            }
            for item in content {
                match self.rows_in(item) {
                    Some(more) => rows.extend(more),
                    None if item.kind == Kind::Word => stranger = stranger.or(Some(item)),
                    None => return false,
                }
            }
        }
        if stranger.is_some() && rows.len() < 2 || !self.add_rows(Form::Rows(rows), list.span.clone(), name) {
            return false;
        }
        let fault = match stranger.map(|item| self.text(item)) {
            Some(word) => Error::malformed(format!("{} is not a row", excerpt(word)))
                .at(place_of(self.code, word))
                .with_fix("write out every row in full, or print the whole table"),
            None if list.is_unclosed => Error::malformed("the table is cut short: this bracket is never closed")
                .at(place_of(self.code, &self.code[list.span.start - 1..]))
                .with_fix("get all of it"),
            None => return true,
        };
        if let Some(last) = self.found.last_mut() {
            last.form = Form::Faulty(fault);
        }
        true
    }

    fn add_rows(&mut self, form: Form<'a>, span: Range<usize>, name: &'a str) -> bool {
        let rows: Vec<&str> = match &form {
            Form::Rows(rows) | Form::Lines(rows) => rows.clone(),
            Form::Drawing(text) => text.lines().filter(|line| !line.trim().is_empty()).collect(),
            Form::Cells { .. } | Form::Faulty(_) => return false,
        };
        // A row in brackets with a word in it has a fault, which is worth an error. One in quotes is only words.
        let is_in_brackets = |row: &str| self.code[..offset_of(self.code, row)].ends_with(['[', '{', '(']);
        let is_words = |row: &&&str| {
            is_prose(row, self.reader) && !(is_in_brackets(row) && width_of(row) > 2 && row.contains(','))
        };
        let words = rows.iter().filter(is_words).count();
        let tiles = rows.iter().map(|row| width_of(row)).sum();
        if 2 * words >= rows.len() || tiles == 0 {
            return false;
        }
        let is_slight = rows.len() < 2 || rows.iter().all(|row| width_of(row) < 3);
        self.found.push(Candidate { form, span, name, tiles, is_slight });
        true
    }

    fn add_cells(&mut self, list: &'a Value, name: &'a str) -> bool {
        let records = |list: &'a Value| {
            let is_all = !list.items.is_empty() && list.items.iter().all(|item| item.kind == Kind::Record);
            is_all.then(|| list.items.iter().collect::<Vec<_>>())
        };
        let rows = records(list).map(|cells| vec![cells]).or_else(|| list.items.iter().map(records).collect());
        let Some(rows) = rows.filter(|rows| rows.iter().flatten().any(|cell| super::cells::is_cell(self.code, cell)))
        else {
            return false;
        };
        let tiles = rows.iter().map(Vec::len).sum();
        let form = match list.is_unclosed {
            true => Form::Faulty(Error::malformed("the list of cells is cut short").with_fix("get all of it")),
            false => Form::Cells { rows, is_table: records(list).is_none() },
        };
        self.found.push(Candidate { form, span: list.span.clone(), name, tiles, is_slight: false });
        true
    }
}
