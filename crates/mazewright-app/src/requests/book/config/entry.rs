//! The keys of a TOML file, each with its line, and their values as the types that a booklet takes.

use std::str::FromStr;

use mazewright::Phrase;
use toml::de::{DeTable, DeValue};

use crate::error::{Cause, Error, Result};
use crate::options::{Kind, Options, Value};

/// A fault on a line of the file.
pub(super) fn fault(line: usize, cause: impl Into<String>, fix: impl Into<String>) -> Error {
    Cause::BadConfig { line, cause: cause.into(), fix: Some(fix.into()) }.into()
}

/// Where each line of a text begins.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub(super) fn of(text: &str) -> Self {
        Self(std::iter::once(0).chain(text.match_indices('\n').map(|(offset, _)| offset + 1)).collect())
    }

    pub(super) fn at(&self, offset: usize) -> usize {
        self.0.partition_point(|&start| start <= offset)
    }
}

pub(super) struct Entry<'a> {
    /// With underscores for hyphens.
    pub(super) key: String,
    pub(super) line: usize,
    value: &'a DeValue<'a>,
    lines: &'a Lines,
}

/// In the order of the file.
pub(super) fn entries<'a>(table: &'a DeTable<'a>, lines: &'a Lines) -> Vec<Entry<'a>> {
    let mut entries = Vec::new();
    for (key, value) in table.iter() {
        entries.push(Entry {
            key: key.get_ref().replace('-', "_"),
            line: lines.at(key.span().start),
            value: value.get_ref(),
            lines,
        });
    }
    entries.sort_by_key(|entry| entry.line);
    entries
}

impl<'a> Entry<'a> {
    pub(super) fn fault(&self, cause: impl Into<String>, fix: impl Into<String>) -> Error {
        fault(self.line, cause, fix)
    }

    fn not_a(&self, wanted: &str, example: &str) -> Error {
        self.fault(format!("{} must be {wanted}", self.key), format!("write it as in {} = {example}", self.key))
    }

    /// A number counts as its text.
    pub(super) fn text(&self) -> Result<String> {
        match self.value {
            DeValue::String(text) => Ok(text.to_string()),
            DeValue::Integer(number) => Ok(number.to_string()),
            DeValue::Float(number) => Ok(number.as_str().into()),
            _ => Err(self.not_a("a text or a number", "\"...\"")),
        }
    }

    /// A text to be printed. A longer one would have to be set too small to read.
    pub(super) fn words(&self) -> Result<String> {
        let is_long = matches!(self.key.as_str(), "copyright" | "introduction");
        let most = if is_long { Phrase::Copyright } else { Phrase::Title }.most_letters();
        let text = self.text()?;
        if text.chars().count() > most {
            return Err(
                self.fault(format!("{} is too long for its place", self.key), format!("use at most {most} letters"))
            );
        }
        Ok(text)
    }

    pub(super) fn number<T: FromStr>(&self, wanted: &str, example: &str) -> Result<T> {
        self.text().ok().and_then(|text| text.parse().ok()).ok_or_else(|| self.not_a(wanted, example))
    }

    /// Sets the declared option of this key. Returns whether there is one.
    pub(super) fn set_on<T: Options>(&self, options: &mut T) -> Result<bool> {
        let texts = || self.items()?.iter().map(Entry::text).collect::<Result<Vec<_>>>();
        let value = match (T::kind_of(&self.key), self.value.as_bool()) {
            (Some(Kind::Flag), Some(flag)) => Value::Flag(flag),
            (Some(Kind::Flag), None) => return Err(self.not_a("true or false, with no quotes", "true")),
            (Some(Kind::Number(_)), _) => Value::Number(self.number::<u32>("a whole number from 0", "4")?.into()),
            (Some(Kind::Real), _) => Value::Real(self.number("a share from 0 to 1", "0.5")?),
            (Some(Kind::Text(_)), Some(flag)) => Value::Text(flag.to_string()),
            (Some(Kind::Text(_)), None) => Value::Text(texts()?.join(",")),
            (Some(Kind::Texts(_)), _) => Value::Texts(texts()?),
            _ => return Ok(false),
        };
        self.blame(options.set(&self.key, value)).map(|()| true)
    }

    /// Puts another error on this line.
    pub(super) fn blame<T>(&self, outcome: std::result::Result<T, impl Into<Error>>) -> Result<T> {
        outcome.map_err(|error| error.into().on_line(self.line))
    }

    /// Each item of a list on its own line, or else the one value.
    pub(super) fn items(&self) -> Result<Vec<Entry<'a>>> {
        let with = |line, value| Entry { key: self.key.clone(), line, value, lines: self.lines };
        match self.value {
            DeValue::Array(items) if items.is_empty() => {
                Err(self.fault(format!("{} is an empty list", self.key), "fill it, or leave it out"))
            }
            DeValue::Array(items) => {
                Ok(items.iter().map(|item| with(self.lines.at(item.span().start), item.get_ref())).collect())
            }
            value => Ok(vec![with(self.line, value)]),
        }
    }

    /// `header` is how the table should begin.
    pub(super) fn table(&self, header: &str) -> Result<Vec<Entry<'a>>> {
        let table = self.value.as_table();
        let table = table.ok_or_else(|| {
            self.fault(format!("{} must be a table", self.key), format!("begin it with the line {header}"))
        })?;
        Ok(entries(table, self.lines))
    }
}
