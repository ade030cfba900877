//! Knowing a picture by its first bytes.

/// Whether the first element of an XML text is `svg`.
pub(super) fn is_svg(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 13)]);
    let head = head.trim_start_matches('\u{FEFF}').trim_start();
    let outside_comments = head.split("-->").map(|part| part.split("<!--").next().unwrap_or(""));
    let mut tags = outside_comments.flat_map(|part| part.split('<').skip(1));
    head.starts_with('<') && tags.find(|tag| !tag.starts_with(['?', '!'])).is_some_and(|tag| tag.starts_with("svg"))
}

/// Whether a file opens as PBM, PGM, PPM or PAM does: `P2`, a width and a height.
fn is_pnm(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(1 << 10)]);
    let mut words = head.lines().flat_map(|line| line.split('#').next().unwrap_or("").split_whitespace());
    let is_size = |word: &str| word.parse::<u32>().is_ok() && !word.starts_with('0');
    match (bytes.first(), words.next()) {
        (Some(b'P'), Some("P1" | "P2" | "P3" | "P4" | "P5" | "P6")) => {
            words.take(2).filter(|word| is_size(word)).count() == 2
        }
        (Some(b'P'), Some("P7")) => head.contains("ENDHDR"),
        _ => false,
    }
}

pub(super) fn is_picture(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 6] = [b"\x89PNG", b"\xFF\xD8\xFF", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"];
    let is_bmp = bytes.starts_with(b"BM") && bytes.get(6..10) == Some(&[0; 4]);
    let is_webp = bytes.starts_with(b"RIFF") && bytes.get(8..12) == Some(b"WEBP");
    is_bmp
        || is_webp
        || SIGNATURES.iter().any(|signature| bytes.starts_with(signature))
        || is_pnm(bytes)
        || is_svg(bytes)
}

/// Whether a text describes a ROS map, which is a picture beside it.
pub(super) fn is_ros_yaml(text: &str) -> bool {
    let keys =
        text[..text.floor_char_boundary(1 << 12)].lines().filter_map(|line| Some(line.split_once(':')?.0.trim()));
    keys.filter(|key| ["image", "resolution", "occupied_thresh", "free_thresh"].contains(key)).count() > 2
}
