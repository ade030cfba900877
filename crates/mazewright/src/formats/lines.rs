//! Helpers for the readers of text.

/// The lines of a text, numbered from 1.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(text.lines())
}

/// The start of a piece of someone's file, quoted and escaped for a message.
pub(super) fn excerpt(text: &str) -> String {
    let shown: String = text.chars().take(24).collect();
    format!("{shown:?}{}", if shown.len() < text.len() { "..." } else { "" })
}
