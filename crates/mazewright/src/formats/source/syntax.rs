//! The brackets, quotes and comments of a program or of JSON, read loosely enough for any language.

use std::ops::Range;

use crate::base::error::{Error, Result};
use crate::formats::lines::place_of;

/// No table lies deeper, and the limit bounds whatever walks the values.
const DEEPEST: usize = 64;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number or an operator.
    Word,
    /// What is in quotes.
    Text,
    /// What is in brackets of any kind.
    #[default]
    List,
    /// Braces with keys in them.
    Record,
}

#[derive(Default)]
pub(super) struct Value {
    pub(super) kind: Kind,
    /// Where it lies in the text, without its quotes or brackets.
    pub(super) span: Range<usize>,
    /// The key or the variable that it is given to, if any.
    pub(super) name: Range<usize>,
    /// How many commas come before it in its list.
    pub(super) slot: usize,
    /// What is inside. A list of nothing but words and single symbols keeps none, as it may be a long row.
    pub(super) items: Vec<Value>,
    /// Whether the text ends before its closing bracket.
    pub(super) is_unclosed: bool,
}

impl Value {
    pub(super) fn is_nested(&self) -> bool {
        matches!(self.kind, Kind::List | Kind::Record)
    }
}

/// A bracket that is open.
#[derive(Default)]
struct Open {
    value: Value,
    closer: u8,
    /// Whether it closes on its own line with no bracket between, so that a `#` in it is a tile.
    is_one_row: bool,
    commas: usize,
    last_word: Range<usize>,
    name: Range<usize>,
}

pub(super) struct Syntax {
    /// The text with spaces in place of its comments.
    pub(super) code: String,
    /// The lists and the texts that are in no brackets.
    pub(super) values: Vec<Value>,
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    code: Vec<u8>,
    inner: Open,
    outer: Vec<Open>,
    /// How far each kind of quote is known to have no partner, so that no stretch is searched twice.
    unpaired_until: [usize; 4],
}

pub(super) fn parse(text: &str) -> Result<Syntax> {
    let mut parser =
        Parser { text, at: 0, code: text.into(), inner: Open::default(), outer: Vec::new(), unpaired_until: [0; 4] };
    while parser.at < text.len() {
        parser.step()?;
    }
    while !parser.outer.is_empty() {
        parser.inner.value.is_unclosed = true;
        parser.close();
    }
    let code = String::from_utf8(parser.code).expect("whole characters were replaced by spaces");
    Ok(Syntax { code, values: parser.inner.value.items })
}

impl Parser<'_> {
    fn rest(&self) -> &str {
        &self.text[self.at..]
    }

    /// Where the next `wanted` begins, or the end of the text.
    fn find(&self, wanted: &str) -> usize {
        self.rest().find(wanted).map_or(self.text.len(), |distance| self.at + distance)
    }

    fn step(&mut self) -> Result<()> {
        match self.rest().as_bytes() {
            [b'/', b'/', ..] | [b'`', b'`', b'`', ..] => self.comment(self.find("\n")),
            [b'#', ..] if !self.inner.is_one_row => self.comment(self.find("\n")),
            [b'/', b'*', ..] => self.comment(self.text.len().min(self.find("*/") + 2)),
            &[opener @ (b'[' | b'{' | b'('), ..] => self.open(opener)?,
            &[closer @ (b']' | b'}' | b')'), ..] => {
                if closer == self.inner.closer {
                    self.close();
                }
                self.at += 1;
            }
            &[quote @ (b'"' | b'\'' | b'`'), ..] => self.quoted(quote),
            &[mark @ (b':' | b'='), ..] => {
                self.inner.name = self.inner.last_word.clone();
                if mark == b':' && self.inner.closer == b'}' {
                    self.inner.value.kind = Kind::Record;
                    // The key was taken for a value.
                    self.inner.value.items.pop();
                }
                self.at += 1;
            }
            [b',' | b';', ..] => {
                self.inner.commas += 1;
                self.inner.name = 0..0;
                self.at += 1;
            }
            [b' ' | b'\t' | b'\r' | b'\n', ..] => self.at += 1,
            _ => self.word(),
        }
        Ok(())
    }

    fn comment(&mut self, end: usize) {
        for byte in self.code[self.at..end].iter_mut().filter(|byte| **byte != b'\n') {
            *byte = b' ';
        }
        self.at = end;
    }

    fn word(&mut self) {
        let start = self.at;
        let bytes = self.text.as_bytes();
        let ends_word = |&at: &usize| match bytes[at] {
            b'/' => matches!(bytes.get(at + 1), Some(b'/' | b'*')),
            // An apostrophe follows a letter, and so does the quote of a text with a prefix, such as r'...'.
            b'\'' => at - start == 1 && b"rfbu".contains(&bytes[start]),
            byte => b" \t\r\n[]{}(),;:=\"`".contains(&byte),
        };
        self.at = (start + 1..bytes.len()).find(ends_word).unwrap_or(bytes.len());
        self.inner.last_word = start..self.at;
        if !self.outer.is_empty() {
            self.push(Value { kind: Kind::Word, span: start..self.at, ..Value::default() });
        }
    }

    fn quoted(&mut self, quote: u8) {
        let bytes = self.text.as_bytes();
        let is_triple = self.rest().as_bytes().starts_with(&[quote; 3]);
        let quotes = &self.text[self.at..self.at + if is_triple { 3 } else { 1 }];
        let is_assigned = quote != b'\'' && self.text[..self.at].trim_end_matches(' ').ends_with('=');
        let spans_lines = is_triple || is_assigned;
        let unpaired = &mut self.unpaired_until[2 * usize::from(spans_lines) + usize::from(quote == b'"')];
        let start = self.at + quotes.len();
        let mut end = start.max(*unpaired);
        while end < bytes.len() && !bytes[end..].starts_with(quotes.as_bytes()) && (spans_lines || bytes[end] != b'\n')
        {
            end += if bytes[end] == b'\\' { 2 } else { 1 };
        }
        if bytes.get(end) != Some(&quote) {
            *unpaired = end;
            self.at = start;
            return;
        }
        self.at = end + quotes.len();
        self.inner.last_word = start..end;
        if !self.outer.is_empty() || self.text[start..end].chars().nth(1).is_some() {
            self.push(Value { kind: Kind::Text, span: start..end, ..Value::default() });
        }
    }

    fn open(&mut self, opener: u8) -> Result<()> {
        if self.outer.len() == DEEPEST {
            return Err(Error::malformed(format!("the brackets are nested more than {DEEPEST} deep"))
                .at(place_of(self.text, self.rest()))
                .with_fix("save the maze alone, as a list of rows"));
        }
        self.at += 1;
        let closer = if opener == b'(' { b')' } else { opener + 2 };
        let is_one_row = self.rest().bytes().find(|byte| b"[]{}()\n".contains(byte)) == Some(closer);
        let value = Value { span: self.at..self.at, ..Value::default() };
        self.outer.push(std::mem::replace(&mut self.inner, Open { value, closer, is_one_row, ..Open::default() }));
        Ok(())
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let mut value = std::mem::replace(&mut self.inner, outer).value;
        value.span.end = self.at;
        let is_small = |item: &Value| match item.kind {
            Kind::Text => self.text[item.span.clone()].chars().nth(1).is_none(),
            kind => kind == Kind::Word,
        };
        if value.kind == Kind::List && value.items.iter().all(is_small) {
            value.items = Vec::new();
        }
        self.push(value);
    }

    fn push(&mut self, value: Value) {
        let inner = &mut self.inner;
        inner.value.items.push(Value { name: inner.name.clone(), slot: inner.commas, ..value });
    }
}
