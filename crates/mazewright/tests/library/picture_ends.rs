//! Finding the maze and its ends in a picture, and saying so when they are in doubt.

use image::{ImageFormat, Rgb, RgbImage, imageops};
use mazewright::*;

use crate::page::solution;
use crate::pictures::encoded;

const CELL: u32 = 32;

fn maze(seed: u64) -> Level {
    Generator::new(Algorithm::Kruskal, 10, 10).ends(Ends::Border).seed(seed).generate().unwrap()
}

/// With no marks, and a margin one cell wide.
fn drawn(level: &Level) -> RgbImage {
    let mut png = Vec::new();
    Writer::new(OutputFormat::Png).cell_pixels(CELL).write(&level.clone().with_ends(None, []), &mut png).unwrap();
    image::load_from_memory(&png).unwrap().into_rgb8()
}

fn middle(cell: Point) -> Point {
    Point::new((cell.x + 1) * CELL + CELL / 2, (cell.y + 1) * CELL + CELL / 2)
}

fn read(reader: Reader, picture: &RgbImage) -> Reading {
    reader.read(&encoded(picture, ImageFormat::Png)).unwrap()
}

fn ends_in_cells(reading: &Reading) -> (Point, Point) {
    let cells = reading.cells().unwrap();
    (cells.start().unwrap(), cells.goals()[0])
}

#[test]
fn every_format_gives_the_same_cells() {
    let level = maze(1);
    let formats = [ImageFormat::Png, ImageFormat::WebP, ImageFormat::Tiff, ImageFormat::Pnm, ImageFormat::Jpeg];
    let mut files = formats.map(|format| encoded(&drawn(&level), format)).to_vec();
    files.push([&files[4][..], b"\xFF\xDA and a film after the end"].concat());
    files.push(crate::oracle::written(&level, OutputFormat::Svg));
    for (index, bytes) in files.iter().enumerate() {
        assert!(Reader::new().read(bytes).unwrap().cells() == Some(level.clone()), "{index}");
    }
}

#[test]
fn formats_that_cannot_be_read_are_named_with_a_way_out() {
    for (bytes, name, tool) in
        [(&b"\0\0\0\x18ftypheic\0\0\0\0"[..], "HEIC", "heif-convert"), (b"%PDF-1.7\n", "PDF", "pdftoppm")]
    {
        let error = Reader::new().read(bytes).unwrap_err();
        assert!(error.cause().contains(name) && error.fix().unwrap().contains(tool), "{error}");
    }
}

#[test]
fn an_svg_opens_no_other_file_and_cannot_nest_without_end() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.svg");
    std::fs::write(&other, crate::oracle::written(&maze(1), OutputFormat::Svg)).unwrap();
    let svg = |body: &str| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="400">{body}</svg>"#);
    let linking = svg(&format!(r#"<image width="400" height="400" href="{}"/>"#, other.display()));
    assert!(Reader::new().read(linking.as_bytes()).unwrap_err().cause().contains("blank"));
    let deep = svg(&format!("{}{}", "<g>".repeat(100_000), "</g>".repeat(100_000)));
    assert!(Reader::new().read(deep.as_bytes()).unwrap_err().cause().contains("nested"));
}

#[test]
fn a_given_end_moves_to_floor_and_is_joined_with_the_other() {
    let picture = drawn(&maze(2));
    let (first, last) = (Point::new(0, 0), Point::new(9, 9));
    let from = |at: Point| read(Reader::new().ends(Some(at), []), &picture);
    assert_eq!(ends_in_cells(&from(middle(last))), (last, first));
    assert_eq!(ends_in_cells(&from(middle(Point::new(4, 4)))), (Point::new(4, 4), last));
    assert!(from(middle(first)).warnings().is_empty());
    for (at, cell, place) in
        [(Point::new(2, 2), first, "margin"), (Point::new(CELL, 5 * CELL + 16), Point::new(0, 4), "line")]
    {
        let reading = from(at);
        assert!(ends_in_cells(&reading).0 == cell && reading.warnings()[0].contains(place), "{:?}", reading.warnings());
    }
    let level = from(Point::new(900, 2)).into_level();
    assert_eq!(level.query().unwrap().solve(&level).unwrap_err().kind(), ErrorKind::OffMap);
}

#[test]
fn two_marks_on_a_blank_ground_are_on_an_open_floor() {
    let colour = |x: u32, y: u32| match (x / 5, y / 5) {
        (1, 1) => [0, 200, 0],
        (6, 3) => [255, 0, 0],
        _ => [255; 3],
    };
    let reading = read(Reader::new(), &RgbImage::from_fn(50, 30, |x, y| Rgb(colour(x, y))));
    assert_eq!(solution(reading.level()).len(), 36);
}

#[test]
fn a_second_maze_is_a_doubt_that_a_start_settles() {
    let mut page = RgbImage::from_pixel(26 * CELL, 12 * CELL, Rgb([255; 3]));
    imageops::replace(&mut page, &drawn(&maze(3)), 0, 0);
    imageops::replace(&mut page, &drawn(&maze(4)), (14 * CELL).into(), 0);
    assert!(read(Reader::new(), &page).level().doubts()[0].to_string().contains("second maze"));
    for (left, seed) in [(0, 3), (14, 4)] {
        let reading = read(Reader::new().ends(Some(middle(Point::new(left, 0))), []), &page);
        assert!(reading.level().doubts().is_empty() && reading.cells() == Some(maze(seed)));
    }
}

#[test]
fn a_route_keeps_out_of_a_bay_in_the_outline() {
    // A U, with a door on each side of its bay.
    let mask = Grid::from_fn(16, 14, |at| !(5..11).contains(&at.x) || at.y >= 9).unwrap();
    let level = Generator::new(Algorithm::Kruskal, 16, 14).outline(mask).seed(5).generate().unwrap();
    let mut picture = drawn(&level);
    for (x, y) in [6, 12]
        .into_iter()
        .flat_map(|line| (0..6 * 28).map(move |at| (line * CELL - 3 + at % 6, 3 * CELL + 2 + at / 6)))
    {
        picture.put_pixel(x, y, Rgb([255; 3]));
    }
    let route = solution(read(Reader::new(), &picture).level());
    assert!(route.iter().any(|at| at.y > 10 * CELL));
    assert!(route.iter().all(|at| at.y > 10 * CELL || !(6 * CELL + 4..12 * CELL - 4).contains(&at.x)));
}

/// The middles of two cells halfway along its solution, and the place between them.
fn middle_of_route(level: &Level) -> [Point; 3] {
    let route = solution(level);
    let [one, other] = [0, 1].map(|step| middle(route[route.len() / 2 + step]));
    [one, Point::new(one.x.midpoint(other.x), one.y.midpoint(other.y)), other]
}

/// A dim photograph of a maze, with a wall of some strength across the middle of its solution.
fn with_wall_across(level: &Level, percent: u32) -> RgbImage {
    let [one, across, other] = middle_of_route(level);
    let reach = if one.y == other.y { (1, 16) } else { (16, 1) };
    let mut picture = drawn(level);
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let is_across = x.abs_diff(across.x) <= reach.0 && y.abs_diff(across.y) <= reach.1;
        let light = (150 + x / 6) * if is_across { 100 - percent } else { 100 } / 100;
        pixel.0 = pixel.0.map(|part| (u32::from(part) * light / 255 + (7 * x + 13 * y) % 2) as u8);
    }
    picture
}

fn has_way(reader: Reader, picture: &RgbImage) -> Result<bool> {
    let level = read(reader, picture).into_level();
    Ok(level.query()?.solve(&level)?.route().is_some())
}

#[test]
fn ink_that_is_nearly_wall_gives_no_answer_until_it_is_named() {
    let level = maze(6);
    assert_eq!(has_way(Reader::new(), &with_wall_across(&level, 0)), Ok(true));
    for (percent, doubt, subject) in
        [(13, "nearly a wall", "gap"), (19, "no way", "barrier"), (70, "no way", "barrier")]
    {
        let picture = with_wall_across(&level, percent);
        let error = has_way(Reader::new(), &picture).unwrap_err();
        assert!(error.cause().contains(doubt) && error.shows_in_reading(), "{error}");
        assert_eq!(has_way(Reader::new().assume(&format!("{subject}=wall")), &picture), Ok(false));
        assert_eq!(has_way(Reader::new().assume(&format!("{subject}=floor")), &picture), Ok(true));
        assert_eq!(has_way(Reader::new().wall("faint"), &picture), Ok(false));
        assert_eq!(has_way(Reader::new().floor("faint"), &picture), Ok(percent < 70));
    }
}

#[test]
fn a_doubt_is_shown_where_it_is() {
    let level = maze(6);
    let picture = with_wall_across(&level, 13);
    let Some(Place::Map(at)) = has_way(Reader::new(), &picture).unwrap_err().place() else { panic!("it has no place") };
    let across = middle_of_route(&level)[1];
    assert!(at.x.abs_diff(across.x) + at.y.abs_diff(across.y) <= CELL / 2 + 4, "{at} and {across}");
    let mut png = Vec::new();
    Writer::new(OutputFormat::Png).write_reading(&read(Reader::new(), &picture), &mut png).unwrap();
    assert!(image::load_from_memory(&png).unwrap().into_rgb8().pixels().any(|pixel| pixel.0 == [0xFF, 0x8C, 0x00]));
}

#[test]
fn a_stroke_adds_or_removes_a_wall_and_the_last_one_counts() {
    let level = maze(6);
    let [one, across, other] = middle_of_route(&level);
    let (right, down) = (one.y.abs_diff(other.y) / 2, one.x.abs_diff(other.x) / 2);
    let wall = Stroke::wall([(across.x - right, across.y - down), (across.x + right, across.y + down)]);
    let floor = Stroke::floor([one, other]);
    for percent in [13, 70] {
        assert_eq!(has_way(Reader::new().stroke(floor.clone()), &with_wall_across(&level, percent)), Ok(true));
    }
    let picture = drawn(&level);
    for width in [1, 2, 9] {
        let [wall, floor] = [&wall, &floor].map(|stroke| stroke.clone().width(width));
        assert_eq!(has_way(Reader::new().stroke(floor.clone()).stroke(wall.clone()), &picture), Ok(false));
        assert_eq!(has_way(Reader::new().stroke(wall).stroke(floor), &picture), Ok(true));
    }
    let refusal = Reader::new().stroke(Stroke::wall([(9, 900)])).read(&encoded(&picture, ImageFormat::Png));
    assert!(refusal.unwrap_err().cause().contains("(9,900) is off the picture"));
    assert_eq!(Reader::new().stroke(wall).read(b"S.G").unwrap_err().options(), [Setting::Crop, Setting::Stroke]);
}

#[test]
fn a_crop_chooses_a_maze_and_keeps_the_whole_pictures_positions() {
    let mut page = RgbImage::from_pixel(26 * CELL, 12 * CELL, Rgb([255; 3]));
    imageops::replace(&mut page, &drawn(&maze(3)), 0, 0);
    imageops::replace(&mut page, &drawn(&maze(4)), (14 * CELL).into(), 0);
    let reading = read(Reader::new().crop(Area::new((13 * CELL, 5), (9999, 9999))), &page);
    assert!(reading.level().doubts().is_empty() && reading.cells() == Some(maze(4)));
    let alone = solution(read(Reader::new(), &drawn(&maze(4))).level());
    assert!(solution(reading.level()).into_iter().eq(alone.iter().map(|at| Point::new(at.x + 14 * CELL, at.y))));
    let off = Reader::new().crop(Area::new((900, 0), (999, 99))).read(&encoded(&page, ImageFormat::Png));
    assert_eq!(off.unwrap_err().options(), [Setting::Crop]);
}

#[test]
fn no_given_end_moves_farther_than_a_corridor() {
    let mut page = RgbImage::from_pixel(30 * CELL, 14 * CELL, Rgb([255; 3]));
    imageops::replace(&mut page, &drawn(&maze(2)), 0, CELL.into());
    let (mut kept, mut refused) = (0, 0);
    for at in (0..14 * 30).map(|number| Point::new(number % 30 * CELL + 1, number / 30 * CELL + 5)).step_by(5) {
        let level = read(Reader::new().ends(Some(at), [middle(Point::new(5, 5))]), &page).into_level();
        match level.query().map(|_| level.start().unwrap()) {
            Ok(start) => {
                assert!(start.x.abs_diff(at.x).max(start.y.abs_diff(at.y)) <= CELL, "{at}");
                kept += 1;
            }
            Err(error) => refused += u32::from(error.cause().contains("at no opening")),
        }
    }
    assert!(kept > 20 && refused > 20 && kept + refused == 84, "{kept} and {refused}");
}

#[test]
fn a_route_along_the_outside_is_a_doubt() {
    // A comb between two long walls, with nothing to close its right side.
    let length = |y: u32| {
        if y % 400 / 2 == 24 {
            512
        } else if y % 16 < 2 {
            60
        } else {
            2
        }
    };
    let is_wall = |x: u32, y: u32| (48..48 + length(y)).contains(&x) && (48..450).contains(&y);
    let picture = RgbImage::from_fn(608, 500, |x, y| Rgb([if is_wall(x, y) { 0 } else { 255 }; 3]));
    let reader = || Reader::new().ends(Some(Point::new(545, 56)), [Point::new(545, 440)]);
    let doubt = has_way(reader(), &picture).unwrap_err();
    assert_eq!(doubt.assumptions(), ["outside=floor", "outside=wall"], "{doubt}");
    assert_eq!(has_way(reader().assume("outside=floor"), &picture), Ok(true));
}
