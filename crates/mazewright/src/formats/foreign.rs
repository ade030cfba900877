//! Files that are no maze, or none that can be read, and what each seems to be.

use crate::base::error::Error;

const AS_CSV: &str = "save the table as CSV";
const UNPACK: &str = "unpack it first";
const AS_PNG: &str = "save it as a PNG";

/// How a file begins, what it then is, and the fix.
const SIGNATURES: [(&[u8], &str, &str); 16] = [
    (b"%PDF", "a PDF", "take a screenshot, or convert its page with `pdftoppm -png -r 150 FILE page`"),
    (b"PK\x03\x04", "a ZIP archive, such as a workbook or a document", "save the table as CSV, or unpack it"),
    (b"\xD0\xCF\x11\xE0", "an old Office file", AS_CSV),
    (b"\x93NUMPY", "a NumPy array", "save it with numpy.savetxt"),
    (b"\x80\x04\x95", "a Python pickle", "print the table, or save it as JSON"),
    (b"\x80\x05\x95", "a Python pickle", "print the table, or save it as JSON"),
    (b"MATLAB ", "a MATLAB file", AS_CSV),
    (b"SQLite format", "an SQLite database", AS_CSV),
    (b"\x1F\x8B", "a gzip archive", UNPACK),
    (b"\x28\xB5\x2F\xFD", "a Zstandard archive", UNPACK),
    (b"\xFD7zXZ", "an xz archive", UNPACK),
    (b"RIFF", "a sound or a film", "take a screenshot of the maze, and use that"),
    (b"\xFF\x0A", "a JPEG XL picture", AS_PNG),
    (b"8BPS", "a Photoshop picture", AS_PNG),
    (b"{\\rtf", "rich text", "save it as plain text"),
    (b"[gd_scene", "a Godot scene", "export its tiles as CSV or as a Tiled map"),
];

/// What a text holds near its start, what it then is, and the fix. These are tried only on a text that has no maze.
const CLUES: [(&str, &str, &str); 8] = [
    ("mazewright-replay", "a recorded game", "watch it with `replay`"),
    ("mazewright-scores", "a table of scores", "give a maze"),
    ("<html", "a web page", "copy the maze out of it, or take a screenshot"),
    ("<!doctype html", "a web page", "copy the maze out of it, or take a screenshot"),
    ("\"featurecollection\"", "GeoJSON", "draw it as a picture, or as rows of tiles"),
    ("\"nbformat\"", "a Jupyter notebook", "copy the maze into a file of its own"),
    ("\"edges\"", "a graph of nodes and edges", "write it as rows of tiles, or as cells with named walls"),
    (".map\t", "a scenario, which lists queries", "give its map, or run it with `batch`"),
];

fn refusal(what: &str, fix: &str) -> Error {
    Error::malformed(format!("this seems to be {what}, which cannot be read as a maze")).with_fix(fix)
}

/// The error for a file whose first bytes show another format.
pub(super) fn by_signature(bytes: &[u8]) -> Option<Error> {
    // A phone's pictures and films name their kind after a length.
    if let Some([b'f', b't', b'y', b'p', brand @ ..]) = bytes.get(4..12) {
        return Some(match brand {
            b"avif" | b"avis" => refusal("an AVIF picture", AS_PNG),
            [b'h', b'e', ..] | b"mif1" | b"msf1" => {
                refusal("a HEIC picture", "share it as a JPEG, or convert it with `heif-convert FILE maze.jpg`")
            }
            _ => refusal("a film", "take a screenshot of the maze, and use that"),
        });
    }
    let found = SIGNATURES.iter().find(|(signature, ..)| bytes.starts_with(signature));
    found.map(|(_, what, fix)| refusal(what, fix))
}

/// A better error for a text in which no maze was found, if there is one.
pub(super) fn by_clue(text: &str) -> Option<Error> {
    let start = text[..text.floor_char_boundary(1 << 16)].to_ascii_lowercase();
    CLUES.iter().find(|(clue, ..)| start.contains(clue)).map(|(_, what, fix)| refusal(what, fix))
}
