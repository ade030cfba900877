//! The shapes that mazes fill.

use mazewright::*;

fn filling(outline: &Outline, shape: Shape, (width, height): (u32, u32)) -> Level {
    let level =
        Generator::new(Algorithm::Prim, width, height).shape(shape).outline(outline.clone()).generate().unwrap();
    assert!(Stats::of(&level).unwrap().is_perfect());
    level
}

#[test]
fn polygons_have_exactly_their_cells() {
    for side in 1..9 {
        for (outline, shape, rows, cells) in [
            (Outline::triangle(), Shape::Triangle, side, side * side),
            (Outline::triangle(), Shape::Hex, side, side * (side + 1) / 2),
            (Outline::hexagon(), Shape::Triangle, 2 * side, 6 * side * side),
            (Outline::hexagon(), Shape::Hex, 2 * side - 1, 3 * side * (side - 1) + 1),
        ] {
            assert_eq!(
                filling(&outline, shape, (5, rows)).maze().unwrap().cells().count() as u32,
                cells,
                "{shape} {side}"
            );
        }
    }
}

#[test]
fn a_code_fence_is_no_part_of_a_mask() {
    let reader = Reader::new();
    assert_eq!(reader.read_mask(b"```text\n.#.\n###\n```\n"), reader.read_mask(b".#.\n###"));
}

#[cfg(feature = "pictures")]
mod pictures {
    use image::{Rgba, RgbaImage};

    use super::*;

    const BLACK: [u8; 4] = [0, 0, 0, 255];
    const WHITE: [u8; 4] = [255; 4];

    /// `paint` gets a pixel and its distance from the middle.
    fn outline_of(paint: impl Fn(u32, u32, f64) -> [u8; 4]) -> Outline {
        let picture =
            RgbaImage::from_fn(300, 300, |x, y| Rgba(paint(x, y, (f64::from(x) - 150.0).hypot(f64::from(y) - 150.0))));
        let mut png = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        Reader::new().read_outline(png.get_ref()).unwrap()
    }

    fn cells(outline: &Outline) -> Vec<Point> {
        filling(outline, Shape::Square, (20, 20)).maze().unwrap().cells().collect()
    }

    #[test]
    fn a_disc_is_the_same_however_it_is_drawn() {
        let disc = |inside: [u8; 4], ground: [u8; 4]| outline_of(|_, _, out| if out < 120.0 { inside } else { ground });
        let plain = cells(&disc(BLACK, WHITE));
        let ringed = |fill, ground| {
            outline_of(|_, _, out| {
                if out >= 120.0 {
                    ground
                } else if out > 115.0 {
                    BLACK
                } else {
                    fill
                }
            })
        };
        for (outline, warning) in [
            (disc([255, 216, 0, 255], [0; 4]), ""),
            (disc(WHITE, [0; 4]), ""),
            (
                outline_of(|x, _, out| {
                    if out >= 120.0 {
                        [0; 4]
                    } else if x < 150 {
                        BLACK
                    } else {
                        [250, 220, 170, 255]
                    }
                }),
                "",
            ),
            (
                outline_of(|x, _, out| {
                    if out < 120.0 {
                        BLACK
                    } else if x < 10 {
                        [0; 4]
                    } else {
                        WHITE
                    }
                }),
                "",
            ),
            (ringed(WHITE, [0; 4]), ""),
            (ringed(WHITE, WHITE), "filled"),
            (ringed([0; 4], [0; 4]), "filled"),
            (outline_of(|x, y, out| if out < 120.0 || y > 288 && x % 12 < 6 { BLACK } else { WHITE }), "25 specks"),
        ] {
            assert_eq!(cells(&outline), plain, "{:?}", outline.warnings());
            let said = outline.warnings().concat();
            assert!(said.contains(warning) && said.is_empty() == warning.is_empty(), "{said}");
        }
        let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle cx="2" cy="2" r="1" fill="pink"/></svg>"#;
        assert!(cells(&Reader::new().read_outline(svg).unwrap()).len().abs_diff(plain.len()) < 8);
    }

    #[test]
    fn a_thick_ring_keeps_its_hole() {
        let ring = outline_of(|_, _, out| if (70.0..120.0).contains(&out) { BLACK } else { WHITE });
        assert!(ring.warnings().is_empty() && !cells(&ring).contains(&Point::new(10, 10)));
    }

    #[test]
    fn letters_are_joined_and_none_is_lost() {
        let is_letter = |x: u32| (0..120).contains(&x) || (160..240).contains(&x) || (285..300).contains(&x);
        let word = outline_of(|x, y, _| if is_letter(x) && y < 200 { BLACK } else { WHITE });
        assert!(word.warnings()[0].contains("3 pieces"));
        let cells = cells(&word);
        assert!(cells.contains(&Point::new(19, 19)) && cells.iter().filter(|at| at.x == 9).count() == 1);
    }

    #[cfg(feature = "pdf")]
    #[test]
    fn a_word_can_be_typed() {
        let word = Outline::word("Hi!").unwrap();
        let level = filling(&word, Shape::Hex, word.usual_size(Shape::Hex));
        let columns: Vec<u32> = level.maze().unwrap().cells().map(|at| at.x).collect();
        assert!(columns.contains(&0) && columns.contains(&(level.width() - 1)));
        assert!(Outline::word(" ").is_err() && Outline::word(&"m".repeat(25)).is_err());
    }

    #[test]
    fn the_outline_is_drawn_where_the_cells_are_too_few_to_show_it() {
        // A disc with a spike that no cell fits in.
        let spiked = outline_of(|x, y, out| if out < 60.0 || x > 150 && y.abs_diff(150) < 2 { BLACK } else { WHITE });
        let mut png = Vec::new();
        Writer::new(OutputFormat::Png)
            .cell_pixels(20)
            .write(&filling(&spiked, Shape::Square, (14, 8)), &mut png)
            .unwrap();
        let picture = image::load_from_memory(&png).unwrap().into_luma8();
        let shades: Vec<u8> = (0..picture.height()).map(|y| picture.get_pixel(280, y)[0]).collect();
        assert!(shades.iter().any(|&shade| shade < 60) && (200..245).contains(&shades[100]), "{shades:?}");
    }
}
