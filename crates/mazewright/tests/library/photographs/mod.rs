//! Worksheets with known solutions, photographed. A route is judged by the cells that it passes.

mod camera;

mod worksheet;

use mazewright::*;

use self::camera::Camera;
use self::worksheet::{Style, Worksheet};
use crate::page;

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

pub(crate) fn photograph(seed: u64) -> (Vec<u8>, impl Fn(&[u8]) -> Verdict) {
    let mut dice = Dice(Random::new(seed, 16));
    let sheet = Worksheet::draw(&mut dice);
    let camera = Camera::new(&mut dice);
    (camera.shoot(&sheet.picture, &mut dice), move |bytes: &[u8]| judge(bytes, &sheet, |spot| camera.on_page(spot)))
}

#[test]
fn clean_worksheets_are_solved() {
    let mut faults = Vec::new();
    for seed in 0..120 {
        let sheet = Worksheet::draw(&mut Dice(Random::new(seed, 17)));
        let mut png = std::io::Cursor::new(Vec::new());
        sheet.picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        let verdict = judge(png.get_ref(), &sheet, |spot| spot);
        if !matches!(verdict, Verdict::Right(None | Some(true))) {
            faults.push(format!("seed {seed}: {verdict:?}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

fn judge(bytes: &[u8], sheet: &Worksheet, on_page: impl Fn([f64; 2]) -> [f64; 2]) -> Verdict {
    let maze = sheet.level.maze().unwrap();
    let about = |what: &str| format!("{} {:?}: {what}", maze.shape(), sheet.style);
    let reading = match Reader::new().read(bytes) {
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

fn none_is_wrong_and_nearly_all_are_right(seeds: std::ops::Range<u64>) {
    let verdicts: Vec<(u64, Verdict)> = seeds
        .map(|seed| {
            let (bytes, judge) = photograph(seed);
            (seed, judge(&bytes))
        })
        .collect();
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

#[test]
fn a_few_photographs_are_solved() {
    none_is_wrong_and_nearly_all_are_right(0..6);
}

#[test]
fn hexagons_are_not_bent_into_squares() {
    let (bytes, judge) = photograph(204);
    assert_eq!(judge(&bytes), Verdict::Right(None));
}

#[test]
#[ignore = "takes minutes without --release"]
fn hundreds_of_photographs_are_solved() {
    none_is_wrong_and_nearly_all_are_right(0..300);
}
