//! A picture as blocks and words, in whole pixels and the terminal's 256 colours.

use std::io::{self, Write};

use crate::film::rgb;
use crate::values::Size;

pub(super) const PAPER: u8 = 233;

pub(super) struct Slide {
    pub(super) size: Size,
    pub(super) blocks: Vec<Block>,
    /// They lie on top of the blocks.
    pub(super) labels: Vec<Label>,
}

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub(super) left: u32,
    pub(super) top: u32,
    pub(super) width: u32,
    pub(super) height: u32,
    pub(super) colour: u8,
}

pub(super) struct Label {
    pub(super) text: String,
    pub(super) x: u32,
    /// The height of the middle of its digits.
    pub(super) y: u32,
    pub(super) anchor: Anchor,
    pub(super) size: u32,
    pub(super) colour: u8,
}

/// Which part of a label is at its `x`.
#[derive(Clone, Copy)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

impl Label {
    pub(super) fn baseline(&self) -> u32 {
        self.y + (self.size * 3 + 4) / 8
    }
}

fn hex(colour: u8) -> String {
    let [red, green, blue] = rgb(colour);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

impl Slide {
    pub(super) fn write_svg(&self, mut out: impl Write) -> io::Result<()> {
        let Size { width, height } = self.size;
        write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        writeln!(out, r#"viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif">"#)?;
        writeln!(out, r#"<rect width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER))?;
        for alike in self.blocks.chunk_by(|one, next| one.colour == next.colour) {
            write!(out, r#"<path shape-rendering="crispEdges" fill="{}" d=""#, hex(alike[0].colour))?;
            for Block { left, top, width, height, .. } in alike {
                write!(out, "M{left} {top}h{width}v{height}h-{width}z")?;
            }
            writeln!(out, r#""/>"#)?;
        }
        for label in &self.labels {
            let anchor = ["start", "middle", "end"][label.anchor as usize];
            let text = label.text.replace('&', "&amp;").replace('<', "&lt;");
            write!(out, r#"<text x="{}" y="{}" font-size="{}" "#, label.x, label.baseline(), label.size)?;
            writeln!(out, r#"text-anchor="{anchor}" fill="{}">{text}</text>"#, hex(label.colour))?;
        }
        writeln!(out, "</svg>")
    }
}
