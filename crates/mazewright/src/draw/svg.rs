//! Paints a drawing as SVG.

use std::io::Write;

use super::drawing::{Drawing, MARGIN};
use super::figure::{Paint, Tip};
use super::palette::{Colour, PAPER};
use super::path::Verb;
use crate::base::error::Result;
use crate::map::maze::outline::Spot;

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// A thousandth of a cell is finer than any printer. Adding 0 turns -0 into 0.
fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0 + 0.0
}

pub(crate) fn write(drawing: &Drawing, cell_pixels: Option<u32>, out: &mut dyn Write) -> Result<()> {
    let scale = f64::from(cell_pixels.unwrap_or_else(|| drawing.usual_cell_pixels()));
    let width = rounded(drawing.size().0);
    let height = rounded(drawing.size().1);
    let wide = (width * scale).ceil();
    let high = (height * scale).ceil();
    let corner = -MARGIN;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" viewBox="{corner} {corner} {width} {height}">"#
    )?;
    writeln!(out, r#"<rect x="{corner}" y="{corner}" width="{width}" height="{height}" fill="{}"/>"#, hex(PAPER))?;
    for figure in &drawing.figures.0 {
        let style = match figure.paint {
            Paint::Fill | Paint::Region => format!(r#"fill="{}""#, hex(figure.colour)),
            Paint::Stroke { width, tip } => {
                let (cap, join) = match tip {
                    Tip::Round => ("round", "round"),
                    Tip::Square => ("square", "miter"),
                    Tip::Flat => ("butt", "miter"),
                };
                let colour = hex(figure.colour);
                let width = rounded(width);
                format!(
                    r#"fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="{cap}" stroke-linejoin="{join}""#
                )
            }
        };
        // Some viewers refuse a very long attribute, so a path is cut into several.
        for piece in figure.path.pieces(50_000) {
            write!(out, r#"<path {style} d=""#)?;
            for verb in piece.verbs() {
                let (letter, spots): (char, &[Spot]) = match verb {
                    Verb::Move(to) => ('M', &[to]),
                    Verb::Line(to) => ('L', &[to]),
                    Verb::Curve(first, second, to) => ('C', &[first, second, to]),
                    Verb::Close => ('Z', &[]),
                };
                write!(out, "{letter}")?;
                for &(x, y) in spots.iter() {
                    write!(out, "{} {} ", rounded(x), rounded(y))?;
                }
            }
            writeln!(out, r#""/>"#)?;
        }
    }
    Ok(writeln!(out, "</svg>")?)
}
