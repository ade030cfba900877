//! Where a line of text may be broken.

/// The offsets that Unicode's rules allow, of which the last is the text's end.
///
/// The library follows Unicode 15.0. The rules for French quotation marks, LB15a and LB15b, are from 15.1.
pub(super) fn breaks(text: &str) -> impl Iterator<Item = usize> + '_ {
    unicode_linebreak::linebreaks(text).map(|(at, _)| at).filter(|&at| {
        let before = text[..at].trim_end().strip_suffix(['«', '‹']);
        let after = text[at..].strip_prefix(['»', '›']);
        let follows_opening = before.is_some_and(|rest| rest.chars().next_back().is_none_or(char::is_whitespace));
        let precedes_closing = after.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric));
        at == text.len() || !follows_opening && !precedes_closing
    })
}

/// The parts of a text between those places.
pub(super) fn unbreakable(text: &str) -> impl Iterator<Item = &str> {
    breaks(text).scan(0, |start, end| Some(&text[std::mem::replace(start, end)..end]))
}

#[cfg(test)]
mod tests {
    use super::unbreakable;

    #[test]
    fn no_mark_is_parted_from_its_word() {
        for (text, parts) in [
            ("Où est la sortie ?", &["Où ", "est ", "la ", "sortie ?"][..]),
            ("Les « grands dédales » ici !", &["Les ", "« grands ", "dédales » ", "ici !"]),
            ("Ein »großes« Buch", &["Ein ", "»großes« ", "Buch"]),
            ("Anne-Marie", &["Anne-", "Marie"]),
            ("迷路。本", &["迷", "路。", "本"]),
        ] {
            assert_eq!(unbreakable(text).collect::<Vec<_>>(), parts);
        }
    }
}
