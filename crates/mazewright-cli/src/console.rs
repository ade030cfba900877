//! What the user's terminal can do.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Whether the terminal says that it prints text and nothing else.
pub(crate) fn is_dumb() -> bool {
    std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

/// Whether the user has asked for no colour.
pub(crate) fn no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
}

/// Whether colour codes may be written to standard output.
pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal() && !is_dumb() && !no_colour() && enable_escape_codes()
}

/// Whether a line of standard error can be drawn over and over.
pub(crate) fn can_show_progress() -> bool {
    io::stderr().is_terminal() && !is_dumb()
}

/// A bar on standard error, which is hidden where it cannot be drawn, and goes when it is dropped.
pub(crate) fn progress_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len} {eta}").ok().filter(|_| can_show_progress());
    style.map_or_else(ProgressBar::hidden, |style| {
        ProgressBar::new(0).with_style(style).with_message(label).with_finish(ProgressFinish::AndClear)
    })
}

/// A Windows console prints escape codes as text until it is told otherwise. Returns whether it now takes them.
#[cfg(windows)]
fn enable_escape_codes() -> bool {
    ratatui::crossterm::ansi_support::supports_ansi()
}

#[cfg(not(windows))]
fn enable_escape_codes() -> bool {
    true
}
