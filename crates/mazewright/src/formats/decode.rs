//! From bytes to text with plain line ends and plain spaces.

use std::borrow::Cow;

use super::foreign;
use crate::base::error::{Error, Result};

pub(super) struct Text<'a> {
    pub(super) content: Cow<'a, str>,
    pub(super) encoding: &'static str,
}

/// Marks that editors add and nobody sees: byte order, zero width, emoji style, and the old end of file.
const INVISIBLE: [char; 5] = ['\u{FEFF}', '\u{200B}', '\u{FE0E}', '\u{FE0F}', '\x1A'];

impl<'a> Text<'a> {
    pub(super) fn decode(bytes: &'a [u8]) -> Result<Self> {
        let head = &bytes[..bytes.len().min(4096)];
        // With no byte order mark, UTF-16 shows in its spaces and line ends.
        let blanks = |unit: fn([u8; 2]) -> u16| {
            head.as_chunks().0.iter().filter(|&&pair| [0x0A, 0x20].contains(&unit(pair))).count()
        };
        let is_utf16 = |unit, other| blanks(unit) > 4 * blanks(other) && !head.as_chunks().0.contains(&[0, 0]);
        let mut text = if let Some(error) = foreign::by_signature(bytes) {
            return Err(error);
        } else if bytes.starts_with(b"\xFF\xFE") || is_utf16(u16::from_le_bytes, u16::from_be_bytes) {
            utf16(bytes, u16::from_le_bytes, "UTF-16LE")?
        } else if bytes.starts_with(b"\xFE\xFF") || is_utf16(u16::from_be_bytes, u16::from_le_bytes) {
            utf16(bytes, u16::from_be_bytes, "UTF-16BE")?
        } else if head.contains(&0) {
            return Err(not_text());
        } else {
            match std::str::from_utf8(bytes) {
                Ok(text) => Self { content: text.trim_start_matches('\u{FEFF}').into(), encoding: "UTF-8" },
                Err(_) => legacy(bytes)?,
            }
        };
        let content = &text.content;
        if content.chars().take(4096).any(|symbol| symbol == '\0') {
            return Err(not_text());
        }
        if content.ends_with('\x1A')
            || !content.is_ascii() && content.contains(|c| c == '\u{A0}' || INVISIBLE.contains(&c))
        {
            let visible = content.chars().filter(|symbol| !INVISIBLE.contains(symbol));
            text.content = visible.map(|symbol| if symbol == '\u{A0}' { ' ' } else { symbol }).collect();
        }
        if text.content.contains('\r') && text.content.split('\r').skip(1).any(|rest| !rest.starts_with('\n')) {
            text.content = text.content.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
        }
        if text.content.trim().is_empty() {
            return Err(Error::malformed("the file is empty").with_fix("check that it was saved"));
        }
        Ok(text)
    }
}

/// A symbol's ASCII form, if it is a full-width one.
pub(super) fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((u32::from(symbol) - u32::from('！')) as u8 + b'!'),
        _ => symbol,
    }
}

/// The text with full-width letters, digits and punctuation as ASCII.
pub(super) fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || text.chars().all(|symbol| narrow(symbol) == symbol) {
        return text.into();
    }
    text.chars().map(narrow).collect()
}

/// What is inside a code fence that makes up the whole text. The first line's end stays, so lines keep their numbers.
pub(super) fn unfenced(text: &str) -> &str {
    let inside = text.strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].trim_end().strip_suffix("```"));
    inside.unwrap_or(text)
}

fn not_text() -> Error {
    Error::malformed("this is no maze: it is not text, a PNG, JPEG, BMP or GIF, or a whole micromouse .maz")
        .with_fix("save it in one of those forms")
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16, encoding: &'static str) -> Result<Text<'static>> {
    let (pairs, odd) = bytes.as_chunks();
    let content: Option<String> = char::decode_utf16(pairs.iter().copied().map(unit)).map(Result::ok).collect();
    match content {
        Some(content) if odd.is_empty() => Ok(Text { content: content.into(), encoding }),
        _ => Err(Error::malformed(format!("the {encoding} text is damaged or cut short")).with_fix("save it again")),
    }
}

/// A few rows of squares are too little for a detector of languages, so an encoding that yields drawing symbols wins.
#[cfg(feature = "encodings")]
fn legacy(bytes: &[u8]) -> Result<Text<'_>> {
    use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
    use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, IBM866, SHIFT_JIS, WINDOWS_1252};

    use super::lattice::strokes::arms;

    let head = &bytes[..bytes.len().min(1 << 16)];
    let drawn = |encoding: &'static Encoding| {
        let sample = encoding.decode_without_bom_handling(head).0;
        let visible = sample.chars().filter(|symbol| !symbol.is_whitespace());
        // Boxes that join a single line to a double one draw no maze, and share their bytes with Western symbols.
        let is_drawing = |&symbol: &char| arms(symbol) != 0 && !symbol.is_ascii() || ('▀'..='☆').contains(&symbol);
        let drawn = visible.clone().filter(is_drawing).count();
        let foreign = visible.clone().filter(|symbol| !symbol.is_ascii()).count();
        (drawn * 5 >= visible.count() && drawn * 2 > foreign).then_some(drawn * 100 / foreign.max(1))
    };
    // IBM866 has the blocks and lines of the original PC in the same places.
    let drawing =
        [IBM866, BIG5, GBK, SHIFT_JIS, EUC_KR].into_iter().filter_map(|encoding| Some((drawn(encoding)?, encoding)));
    let encoding = drawing.max_by_key(|&(share, _)| share).map_or_else(
        || {
            // Rows of middle dots or bullets would pass for some language's letters.
            if head.iter().all(|byte| byte.is_ascii() || b"\xB7\x95\xA0".contains(byte)) {
                return WINDOWS_1252;
            }
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(head, head.len() == bytes.len());
            detector.guess(None, Utf8Detection::Allow)
        },
        |(_, encoding)| encoding,
    );
    match encoding.decode_without_bom_handling_and_without_replacement(bytes) {
        Some(content) => Ok(Text { content, encoding: if encoding == EUC_KR { "CP949" } else { encoding.name() } }),
        None => {
            Err(Error::malformed("the text is damaged, cut short or in an unknown encoding")
                .with_fix("save it as UTF-8"))
        }
    }
}

#[cfg(not(feature = "encodings"))]
fn legacy(_: &[u8]) -> Result<Text<'_>> {
    Err(Error::malformed("the text is neither UTF-8 nor UTF-16")
        .with_fix("save it as UTF-8, or turn on the library's `encodings` feature"))
}
