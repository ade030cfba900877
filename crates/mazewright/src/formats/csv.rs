//! Splitting a line of a table at its separators.

/// The fields of one line, with any quotes left on, so that each is a slice that knows its place in the text.
pub(super) fn fields(line: &str, separator: char) -> impl Iterator<Item = &str> {
    // Setting the parser up takes longer than splitting most lines.
    let mut parser = line.contains('"').then(|| csv_core::ReaderBuilder::new().delimiter(separator as u8).build());
    let mut rest = Some(line);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = match &mut parser {
            Some(parser) => end_of_field(parser, text.as_bytes()),
            None => text.find(separator),
        };
        rest = end.map(|end| &text[end + 1..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// Where the separator after the first field is, if there is one.
fn end_of_field(parser: &mut csv_core::Reader, text: &[u8]) -> Option<usize> {
    let mut read = 0;
    while read < text.len() {
        let (outcome, taken, _) = parser.read_field(&text[read..], &mut [0; 64]);
        read += taken;
        if matches!(outcome, csv_core::ReadFieldResult::Field { record_end: false }) {
            return Some(read - 1);
        }
    }
    None
}
