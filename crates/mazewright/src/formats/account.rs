//! What a reader left out or had to assume.

use crate::base::names::list;

/// A file with a fault on every line should not fill the screen.
const MOST_ENTRIES: usize = 12;

#[derive(Clone, Debug, Default)]
pub(super) struct Account {
    pub(super) warnings: Vec<String>,
    pub(super) skipped: Vec<String>,
}

impl Account {
    /// Records a guess that could change an answer.
    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        add(&mut self.warnings, warning.into(), "there are more doubts than these");
    }

    /// Records something of the file that the level does not hold.
    pub(super) fn skip(&mut self, what: impl Into<String>) {
        add(&mut self.skipped, what.into(), "more");
    }

    /// Records something that was left out, though it could change an answer.
    pub(super) fn skip_and_warn(&mut self, what: impl Into<String>) {
        let what = what.into();
        self.warn(format!("skipped {what}"));
        self.skip(what);
    }

    pub(super) fn append(&mut self, other: Account) {
        other.warnings.into_iter().for_each(|warning| self.warn(warning));
        other.skipped.into_iter().for_each(|what| self.skip(what));
    }
}

fn add(entries: &mut Vec<String>, entry: String, overflow: &str) {
    if entries.len() < MOST_ENTRIES && !entries.contains(&entry) {
        entries.push(entry);
    } else if entries.len() == MOST_ENTRIES {
        entries.push(overflow.into());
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
