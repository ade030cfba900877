//! A page with a title, a maze, its ends in one of several styles, and a page number.

use image::RgbImage;
use mazewright::*;
use resvg::{tiny_skia, usvg};

use super::Dice;
use super::troubles::Trouble;
use crate::page;

pub(super) const SIZE: [f64; 2] = [1020.0, 1320.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Style {
    Gaps,
    Arrows,
    Words,
    Colours,
    /// Cells that are coloured in, up to their walls.
    Fills,
    Greys,
    Letters,
}

pub(super) struct Worksheet {
    pub(super) level: Level,
    pub(super) style: Style,
    pub(super) picture: RgbImage,
    /// The maze's top left, and the width of a cell, in pixels.
    corner: [f64; 2],
    pub(super) cell: f64,
}

/// Strokes in a box 4 wide and 6 high.
fn letter(letter: char) -> &'static str {
    match letter {
        'S' => "M4 1C3 -.5 0 -.3 0 1.5S4 2.700 4 4.500S1 6.500 0 5",
        'T' => "M0 0H4M2 0V6",
        'A' => "M0 6L2 0L4 6M.7 4H3.300",
        'R' => "M0 6V0H2C4.500 0 4.500 3 2 3H0M2 3L4 6",
        'F' => "M0 6V0H4M0 3H3",
        'E' => "M4 6H0V0H4M0 3H3",
        'N' => "M0 6V0L4 6V0",
        'D' => "M0 0V6H1.500C5 6 5 0 1.500 0Z",
        'M' => "M0 6V0L2 4L4 0V6",
        'Z' => "M0 0H4L0 6H4",
        '7' => "M0 0H4L1.500 6",
        _ => "",
    }
}

/// A word of a height, round a spot.
fn word(text: &str, [x, y]: [f64; 2], height: f64, colour: &str) -> String {
    let scale = height / 6.0;
    let left = x - (text.len() as f64 * 3.0 - 1.0) * scale;
    let strokes = text.chars().enumerate().map(|(index, symbol)| {
        let place = format!("translate({} {}) scale({scale})", left + index as f64 * 6.0 * scale, y - height / 2.0);
        format!(r#"<path transform="{place}" d="{}" fill="none" stroke="{colour}" stroke-width="1"/>"#, letter(symbol))
    });
    strokes.collect()
}

fn ends_drawn(level: &Level, style: Style, dice: &mut Dice) -> String {
    let maze = level.maze().unwrap();
    let [start, goal] = [level.start().unwrap(), level.goals()[0]].map(|cell| page::centre(maze, cell));
    let is_round = maze.shape() == Shape::Circle;
    let dot = |[x, y]: [f64; 2], colour: &str| format!(r#"<circle cx="{x}" cy="{y}" r=".27" fill="{colour}"/>"#);
    let star = |[x, y]: [f64; 2], colour: &str| {
        let tips = "0,-.3 .09,-.12 .29,-.09 .14,.05 .18,.24 0,.15 -.18,.24 -.14,.05 -.29,-.09 -.09,-.12";
        format!(r#"<polygon transform="translate({x} {y})" points="{tips}" fill="{colour}"/>"#)
    };
    let arrow = |[x, y]: [f64; 2], down: f64, colour: &str| {
        let outline = "-.07,-.6 .07,-.6 .07,.1 .28,.1 0,.6 -.28,.1 -.07,.1";
        format!(r#"<polygon transform="translate({x} {})" points="{outline}" fill="{colour}"/>"#, y + down)
    };
    let [first, second] =
        dice.pick(&[["#111", "#111"], ["#111", "#111"], ["#1a3", "#d22"], ["#23c", "#23c"], ["#d22", "#d22"]]);
    let away = dice.between(1.3, 1.8);
    let (at_start, at_goal) = match style {
        Style::Gaps => Default::default(),
        Style::Arrows if maze.shape() == Shape::Square && away < 1.55 => {
            (arrow(start, -0.6, first), arrow(goal, 0.6, second))
        }
        Style::Arrows => (arrow(start, -away, first), arrow(goal, away, second)),
        Style::Words => (
            word("START", [start[0], start[1] - away], 0.6, first),
            word("END", [goal[0], goal[1] + away], 0.6, second),
        ),
        Style::Colours => return dot(start, dice.pick(&["#14a046", "#2040d0"])) + &star(goal, "#e02830"),
        Style::Fills => return (dot(start, "#30a050") + &dot(goal, "#d03030")).replace(r#"r=".27""#, r#"r=".48""#),
        Style::Greys => return dot(start, "#666") + &star(goal, "#555"),
        Style::Letters => return word("S", start, 0.42, "#111") + &word(dice.pick(&["F", "E"]), goal, 0.42, "#111"),
    };
    if is_round { at_start } else { at_start + &at_goal }
}

impl Worksheet {
    pub(super) fn draw(trouble: Trouble, dice: &mut Dice) -> Self {
        let shape = dice.pick(&[Shape::Square, Shape::Hex, Shape::Circle]);
        let style = dice.pick(&[
            Style::Gaps,
            Style::Arrows,
            Style::Words,
            Style::Colours,
            Style::Fills,
            Style::Greys,
            Style::Letters,
        ]);
        let style = match trouble {
            Trouble::DarkMarks => Style::Colours,
            Trouble::Frame | Trouble::ClipArt => dice.pick(&[Style::Gaps, Style::Colours]),
            _ => style,
        };
        let has_marks = matches!(style, Style::Colours | Style::Fills | Style::Greys | Style::Letters);
        let ends = if has_marks { dice.pick(Ends::ALL) } else { Ends::Border };
        let algorithm = dice.pick(&[Algorithm::Backtracker, Algorithm::Kruskal, Algorithm::Prim, Algorithm::Wilson]);
        let across = dice.between(9.0, 24.0) as u32;
        let down = (f64::from(across) * dice.between(0.85, 1.15)) as u32 + 1;
        let generator = Generator::new(algorithm, across, down).shape(shape).ends(ends).seed(dice.0.bits());
        let level = generator.generate().unwrap();

        let mut bare = Vec::new();
        Writer::new(OutputFormat::Svg).write(&level.clone().with_ends(None, []), &mut bare).unwrap();
        let bare = String::from_utf8(bare).unwrap();
        let view: Vec<f64> = bare.split('"').nth(7).unwrap().split(' ').map(|number| number.parse().unwrap()).collect();
        let extent = [view[2] - 2.0, view[3] - 2.0];
        let cell = (760.0 / extent[0]).min(800.0 / (extent[1] + 2.0));
        let corner = [0, 1].map(|axis| (SIZE[axis] - cell * extent[axis]) / 2.0);
        let walls: String = bare.lines().filter(|line| line.starts_with("<path")).collect();
        let walls = walls.replace(r#"width="0.125""#, &format!(r#"width="{}""#, dice.between(0.06, 0.15)));
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"><rect width="100%" height="100%" fill="white"/>
            {}{}<g transform="translate({} {}) scale({cell})">{}</g></svg>"#,
            SIZE[0],
            SIZE[1],
            word("MAZE 7 TREATS", [510.0, 80.0], 44.0, dice.pick(&["#111", "#23c", "#c22"])),
            word("77", [510.0, 1260.0], 20.0, "#111"),
            corner[0],
            corner[1],
            trouble.spoil((ends_drawn(&level, style, dice), walls), extent, dice),
        );
        let tree = usvg::Tree::from_str(&svg, &Default::default(), &Default::default()).unwrap();
        let mut pixmap = tiny_skia::Pixmap::new(SIZE[0] as u32, SIZE[1] as u32).unwrap();
        resvg::render(&tree, Default::default(), &mut pixmap.as_mut());
        let pixels = pixmap.data().chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        Self {
            level,
            style,
            picture: RgbImage::from_raw(pixmap.width(), pixmap.height(), pixels).unwrap(),
            corner,
            cell,
        }
    }

    pub(super) fn png(&self) -> Vec<u8> {
        let mut png = std::io::Cursor::new(Vec::new());
        self.picture.write_to(&mut png, image::ImageFormat::Png).unwrap();
        png.into_inner()
    }

    /// The middles of the cells of its start and its goal, on the page.
    pub(super) fn ends(&self) -> [[f64; 2]; 2] {
        let cells = [self.level.start().unwrap(), self.level.goals()[0]];
        let middles = cells.map(|cell| page::centre(self.level.maze().unwrap(), cell));
        middles.map(|middle| [0, 1].map(|axis| self.corner[axis] + self.cell * middle[axis]))
    }

    /// A spot on the page, in cells from the maze's top left.
    pub(super) fn in_cells(&self, spot: [f64; 2]) -> [f64; 2] {
        [0, 1].map(|axis| (spot[axis] - self.corner[axis]) / self.cell)
    }
}
