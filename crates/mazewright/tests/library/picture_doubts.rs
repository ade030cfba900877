//! Pictures that can be read in two ways, and occupancy maps.

use image::codecs::gif::GifEncoder;
use image::{DynamicImage, Frame, ImageFormat, Rgb, RgbImage};
use mazewright::*;

use crate::pictures::encoded;

/// A maze with two openings, and a line of this colour across the corridor that joins them.
fn barred(colour: Option<[u8; 3]>) -> RgbImage {
    let walls = [(20..80, 20..24), (120..260, 20..24), (20..200, 256..260), (240..260, 256..260), (20..24, 20..260)];
    let inner = [(256..260, 20..260), (20..120, 100..104), (160..260, 100..104), (60..260, 180..184)];
    RgbImage::from_fn(280, 280, |x, y| {
        let is_wall = walls.iter().chain(&inner).any(|(across, down)| across.contains(&x) && down.contains(&y));
        let bar = colour.filter(|_| (120..160).contains(&x) && (100..104).contains(&y));
        Rgb(if is_wall { [0; 3] } else { bar.unwrap_or([255; 3]) })
    })
}

fn has_route(reader: Reader, bytes: &[u8]) -> Result<bool> {
    let level = reader.read(bytes)?.into_level();
    Ok(level.query()?.solve(&level)?.route().is_some())
}

#[track_caller]
fn assert_asks(bytes: &[u8], [open, closed]: [&str; 2]) {
    assert_eq!(has_route(Reader::new(), bytes).unwrap_err().assumptions(), [open, closed]);
    assert_eq!(has_route(Reader::new().assume(open), bytes), Ok(true));
    assert_eq!(has_route(Reader::new().assume(closed), bytes), Ok(false));
}

#[test]
fn a_coloured_line_between_walls_may_be_one() {
    assert_eq!(has_route(Reader::new(), &encoded(&barred(None), ImageFormat::Png)), Ok(true));
    assert_asks(&encoded(&barred(Some([30, 60, 200])), ImageFormat::Png), ["coloured-line=mark", "coloured-line=wall"]);
}

#[test]
fn the_frames_of_an_animation_must_agree() {
    let animation = |bars: [Option<[u8; 3]>; 2]| {
        let mut bytes = Vec::new();
        let frames = bars.map(|bar| Frame::new(DynamicImage::from(barred(bar)).into_rgba8()));
        GifEncoder::new(&mut bytes).encode_frames(frames).unwrap();
        bytes
    };
    assert_asks(&animation([Some([0; 3]), None]), ["frame=last", "frame=first"]);
    assert_eq!(has_route(Reader::new(), &animation([None, None])), Ok(true));
}

#[test]
fn a_picture_inside_an_svg_matters_only_where_it_could_block() {
    let svg = |height: u32| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="100"><rect width="200" height="100" fill="white"/>
            <path d="M10 10H190V90H10Z" fill="none" stroke="black" stroke-width="4"/>
            <image x="96" y="10" width="8" height="{height}" href="wall.png"/>
            <circle cx="30" cy="60" r="7" fill="green"/><circle cx="170" cy="60" r="7" fill="red"/></svg>"#
        )
    };
    assert_asks(svg(80).as_bytes(), ["pictures=floor", "pictures=wall"]);
    assert_eq!(has_route(Reader::new(), svg(20).as_bytes()), Ok(true));
}

#[test]
fn a_tiff_says_what_keeps_it_from_being_read() {
    let tiff = encoded(&barred(None), ImageFormat::Tiff);
    assert_eq!(has_route(Reader::new(), &tiff), Ok(true));
    let directory = u32::from_le_bytes(tiff[4..8].try_into().unwrap()) as usize;
    let entries = (0..usize::from(tiff[directory])).map(|index| directory + 2 + 12 * index);
    let mut paged = tiff.clone();
    paged[entries.clone().next_back().unwrap() + 12] = 8;
    assert!(has_route(Reader::new(), &paged).unwrap_err().cause().contains("several pages"));
    let mut paletted = tiff.clone();
    paletted[entries.into_iter().find(|&entry| tiff[entry..entry + 2] == 262_u16.to_le_bytes()).unwrap() + 8] = 3;
    let refusal = has_route(Reader::new(), &paletted).unwrap_err();
    assert!(refusal.cause().contains("cannot be read") && refusal.cause().contains("Palette"), "{refusal}");
}

#[test]
fn unknown_ground_of_an_occupancy_map_is_no_floor() {
    let pgm = |shades: [u8; 9]| [&b"P5\n3 3\n255\n"[..], &shades].concat();
    let saved = pgm([254, 205, 254, 254, 0, 254, 254, 254, 254]);
    let steps = |reader: Reader, bytes: &[u8]| {
        let reading = reader.read(bytes)?;
        assert_eq!(reading.format(), InputFormat::Ros);
        Ok::<_, Error>(Query::new((0, 0), (2, 0)).solve(reading.level())?.route().map(Route::steps))
    };
    assert_eq!(steps(Reader::new(), &saved), Ok(Some(6)));
    let described = |rest: &str, picture: &[u8]| {
        let yaml =
            format!("image: \"my map.pgm\" # lab\nresolution: 0.05\noccupied_thresh: 0.65\nfree_thresh: 0.25\n{rest}");
        steps(Reader::new().tileset("my map.pgm", picture), yaml.as_bytes())
    };
    assert_eq!(described("negate: 0", &saved), Ok(Some(6)));
    assert_eq!(described("negate: true", &pgm([0, 0, 0, 0, 255, 0, 0, 0, 0])), Ok(Some(2)));
    assert_eq!(described("negate: 0\nmode: raw", &pgm([0, 255, 0, 0, 100, 0, 0, 0, 0])), Ok(Some(6)));
    let shaded = pgm([255, 150, 255, 255, 255, 255, 255, 255, 255]);
    assert_eq!(described("negate: 0", &shaded), Ok(Some(4)));
    assert_eq!(described("negate: 0\nmode: scale", &shaded).unwrap_err().assumptions().len(), 2);
    assert!(described("", &saved).unwrap_err().cause().contains("negate"));
    let alone = Reader::new().read(b"image: gone.pgm\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.2");
    assert!(alone.unwrap_err().cause().contains("gone.pgm"));
}
