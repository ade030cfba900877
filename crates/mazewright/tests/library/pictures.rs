use std::f64::consts::TAU;
use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;

fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn route_in(level: &Level) -> Vec<Point> {
    level.query().unwrap().solve(level).unwrap().route().expect("there is a route").points().to_vec()
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn routes_through_pictures_cross_no_wall(
        (width, height, seed) in (4..12_u32, 4..12_u32, any::<u64>()),
        (wall, corridor, margin) in (1..6_u32, 5..16_u32, prop_oneof![Just(0), 9..30_u32]),
        (has_marks, is_inverted, is_sideways, is_smoothed) in any::<[bool; 4]>().prop_map(<(_, _, _, _)>::from),
        quality in prop::option::of(40..100_u8),
    ) {
        let level = Generator::new(Algorithm::Kruskal, width, height).seed(seed).generate().unwrap();
        let mut grid = level.to_grid().unwrap();
        let mut ends = [Point::new(1, 1), Point::new(2 * width - 1, 2 * height - 1)];
        if !has_marks {
            ends = if is_sideways { [Point::new(0, 1), Point::new(2 * width, 3)] } else { [Point::new(3, 0), Point::new(5, 2 * height)] };
            ends.into_iter().for_each(|gap| grid.set_open(gap, true).unwrap());
        }
        let pitch = wall + corridor;
        let tile = |pixel: u32| pixel.checked_sub(margin).map_or(u32::MAX, |pixel| pixel / pitch * 2 + u32::from(pixel % pitch >= wall));
        let size = |cells: u32| cells * pitch + wall + 2 * margin;
        let mut picture = RgbImage::from_fn(size(width), size(height), |x, y| {
            let at = Point::new(tile(x), tile(y));
            let is_wall = at.x < grid.width() && at.y < grid.height() && !grid.is_open(at);
            // JPEG smears a colour over a hairline that it touches, so there the marks keep clear of the walls.
            let is_clear = wall > 2 || quality.is_none() || [x, y].iter().all(|pixel| (wall + 1..pitch - 1).contains(&(pixel.wrapping_sub(margin) % pitch)));
            match ends.iter().position(|&end| has_marks && end == at && is_clear) {
                Some(end) => Rgb([[[0, 200, 0], [0, 0, 255]][usize::from(is_sideways)], [255, 0, 0]][end]),
                None => Rgb([if is_wall == is_inverted { 250 } else { 10 }; 3]),
            }
        });
        if is_smoothed {
            picture = image::imageops::blur(&picture, 0.6);
        }
        let mut bytes = encoded(&picture, [ImageFormat::Png, ImageFormat::Bmp][seed as usize % 2]);
        if let Some(quality) = quality {
            bytes.clear();
            JpegEncoder::new_with_quality(&mut bytes, quality).encode_image(&picture).unwrap();
        }

        // In a perfect maze, a route that crosses no wall passes every cell of the solution, and stays on floor.
        let read = Reader::new().read(&bytes).unwrap().into_level();
        let tiles: Vec<Point> = route_in(&read).into_iter().map(|at| Point::new(tile(at.x), tile(at.y))).collect();
        // Blur thickens the outer wall, so an end can lie a pixel beyond where that wall was drawn.
        prop_assert!(tiles[corridor as usize..tiles.len() - corridor as usize].iter().all(|&at| grid.is_open(at)));
        let solution = Query::new(ends[0], ends[1]).solve(&grid).unwrap();
        let solution = solution.route().unwrap().points();
        prop_assert!(solution[1..solution.len() - 1].iter().all(|at| tiles.contains(at)));
    }
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn our_own_pictures_read_back(
        shape in prop::sample::select(Shape::ALL), ends in prop::sample::select(Ends::ALL),
        size in 4..14_u32, pixels in 12..30_u32, extras in 0..3, seed: u64,
    ) {
        let generator = Generator::new(Algorithm::GrowingTree, size, size).shape(shape).seed(seed);
        let level = generator.clone().ends(ends).generate().unwrap();
        let solution = route_in(&level);
        let mut png = Vec::new();
        let writer = Writer::new(OutputFormat::Png).cell_pixels(pixels).heat_map(extras == 1);
        writer.route(if extras == 2 { &solution } else { &[] }).write(&level, &mut png).unwrap();
        let route = route_in(&Reader::new().read(&png).unwrap().into_level());

        let maze = level.maze().unwrap();
        let mut cells: Vec<Point> = route.iter().map(|&pixel| cell_at(maze, pixels, pixel)).collect();
        cells.dedup();
        for step in cells.windows(2) {
            prop_assert!(maze.passages(step[0]).any(|(_, next)| next == step[1]), "{step:?} is through a wall");
        }
        prop_assert_eq!(without_detours(&cells), solution);

        // A slanted wall has a soft edge, which may be read as wall or as floor. That adds a pixel at some bends.
        let steps = route.len() - 1;
        let expected = steps_between_walls(&generator, pixels, route[0], route[steps]);
        let allowance = if shape == Shape::Square { 0 } else { 2 + cells.len() / 2 };
        prop_assert!(steps.abs_diff(expected) <= allowance, "{steps} steps, and not {expected}");
    }
}

/// The cell that a pixel of our own picture lies in. There is a margin one cell wide.
fn cell_at(maze: &Maze, cell_pixels: u32, pixel: Point) -> Point {
    let [x, y] = [pixel.x, pixel.y].map(|index| (f64::from(index) + 0.5) / f64::from(cell_pixels) - 1.0);
    if maze.shape() == Shape::Circle {
        // The middle cell's radius is 0.8.
        let middle = f64::from(maze.height()) - 0.2;
        let ring = ((x - middle).hypot(y - middle) + 0.2) as u32;
        let turns = ((x - middle).atan2(middle - y) / TAU).rem_euclid(1.0);
        let cells_in_ring = maze.cells().filter(|cell| cell.y == ring).count();
        return Point::new((turns * cells_in_ring as f64) as u32, ring);
    }
    // Regular cells hold just the points that are nearest to their centres.
    let distance = |cell: &Point| {
        let column = f64::from(cell.x);
        let row = f64::from(cell.y);
        let (centre_x, centre_y) = match maze.shape() {
            Shape::Hex => (column + 0.5 + row % 2.0 / 2.0, (1.5 * row + 1.0) / 3_f64.sqrt()),
            Shape::Triangle => (0.7 * (column + 1.0), 0.7 * 3_f64.sqrt() * (row + (2.0 - (column + row) % 2.0) / 3.0)),
            _ => (column + 0.5, row + 0.5),
        };
        (x - centre_x).hypot(y - centre_y)
    };
    maze.cells().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap()
}

/// A route that hugs a corner can dip into a side passage and come back.
fn without_detours(cells: &[Point]) -> Vec<Point> {
    let mut direct = Vec::new();
    for &cell in cells {
        if let Some(earlier) = direct.iter().position(|&known| known == cell) {
            direct.truncate(earlier);
        }
        direct.push(cell);
    }
    direct
}

/// The fewest steps between two pixels, over the light ones of a picture that has nothing but the maze's walls.
fn steps_between_walls(generator: &Generator, cell_pixels: u32, from: Point, to: Point) -> usize {
    let bare = generator.generate().unwrap().with_ends(None, []);
    let mut png = Vec::new();
    Writer::new(OutputFormat::Png).cell_pixels(cell_pixels).write(&bare, &mut png).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_luma8();
    let floor = Grid::from_fn(picture.width(), picture.height(), |at| picture.get_pixel(at.x, at.y)[0] > 140).unwrap();
    Query::new(from, to).solve(&floor).unwrap().route().unwrap().steps()
}

#[test]
fn a_large_streamed_picture_is_the_maze_pixel_for_pixel() {
    let (generator, mut png) = (Generator::new(Algorithm::Eller, 3, 1100).seed(1), Vec::new());
    Writer::new(OutputFormat::Png).write_generated(&generator, &mut png).unwrap();
    let level = generator.generate().unwrap();
    assert_eq!(png, written(&level, OutputFormat::Png));
    assert_eq!(Reader::new().read(&png).unwrap().level(), &text_of(&level, OutputFormat::Text).parse().unwrap());
}

#[test]
fn side_entrances_and_transparency() {
    let strip = RgbImage::from_fn(3, 3, |_, y| Rgb([if y == 1 { 255 } else { 0 }; 3]));
    for format in [ImageFormat::Png, ImageFormat::Gif, ImageFormat::Bmp] {
        assert_eq!(steps_of(Reader::new().read(&encoded(&strip, format)).unwrap().level()), Some(2));
    }
    let mut clear = Cursor::new(Vec::new());
    RgbaImage::from_fn(3, 3, |_, y| Rgba([0, 0, 0, if y == 1 { 0 } else { 255 }]))
        .write_to(&mut clear, ImageFormat::Png)
        .unwrap();
    assert_eq!(steps_of(Reader::new().read(clear.get_ref()).unwrap().level()), Some(2));
}

#[test]
fn the_route_is_drawn_down_the_middle() {
    // A corridor 20 pixels wide, with one bend.
    let is_floor = |x, y| (10..30).contains(&x) && y < 70 || (50..70).contains(&y) && x >= 10;
    let png =
        encoded(&RgbImage::from_fn(100, 80, |x, y| Rgb([if is_floor(x, y) { 255 } else { 0 }; 3])), ImageFormat::Png);
    let (level, mut drawn) = (Reader::new().read(&png).unwrap().into_level(), Vec::new());
    Writer::new(OutputFormat::Png).route(&route_in(&level)).write_on_picture(&png, &level, &mut drawn).unwrap();
    let drawn = image::load_from_memory(&drawn).unwrap().into_rgb8();
    let is_white = |x, y| drawn.get_pixel(x, y).0 == [255; 3];
    assert!(!is_white(20, 30) && !is_white(60, 60) && is_white(28, 30) && is_white(60, 51));
}

#[test]
fn what_is_no_maze_is_refused() {
    let mut rng = Random::new(1, 0);
    let noise = RgbImage::from_fn(64, 64, |_, _| Rgb([rng.bits() as u8; 3]));
    let (png, jpeg) = (encoded(&noise, ImageFormat::Png), encoded(&noise, ImageFormat::Jpeg));
    let mut huge = encoded(&noise, ImageFormat::Bmp);
    huge[18..26].copy_from_slice(&[30_000_u32.to_le_bytes(); 2].concat());
    for (bytes, cause) in [
        (&encoded(&RgbImage::new(9, 9), ImageFormat::Png)[..], "blank"),
        (&png, "no maze"),
        (&png[..png.len() / 2], "cut short"),
        (&jpeg[..jpeg.len() / 2], "cut short"),
        (&huge, "256 megapixels"),
    ] {
        let error = Reader::new().read(bytes).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}

#[test]
fn a_picture_that_is_painted_in_bands_has_no_seams() {
    let level = Generator::new(Algorithm::Kruskal, 12, 12).shape(Shape::Hex).generate().unwrap();
    let ink_by_row = |cell_pixels: u32| {
        let mut bytes = Vec::new();
        Writer::new(OutputFormat::Png).cell_pixels(cell_pixels).write(&level, &mut bytes).unwrap();
        let picture = image::load_from_memory(&bytes).unwrap().into_luma8();
        picture.rows().map(|row| row.filter(|pixel| pixel[0] < 128).count() as u32).collect::<Vec<_>>()
    };
    let (whole, banded) = (ink_by_row(160), ink_by_row(320));
    for (small, large) in whole.iter().zip(banded.chunks(2)) {
        assert!((4 * small).abs_diff(large.iter().sum()) <= 40 + small, "{small} and {large:?}");
    }
}
