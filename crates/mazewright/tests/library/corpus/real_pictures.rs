//! Pictures that people have published, in the corpus, as they are and changed in ways that should not matter.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::{self, FilterType};
use image::{ImageFormat, RgbImage};
use mazewright::*;

use super::corpus;
use crate::pictures::encoded;

const CHANGES: [&str; 6] = ["none", "turned", "mirrored", "0.7", "1.5", "jpeg"];

/// The file, where the ends are in it, and its scale.
fn changed(bytes: &[u8], ends: [Point; 2], change: &str) -> (Vec<u8>, [Point; 2], f64) {
    let picture: RgbImage = image::load_from_memory(bytes).unwrap().into_rgb8();
    let (width, height) = picture.dimensions();
    let png = |picture: RgbImage| encoded(&picture, ImageFormat::Png);
    match change {
        "none" => (bytes.to_vec(), ends, 1.0),
        "turned" => (png(imageops::rotate90(&picture)), ends.map(|at| Point::new(height - 1 - at.y, at.x)), 1.0),
        "mirrored" => {
            (png(imageops::flip_horizontal(&picture)), ends.map(|at| Point::new(width - 1 - at.x, at.y)), 1.0)
        }
        "jpeg" => {
            let mut jpeg = Vec::new();
            JpegEncoder::new_with_quality(&mut jpeg, 75).encode_image(&picture).unwrap();
            (jpeg, ends, 1.0)
        }
        factor => {
            let factor: f64 = factor.parse().unwrap();
            let scaled = |length: u32| (f64::from(length) * factor) as u32;
            let resized = imageops::resize(&picture, scaled(width), scaled(height), FilterType::CatmullRom);
            (png(resized), ends.map(|at| Point::new(scaled(at.x), scaled(at.y))), factor)
        }
    }
}

/// `None` for a question. Otherwise whether the route has about the steps and the ends that it should.
fn is_right(reader: Reader, bytes: &[u8], ends: [Point; 2], [least, most]: [f64; 2]) -> Option<bool> {
    let level = reader.read(bytes).ok()?.into_level();
    let Some(route) = level.query().ok()?.solve(&level).ok()?.into_route() else { return Some(false) };
    let gap = |one: Point, other: Point| one.x.abs_diff(other.x).max(one.y.abs_diff(other.y));
    let is_reached = |end: Point| {
        [0, route.steps()].iter().any(|&step| gap(route.points()[step], end) <= 10 + gap(ends[0], ends[1]) / 6)
    };
    Some((least..=most).contains(&(route.steps() as f64)) && ends.into_iter().all(is_reached))
}

#[test]
#[ignore = "needs the corpus"]
fn no_real_picture_gets_a_wrong_answer_and_most_get_the_right_one() {
    let table = std::fs::read_to_string(corpus("pictures/answers.tsv")).unwrap();
    for change in CHANGES {
        let (mut right, mut wrong) = ([0; 2], Vec::new());
        for row in table.lines().skip(1) {
            let [file, from, to, least, most, shows_ends, _] = row.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{row}")
            };
            let ends = [from, to]
                .map(|at| at.split_once(',').map(|(x, y)| Point::new(x.parse().unwrap(), y.parse().unwrap())).unwrap());
            let (bytes, ends, scale) =
                changed(&std::fs::read(corpus(&format!("pictures/{file}"))).unwrap(), ends, change);
            // Any route through a picture with no range has to be looked at, so it fails here.
            let steps = [least, most].map(|steps| scale * steps.parse().unwrap_or(0.0));
            for (mode, reader) in [Reader::new().ends(Some(ends[0]), [ends[1]]), Reader::new()].into_iter().enumerate()
            {
                match is_right(reader, &bytes, ends, steps) {
                    Some(true) => right[mode] += usize::from(mode == 0 || shows_ends == "yes"),
                    Some(false) => wrong.push((file, mode)),
                    None => {}
                }
            }
        }
        println!("{change}: {} are right with their ends, and {} unaided", right[0], right[1]);
        assert!(
            wrong.is_empty() && right[0] >= 23 && right[1] >= 16,
            "{change}: {right:?} are right, and not {wrong:?}"
        );
    }
}
