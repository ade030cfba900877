//! A mask's shape as a file of its own, with nothing else of the file that it came from.

use png::{BitDepth, ColorType, Compression, Encoder, Filter};

use super::reader::Reader;
use crate::base::error::{Error, Result};
use crate::base::geometry::Point;
use crate::generate::outline::Kind;
use crate::map::grid::Grid;

/// In pixels, the white round the shape, which tells it from the ground.
const MARGIN: u32 = 8;

impl Reader {
    /// A file that holds only what [`read_outline`](Self::read_outline) reads in this one, and gives the same mazes.
    ///
    /// It has none of the metadata, the colours, the letters or the specks, so it can be passed on. Needs the `pictures`
    /// feature.
    ///
    /// # Errors
    /// If the file is no mask, or its bare shape would be tidied into another.
    pub fn copy_outline(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let outline = self.read_outline(bytes)?;
        let copy = if outline.kind == Kind::Tiles { text_of(&outline.mask) } else { picture_of(&outline.mask)? };
        if Reader::new().read_outline(&copy)?.mask != outline.mask {
            return Err(Error::invalid("the mask's shape cannot be parted from its picture")
                .with_fix("use a picture of a solid shape, in black on white"));
        }
        Ok(copy)
    }
}

fn text_of(mask: &Grid) -> Vec<u8> {
    let row = |y| (0..mask.width()).map(move |x| if mask.is_open((x, y)) { b'#' } else { b'.' }).chain([b'\n']);
    (0..mask.height()).flat_map(row).collect()
}

fn picture_of(mask: &Grid) -> Result<Vec<u8>> {
    let (width, height) = (mask.width() + 2 * MARGIN, mask.height() + 2 * MARGIN);
    let row_bytes = width.div_ceil(8) as usize;
    let mut pixels = vec![u8::MAX; row_bytes * height as usize];
    for at in mask.open_tiles() {
        let Point { x, y } = at.shifted(MARGIN as i32, MARGIN as i32);
        pixels[y as usize * row_bytes + x as usize / 8] ^= 0x80 >> (x % 8);
    }
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    encoder.set_color(ColorType::Grayscale);
    encoder.set_depth(BitDepth::One);
    encoder.set_compression(Compression::High);
    encoder.set_filter(Filter::Up);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.map_err(std::io::Error::from)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_has_the_shape_and_nothing_else() {
        let drawing = |shapes: &str| {
            format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><desc>Mia</desc>{shapes}</svg>"#)
        };
        let ring = r#"<circle cx="50" cy="50" r="40" fill="none" stroke="red"/>"#;
        let copy = |file: &str| Reader::new().copy_outline(file.as_bytes()).unwrap();
        let pieces = r#"<path d="M9 9h30v70h-30zM50 9h30v70z"/>"#;
        for file in [drawing(ring), drawing(pieces), "Mia\n M ".into()] {
            let [own, copied] = [file.as_bytes(), &copy(&file)].map(|file| Reader::new().read_outline(file).unwrap());
            assert_eq!((own.mask, own.kind), (copied.mask, copied.kind));
        }
        assert_eq!(copy("Mia\n M "), b"###\n.#.\n");
        assert_eq!(copy(&drawing(&format!(r#"{pieces}<path d="M90 90h3v3h-3z"/>"#))), copy(&drawing(pieces)));
    }
}
