//! A report as JSON.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use mazewright_app::harmless;
use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use crate::failure::notes;

static HAS_WARNINGS: AtomicBool = AtomicBool::new(false);

/// Gives this run's report the key `warnings`, as every command that reads a map does.
pub(crate) fn include_warnings() {
    HAS_WARNINGS.store(true, Ordering::Relaxed);
}

#[derive(Serialize)]
struct WithWarnings<'a, T> {
    #[serde(flatten)]
    report: &'a T,
    #[serde(skip_serializing_if = "Option::is_none")]
    warnings: Option<Vec<String>>,
}

pub(crate) fn write(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let warnings = HAS_WARNINGS.load(Ordering::Relaxed).then(notes);
    Ok(WithWarnings { report, warnings }.serialize(&mut Serializer::with_formatter(out, ForTerminals))?)
}

/// Escapes whatever could steer a terminal, of which JSON asks only for some. A parser gets the same strings.
struct ForTerminals;

impl Formatter for ForTerminals {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        if fragment.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return out.write_all(fragment.as_bytes());
        }
        for symbol in fragment.split_inclusive(|_| true) {
            if harmless(symbol) == symbol {
                out.write_all(symbol.as_bytes())?;
            } else {
                symbol.encode_utf16().try_for_each(|unit| write!(out, "\\u{unit:04x}"))?;
            }
        }
        Ok(())
    }
}
