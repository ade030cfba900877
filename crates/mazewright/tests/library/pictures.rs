use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use mazewright::*;
use proptest::prelude::*;

use crate::oracle::*;
use crate::page::{cell_at, cells_passed, centre, solution as solution_of};

pub(crate) fn encoded(picture: &RgbImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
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
        let tiles: Vec<Point> = solution_of(&read).into_iter().map(|at| Point::new(tile(at.x), tile(at.y))).collect();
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
        let solution = solution_of(&level);
        let mut png = Vec::new();
        let writer = Writer::new(OutputFormat::Png).cell_pixels(pixels).heat_map(extras == 1);
        writer.route(if extras == 2 { &solution } else { &[] }).write(&level, &mut png).unwrap();
        let route = solution_of(&Reader::new().read(&png).unwrap().into_level());

        let maze = level.maze().unwrap();
        // There is a margin one cell wide.
        let spots = route.iter().map(|at| [at.x, at.y].map(|index| (f64::from(index) + 0.5) / f64::from(pixels) - 1.0));
        let mut cells: Vec<Point> = spots.clone().map(|spot| cell_at(maze, spot)).collect();
        cells.dedup();
        for step in cells.windows(2) {
            prop_assert!(maze.passages(step[0]).any(|(_, next)| next == step[1]), "{step:?} is through a wall");
        }
        prop_assert_eq!(cells_passed(maze, spots), solution);

        // A slanted wall has a soft edge, which may be read as wall or as floor. That adds a pixel at some bends.
        let steps = route.len() - 1;
        let expected = steps_between_walls(&generator, pixels, route[0], route[steps]);
        let allowance = if shape == Shape::Square { 0 } else { 2 + cells.len() / 2 };
        prop_assert!(steps.abs_diff(expected) <= allowance, "{steps} steps, and not {expected}");
    }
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
fn closing_a_crack_in_a_photograph_does_not_lengthen_the_turns() {
    // Seven walls hang from the top and the bottom by turns, in a closed box.
    let is_wall = |x: u32, y: u32| {
        let (x, y) = (x.wrapping_sub(40), y.wrapping_sub(40));
        let is_upright = || x % 40 < 4 && (x % 320 < 4 || if x / 40 % 2 == 1 { y < 84 } else { y >= 40 });
        x < 324 && y < 124 && (y % 120 < 4 || is_upright())
    };
    let is_crack = |x, y| (120..124).contains(&x) && (140..144).contains(&y);
    let steps_in = |shade: &dyn Fn(u32, u32) -> u32| {
        let png = encoded(&RgbImage::from_fn(404, 204, |x, y| Rgb([shade(x, y) as u8; 3])), ImageFormat::Png);
        let reader = Reader::new().ends(Some(Point::new(60, 60)), [Point::new(340, 60)]);
        steps_of(reader.read(&png).unwrap().level()).unwrap()
    };
    let drawn = steps_in(&|x, y| if is_wall(x, y) { 0 } else { 255 });
    let photographed = steps_in(&|x, y| (230 - x / 4) / if is_wall(x, y) && !is_crack(x, y) { 5 } else { 1 });
    assert!((drawn..drawn * 21 / 20).contains(&photographed), "{photographed} steps, and {drawn} in the drawing");
}

#[test]
fn the_route_is_drawn_down_the_middle() {
    // A corridor 20 pixels wide, with one bend.
    let is_floor = |x, y| (10..30).contains(&x) && y < 70 || (50..70).contains(&y) && x >= 10;
    let png =
        encoded(&RgbImage::from_fn(100, 80, |x, y| Rgb([if is_floor(x, y) { 255 } else { 0 }; 3])), ImageFormat::Png);
    let (level, mut drawn) = (Reader::new().read(&png).unwrap().into_level(), Vec::new());
    Writer::new(OutputFormat::Png).route(&solution_of(&level)).write_on_picture(&png, &level, &mut drawn).unwrap();
    let drawn = image::load_from_memory(&drawn).unwrap().into_rgb8();
    let is_white = |x, y| drawn.get_pixel(x, y).0 == [255; 3];
    assert!(!is_white(20, 30) && !is_white(60, 60) && is_white(28, 30) && is_white(60, 51));
}

#[test]
fn a_long_route_is_drawn_down_the_middle_without_a_break() {
    let level = Generator::new(Algorithm::Backtracker, 30, 30).seed(3).generate().unwrap();
    let grid = level.to_grid().unwrap();
    let answer = Query::new(Point::new(1, 1), Point::new(59, 59)).solve(&grid).unwrap();
    let tiles = answer.route().unwrap().points();
    for (wall, corridor) in [(9, 9), (27, 27), (1, 60), (2, 87)] {
        let pitch = wall + corridor;
        let tile = |pixel: u32| pixel / pitch * 2 + u32::from(pixel % pitch >= wall);
        let middle = |at: Point| Point::new(at.x * pitch / 2 + wall / 2, at.y * pitch / 2 + wall / 2);
        let is_wall = |x, y| !grid.is_open(Point::new(tile(x), tile(y)));
        let side = 30 * pitch + wall;
        let png = encoded(
            &RgbImage::from_fn(side, side, |x, y| Rgb([if is_wall(x, y) { 0 } else { 255 }; 3])),
            ImageFormat::Png,
        );
        let ends = [tiles[0], tiles[tiles.len() - 1]].map(middle);
        let (read, mut drawn) =
            (Reader::new().ends(Some(ends[0]), [ends[1]]).read(&png).unwrap().into_level(), Vec::new());
        Writer::new(OutputFormat::Png).route(&solution_of(&read)).write_on_picture(&png, &read, &mut drawn).unwrap();
        let drawn = image::load_from_memory(&drawn).unwrap().into_rgb8();
        let is_painted = |x, y| !is_wall(x, y) && drawn.get_pixel(x, y).0 != [255; 3];

        for Point { x, y } in tiles.iter().copied().map(middle) {
            let near = |centre: u32| centre - corridor / 3..=centre + corridor / 3;
            assert!(near(x).any(|x| near(y).any(|y| is_painted(x, y))), "a break at {x},{y} between walls of {wall}");
        }
        // The dots at the ends are wider than the line.
        let is_at_end = |x: u32, y: u32| ends.iter().any(|end| end.x.abs_diff(x).max(end.y.abs_diff(y)) < corridor);
        for (x, y, _) in drawn.enumerate_pixels().filter(|&(x, y, _)| is_painted(x, y) && !is_at_end(x, y)) {
            let meets_wall = is_wall(x - 1, y) || is_wall(x + 1, y) || is_wall(x, y - 1) || is_wall(x, y + 1);
            assert!(!meets_wall, "the line meets a wall of {wall} at {x},{y}");
        }

        let stray = [Point::new(side, 0)];
        let error = Writer::new(OutputFormat::Png).route(&stray).write_on_picture(&png, &read, Vec::new()).unwrap_err();
        assert!(error.cause().contains("the position"), "{error}");
    }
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

fn in_grey(png: &[u8]) -> Vec<u8> {
    let grey = image::load_from_memory(png).unwrap().into_luma8();
    encoded(&image::DynamicImage::from(grey).into_rgb8(), ImageFormat::Png)
}

/// The cells or the tiles that the route through one of our own pictures passes.
fn read_back(level: &Level, png: &[u8], pixels: u32) -> std::result::Result<Vec<Point>, String> {
    let read = Reader::new().read(png).map_err(|error| error.to_string())?.into_level();
    let answer = read.query().and_then(|query| query.solve(&read)).map_err(|error| error.to_string())?;
    let route = answer.route().ok_or("no way")?.points().iter();
    // A wall of one pixel is drawn half a pixel further on.
    let middle = if pixels == 8 { 0.0 } else { 0.5 };
    let spots = route.map(|at| [at.x, at.y].map(|index| (f64::from(index) + middle) / f64::from(pixels) - 1.0));
    Ok(match level.maze() {
        Some(maze) => cells_passed(maze, spots),
        None => spots.map(|[x, y]| Point::new(x as u32, y as u32)).collect(),
    })
}

#[test]
fn every_generator_and_shape_reads_back_in_colour_and_in_grey() {
    let mut faults = Vec::new();
    let kinds = Algorithm::ALL.iter().flat_map(|&algorithm| Shape::ALL.iter().map(move |&shape| (algorithm, shape)));
    let cases = (0..).zip(kinds.clone().chain(kinds.clone()).chain(kinds));
    let suits =
        |algorithm, shape| shape == Shape::Square || Generator::new(algorithm, 5, 5).shape(shape).generate().is_ok();
    let cases: Vec<_> = cases.filter(|&(_, (algorithm, shape))| suits(algorithm, shape)).collect();
    assert!(cases.len() > 3 * (Algorithm::ALL.len() + 3 * 5), "at least five generators take every shape");
    for (seed, (algorithm, shape)) in cases {
        let mut rng = Random::new(seed, 5);
        let size = if matches!(algorithm, Algorithm::Caves | Algorithm::Dungeon) { 20 } else { 3 } + rng.below(16);
        let generator = Generator::new(algorithm, size + rng.below(4), size).shape(shape).seed(seed);
        let level = generator.ends(Ends::ALL[seed as usize % 3]).generate().unwrap();
        let solution = solution_of(&level);
        let pixels = [16, 32, 48][rng.below(3) as usize];
        let drawn = if rng.below(4) == 0 { &solution[..] } else { &[] };
        let mut png = Vec::new();
        Writer::new(OutputFormat::Png).cell_pixels(pixels).route(drawn).write(&level, &mut png).unwrap();
        for (tone, png) in [("grey", in_grey(&png)), ("colour", png)] {
            let passed = read_back(&level, &png, pixels);
            let is_right = passed.as_ref().is_ok_and(|passed| match level.grid() {
                // Among tiles there are many shortest routes.
                Some(grid) => {
                    (passed.first(), passed.last()) == (solution.first(), solution.last())
                        && passed.iter().all(|&at| grid.is_open(at))
                }
                None => *passed == solution,
            });
            if !is_right {
                faults.push(format!("{algorithm} {shape} seed {seed} in {tone}: {passed:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn grey_marks_are_found_in_the_smallest_cells() {
    for (seed, &shape) in (0..24).zip(Shape::ALL.iter().cycle()) {
        let generator = Generator::new(Algorithm::Kruskal, 30 + seed as u32, 30).shape(shape).seed(seed);
        let level = generator.ends(Ends::Farthest).generate().unwrap();
        let mut png = Vec::new();
        Writer::new(OutputFormat::Png).cell_pixels(8).write(&level, &mut png).unwrap();
        for png in [in_grey(&png), png] {
            let (passed, solution) = (read_back(&level, &png, 8).unwrap(), solution_of(&level));
            assert_eq!((passed.first(), passed.last()), (solution.first(), solution.last()), "{shape} seed {seed}");
            // Round the end of a wall, a route can pass the tip of one cell between two pixels.
            let is_passed = |pair: &[Point]| pair.iter().any(|cell| passed.contains(cell));
            assert!(solution.windows(2).all(is_passed), "{shape} seed {seed}");
        }
    }
}

#[test]
fn styles_and_weaves_read_back() {
    let plain = ["rounded,arrows", "kids", "thin,icons", "bold", "tubes"].into_iter();
    let plain = plain.flat_map(|style| Shape::ALL.iter().map(move |&shape| (style, shape, 0.0)));
    let woven = ["classic", "tubes,arrows", "kids"].map(|style| (style, Shape::Square, 0.8));
    for (seed, (words, shape, weave)) in (0..).zip(plain.chain(woven)) {
        let generator = Generator::new(Algorithm::Kruskal, 3, 4).shape(shape).weave(weave).seed(seed);
        let level = generator.ends(Ends::Border).difficulty(4).fit_to_difficulty().generate().unwrap();
        for &ink in Ink::ALL {
            let mut png = Vec::new();
            let style = words.parse::<Style>().unwrap().ink(ink);
            Writer::new(OutputFormat::Png).cell_pixels(32).style(style).write(&level, &mut png).unwrap();
            let is_grey =
                image::load_from_memory(&png).unwrap().into_rgb8().pixels().all(|pixel| pixel.0 == [pixel[0]; 3]);
            assert_eq!(is_grey, ink == Ink::Black);
            let read = Reader::new().read(&png).unwrap().into_level();
            let answer = read.query().and_then(|query| query.solve(&read));
            let route = answer.ok().and_then(Answer::into_route).unwrap_or_else(|| panic!("{words} {shape} {ink}"));
            // A route cuts the corners of rounded walls, so it is judged by how near it comes to each cell.
            let is_passed = |&cell: &Point| {
                let [x, y] = centre(level.maze().unwrap(), cell).map(|along| 32.0 * (along + 1.0));
                route.points().iter().any(|at| (f64::from(at.x) - x).hypot(f64::from(at.y) - y) < 40.0)
            };
            assert!(solution_of(&level).iter().all(is_passed), "{words} {shape} {ink}");
        }
    }
}
