//! Showing text that came from someone else.

/// The text with its control characters spelled out, and those that break a line or reorder its letters. It can then
/// neither steer a terminal nor pass for other text.
///
/// ```
/// assert_eq!(mazewright::harmless("maze\u{202E}txt.exe"), "maze\\u{202e}txt.exe");
/// ```
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        let sets_direction = matches!(symbol, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
        let breaks_line = matches!(symbol, '\u{2028}' | '\u{2029}');
        if symbol.is_control() || sets_direction || breaks_line || DIRECTION_MARKS.contains(&symbol) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}

/// Unseen letters that pull the punctuation beside them to the left or the right.
pub(crate) const DIRECTION_MARKS: [char; 3] = ['\u{61C}', '\u{200E}', '\u{200F}'];
