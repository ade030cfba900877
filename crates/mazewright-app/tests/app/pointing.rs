//! Pointing at a picture of a maze, and tracing it.

use mazewright::{Algorithm, Generator, Grid, Level, OutputFormat, Point, Shape};
use mazewright_app::sheet::Sheet;
use mazewright_app::trace::{Trace, coarsened};

use crate::level;

const KEYS: [(f64, f64); 8] = [(0., -1.), (1., -1.), (1., 0.), (1., 1.), (0., 1.), (-1., 1.), (-1., 0.), (-1., -1.)];

fn mazes() -> Vec<Level> {
    let mut mazes = Vec::new();
    for seed in 0..20 {
        let generator = || Generator::new(Algorithm::Backtracker, 9, 9).seed(seed);
        mazes.extend(Shape::ALL.iter().map(|&shape| generator().shape(shape).generate().unwrap()));
        mazes.push(generator().weave(0.8).generate().unwrap());
        mazes.push(generator().generate().unwrap().to_tiles().unwrap());
        mazes.push(Generator::new(Algorithm::Caves, 30, 20).seed(seed).generate().unwrap());
    }
    mazes
}

fn route_of(level: &Level) -> Vec<Point> {
    level.query().unwrap().solve(level).unwrap().route().unwrap().points().to_vec()
}

#[test]
fn a_finger_that_follows_the_answer_solves_any_shape() {
    for maze in mazes() {
        let mut trace = Trace::new(maze.clone()).unwrap();
        for at in route_of(&maze) {
            let (x, y) = trace.centre(at);
            trace.follow((x + 0.1, y - 0.1));
        }
        assert_eq!(trace.trail(), route_of(&maze));
        assert!(trace.status().ends_with("by a shortest route."));
    }
}

#[test]
fn some_key_takes_every_step_of_any_shape() {
    for maze in mazes() {
        let mut trace = Trace::new(maze.clone()).unwrap();
        for next in route_of(&maze).into_iter().skip(1) {
            let mut outcomes = KEYS.into_iter().map(|key| {
                let mut tried = trace.clone();
                tried.push(key);
                tried
            });
            trace = outcomes.find(|tried| tried.trail().last() == Some(&next)).expect("a key for the step");
        }
        assert!(trace.is_solved());
    }
}

#[test]
fn a_line_stops_at_walls_and_is_rubbed_out_backward() {
    let mut trace = Trace::new(level("S.#.G\n..#..\n..#..\n..#..\n.....")).unwrap();
    trace.follow((4.5, 0.5));
    assert_eq!(trace.trail(), [Point::new(0, 0), Point::new(1, 0)]);
    assert!(!trace.go_to(Point::new(3, 0)));
    trace.follow((1.5, 3.5));
    assert_eq!(trace.status(), "4 steps so far.");
    trace.push((0.0, -1.0));
    assert_eq!(trace.status(), "3 steps so far.");
    trace.touch((0.5, 0.5));
    assert_eq!(trace.trail(), [Point::new(0, 0)]);
    assert!(Trace::new(level("S#G")).is_err());
}

#[test]
fn coarse_tiles_keep_a_thin_wall_and_the_sides_of_the_ends() {
    let grid = Grid::from_fn(800, 600, |at| at.x != 403 || at.y > 500).unwrap();
    let pixels = Level::from(grid).with_ends(Some(Point::new(402, 0)), [Point::new(404, 0)]);
    let (coarse, side) = coarsened(&pixels).unwrap();
    assert_eq!(side, 8);
    assert!(route_of(&coarse).len() as u32 * side > 1000);
}

#[test]
fn a_place_in_a_sheet_gives_the_position_that_is_drawn_there() {
    let large = Generator::new(Algorithm::Sidewinder, 310, 5).generate().unwrap();
    for maze in mazes().into_iter().take(14).chain([large]) {
        let sheet = Sheet::of(&maze, &[]);
        let frame = sheet.frame();
        let picture = sheet.picture().unwrap();
        if sheet.format() == OutputFormat::Svg {
            let text = String::from_utf8(picture).unwrap();
            let view = text.split("viewBox=\"").nth(1).unwrap().split('"').next().unwrap().split(' ');
            let expected = [-frame.margin, -frame.margin, frame.width, frame.height];
            assert!(
                view.zip(expected).all(|(written, number)| (written.parse::<f64>().unwrap() - number).abs() < 1e-3)
            );
        } else {
            let width = u32::from_be_bytes(picture[16..20].try_into().unwrap());
            assert_eq!(f64::from(width), 3.0 * frame.width);
        }
        let shown = sheet.shown();
        for (own, drawn) in
            [(maze.start(), shown.start()), (maze.goals().first().copied(), shown.goals().first().copied())]
        {
            let (x, y) = shown.centre(drawn.unwrap()).unwrap();
            assert_eq!(sheet.position_at((x + frame.margin) / frame.width, (y + frame.margin) / frame.height), own);
        }
    }
}
