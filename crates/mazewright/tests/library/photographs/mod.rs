//! Worksheets with known solutions, photographed. A route is judged by the cells that it passes.

mod camera;
pub(crate) mod troubles;
mod worksheet;

use image::ImageFormat;
use image::imageops::FilterType;
use mazewright::*;

use self::camera::Camera;
use self::troubles::Trouble;
use self::worksheet::{Style, Worksheet};
use crate::page;
use crate::pictures::encoded;

struct Dice(Random);

impl Dice {
    fn between(&mut self, least: f64, most: f64) -> f64 {
        least + (most - least) * f64::from(self.0.below(1 << 20)) / f64::from(1 << 20)
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.0.below(items.len() as u32) as usize]
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum Verdict {
    /// And whether its cells were recovered, if it is square.
    Right(Option<bool>),
    Refused(String),
    Wrong(String),
}

fn shot(seed: u64) -> (Vec<u8>, Worksheet, Camera) {
    let mut dice = Dice(Random::new(seed, 16));
    let sheet = Worksheet::draw(Trouble::None, &mut dice);
    let camera = Camera::new(&mut dice);
    (camera.shoot(&sheet.picture, &mut dice), sheet, camera)
}

fn as_shot(seed: u64) -> Verdict {
    let (bytes, sheet, camera) = shot(seed);
    judge(Reader::new(), &bytes, &sheet, |spot| camera.on_page(spot))
}

/// With as many pixels as a phone gives, which has wide lines measured on a reduced copy.
fn enlarged(seed: u64) -> Verdict {
    let (bytes, sheet, camera) = shot(seed);
    let picture = image::load_from_memory(&bytes).unwrap();
    let scale = (12e6 / f64::from(picture.width() * picture.height())).sqrt();
    let [width, height] = [picture.width(), picture.height()].map(|side| (f64::from(side) * scale) as u32);
    let large = picture.resize_exact(width, height, FilterType::Triangle).into_rgb8();
    judge(Reader::new(), &encoded(&large, ImageFormat::Bmp), &sheet, |spot| {
        camera.on_page(spot.map(|part| part / scale))
    })
}

#[test]
fn clean_worksheets_are_solved() {
    let mut faults = Vec::new();
    for seed in 0..120 {
        let sheet = Worksheet::draw(Trouble::None, &mut Dice(Random::new(seed, 17)));
        let verdict = judge(Reader::new(), &sheet.png(), &sheet, |spot| spot);
        if !matches!(verdict, Verdict::Right(None | Some(true))) {
            faults.push(format!("seed {seed}: {verdict:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn judge(reader: Reader, bytes: &[u8], sheet: &Worksheet, on_page: impl Fn([f64; 2]) -> [f64; 2]) -> Verdict {
    let maze = sheet.level.maze().unwrap();
    let about = |what: &str| format!("{} {:?}: {what}", maze.shape(), sheet.style);
    let reading = match reader.read(bytes) {
        Ok(reading) => reading,
        Err(error) => return Verdict::Refused(about(error.cause())),
    };
    let route = match reading.level().query().and_then(|query| query.solve(reading.level())) {
        Ok(answer) => answer.into_route(),
        Err(error) => return Verdict::Refused(about(error.cause())),
    };
    let Some(route) = route else { return Verdict::Wrong(about("no way")) };
    let spots =
        route.points().iter().map(|at| sheet.in_cells(on_page([at.x, at.y].map(|index| f64::from(index) + 0.5))));
    let mut cells = page::cells_passed(maze, spots);
    let solution = page::solution(&sheet.level);
    // Gaps do not say which way to go.
    if ![Style::Colours, Style::Fills].contains(&sheet.style) && cells.first() == solution.last() {
        cells.reverse();
    }
    if cells != solution {
        return Verdict::Wrong(about(&format!(
            "{} cells from {:?} to {:?}, and not {} from {} to {}",
            cells.len(),
            cells[0],
            cells.last(),
            solution.len(),
            solution[0],
            solution[solution.len() - 1]
        )));
    }
    match reading.cells() {
        Some(recovered) if recovered.maze() != Some(maze) => Verdict::Wrong(about("other cells")),
        recovered => Verdict::Right((maze.shape() == Shape::Square).then_some(recovered.is_some())),
    }
}

fn none_is_wrong_and_nearly_all_are_right(seeds: std::ops::Range<u64>, verdict: fn(u64) -> Verdict) {
    let verdicts: Vec<(u64, Verdict)> = seeds.map(|seed| (seed, verdict(seed))).collect();
    let count = |wanted: Verdict| verdicts.iter().filter(|(_, verdict)| *verdict == wanted).count();
    let [in_cells, not_in_cells] = [true, false].map(|is_recovered| count(Verdict::Right(Some(is_recovered))));
    let others: Vec<_> = verdicts.iter().filter(|(_, verdict)| !matches!(verdict, Verdict::Right(_))).collect();
    println!(
        "{} of {} are right, and {in_cells} of {} square ones in cells",
        verdicts.len() - others.len(),
        verdicts.len(),
        in_cells + not_in_cells
    );
    assert!(others.iter().all(|(_, verdict)| matches!(verdict, Verdict::Refused(_))), "{others:#?}");
    assert!(20 * others.len() <= verdicts.len() && 4 * not_in_cells <= in_cells, "{others:#?}");
}

/// For a page, and then a photograph of it: with its ends given, and without.
pub(crate) fn troubled(trouble: Trouble, seed: u64) -> [Verdict; 4] {
    let mut dice = Dice(Random::new(seed, 18));
    let (sheet, camera) = (Worksheet::draw(trouble, &mut dice), Camera::new(&mut dice));
    let both_ways = |bytes: &[u8], on_page: &dyn Fn([f64; 2]) -> [f64; 2]| {
        let [start, goal] = sheet.ends().map(|end| {
            let gap = |at: &Point| {
                let [x, y] = on_page([at.x, at.y].map(f64::from));
                (x - end[0]).hypot(y - end[1]) as u32
            };
            (0..470 * 630).map(|number| Point::new(number % 470 * 3, number / 470 * 3)).min_by_key(gap).unwrap()
        });
        [Reader::new().ends(Some(start), [goal]), Reader::new()].map(|reader| judge(reader, bytes, &sheet, on_page))
    };
    let [given, unaided] = both_ways(&sheet.png(), &|spot| spot);
    let [shot_and_given, shot] = both_ways(&camera.shoot(&sheet.picture, &mut dice), &|spot| camera.on_page(spot));
    [given, unaided, shot_and_given, shot]
}

fn troubles_leave_none_wrong_and_most_right(seeds: std::ops::Range<u64>) {
    for (number, trouble) in (0..).zip(Trouble::ALL) {
        let verdicts = seeds.clone().flat_map(|seed| troubled(trouble, 100 * number + seed));
        let (right, others): (Vec<_>, Vec<_>) = verdicts.partition(|verdict| matches!(verdict, Verdict::Right(_)));
        println!("{trouble:?}: {} of {} are right", right.len(), right.len() + others.len());
        assert!(others.iter().all(|verdict| matches!(verdict, Verdict::Refused(_))), "{trouble:?}: {others:#?}");
        assert!(4 * others.len() <= right.len(), "{trouble:?}: {others:#?}");
    }
}

#[test]
fn each_trouble_of_real_pages_is_overcome() {
    troubles_leave_none_wrong_and_most_right(0..2);
}

#[test]
#[ignore = "takes minutes without --release"]
fn many_troubled_pages_are_solved() {
    troubles_leave_none_wrong_and_most_right(0..12);
}

#[test]
fn a_few_photographs_are_solved() {
    none_is_wrong_and_nearly_all_are_right(0..6, as_shot);
    none_is_wrong_and_nearly_all_are_right(0..2, enlarged);
}

#[test]
fn hexagons_are_not_bent_into_squares() {
    assert_eq!(as_shot(204), Verdict::Right(None));
}

#[test]
#[ignore = "takes minutes without --release"]
fn hundreds_of_photographs_are_solved() {
    none_is_wrong_and_nearly_all_are_right(0..300, as_shot);
}

#[test]
#[ignore = "takes minutes without --release"]
fn large_photographs_are_solved() {
    none_is_wrong_and_nearly_all_are_right(0..60, enlarged);
}
