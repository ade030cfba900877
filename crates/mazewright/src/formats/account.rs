//! What a reader left out or had to assume.

use std::path::PathBuf;

use crate::base::names::list;
use crate::base::wording::{Axes, Wording};

/// A file with a fault on every line should not fill the screen.
const MOST_ENTRIES: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    pub(super) warnings: Entries,
    pub(super) skipped: Entries,
    /// The other files that were opened, such as tilesets.
    pub(super) files: Vec<PathBuf>,
}

impl Account {
    /// Records something that the user should be told. What could change an answer is a guess instead.
    pub(super) fn warn(&mut self, warning: impl Into<Wording>) {
        self.warnings.add(warning.into(), "there are more warnings than these");
    }

    /// Records something of the file that the level does not hold.
    pub(super) fn skip(&mut self, what: impl Into<Wording>) {
        self.skipped.add(what.into(), "more");
    }

    pub(super) fn append(&mut self, other: Account) {
        other.warnings.wordings.into_iter().for_each(|warning| self.warn(warning));
        other.skipped.wordings.into_iter().for_each(|what| self.skip(what));
        self.files.extend(other.files);
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    wordings: Vec<Wording>,
    /// The wordings, in the order of axes that was asked for.
    pub(super) texts: Vec<String>,
}

impl Entries {
    fn add(&mut self, entry: Wording, overflow: &str) {
        let entry = match self.wordings.len() {
            ..MOST_ENTRIES if !self.wordings.contains(&entry) => entry,
            MOST_ENTRIES => overflow.into(),
            _ => return,
        };
        self.texts.push(entry.get(Axes::XY).into());
        self.wordings.push(entry);
    }

    pub(super) fn put_in(&mut self, axes: Axes) {
        self.texts = self.wordings.iter().map(|wording| wording.get(axes).into()).collect();
    }
}

/// The first few of some names from a file, quoted, or "none".
pub(super) fn some_names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const MOST: usize = 24;
    let mut quoted: Vec<String> = names.into_iter().take(MOST + 1).map(|name| format!("{:?}", name.as_ref())).collect();
    if quoted.len() > MOST {
        quoted[MOST] = "and more".into();
    }
    if quoted.is_empty() { "none".into() } else { list(quoted) }
}
