//! Text with walls between cells.

use std::io::Write;

use crate::base::error::Result;
use crate::base::geometry::Direction::{East, North, South, West};
use crate::base::geometry::Point;
use crate::draw::scene::Scene;
use crate::formats::beside::write_ends;
use crate::formats::ends::is_one_place;
use crate::formats::output_format::OutputFormat;
use crate::map::maze::Maze;
use crate::store::bits::Bits;

/// The box-drawing posts, indexed by their arms: up 1, right 2, down 4, left 8.
const POSTS: [char; 16] = ['·', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

struct Style {
    post: Option<char>,
    level: &'static str,
    upright: char,
    /// What fills a place that a mask has left out.
    solid: &'static str,
}

/// The scene must be in square cells.
pub(crate) fn write(scene: &Scene<'_>, format: OutputFormat, out: &mut dyn Write) -> Result<()> {
    let Some(maze) = scene.level.maze() else { unreachable!("the scene is in cells") };
    let style = match format {
        OutputFormat::Plus => Style { post: Some('+'), level: "--", upright: '|', solid: "##" },
        OutputFormat::Micromouse => Style { post: Some('o'), level: "---", upright: '|', solid: "###" },
        _ => Style { post: None, level: "───", upright: '│', solid: "░░░" },
    };
    let layout = maze.layout();
    let across = style.solid.chars().count();
    let mut route = Bits::new(layout.slots())?;
    let mut goals = Bits::new(layout.slots())?;
    for &at in scene.route.iter() {
        route.set(layout.slot(at));
    }
    for &at in &scene.level.goals {
        goals.set(layout.slot(at));
    }
    // One cell cannot show both marks.
    let names_ends =
        scene.level.start.is_some_and(|start| goals.get(layout.slot(start))) && !is_one_place(&scene.level);
    let mark = |at: Point| match layout.slot(at) {
        _ if names_ends => ' ',
        _ if scene.level.start == Some(at) => 'S',
        slot if goals.get(slot) => 'G',
        slot if route.get(slot) => '*',
        _ => ' ',
    };

    let mut posts = String::new();
    let mut cells = String::new();
    for y in 0..=layout.height {
        for at in (0..=layout.width).map(|x| Point::new(x, y)) {
            let [above, beside] = walls_before(maze, at);
            let arms = [walls_before(maze, at.step(North))[1], above, beside, walls_before(maze, at.step(West))[0]];
            posts.push(
                style.post.unwrap_or(POSTS[arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))]),
            );
            cells.push(if beside { style.upright } else { ' ' });
            if layout.contains(at) && maze.topology().contains(at) {
                cells.extend((0..across).map(|column| if column == (across - 1) / 2 { mark(at) } else { ' ' }));
            } else if layout.contains(at) {
                cells.push_str(style.solid);
            }
            if at.x < layout.width {
                posts.push_str(if above { style.level } else { &"   "[..across] });
            }
        }
        writeln!(out, "{posts}")?;
        if y < layout.height {
            writeln!(out, "{cells}")?;
        }
        posts.clear();
        cells.clear();
    }
    if names_ends {
        writeln!(out)?;
        write_ends(&scene.level, out)?;
    }
    Ok(())
}

/// Whether there are walls on the north and the west of a place, which may lie just outside the maze.
fn walls_before(maze: &Maze, at: Point) -> [bool; 2] {
    [(North, South), (West, East)].map(|(side, back)| match at.step(side) {
        _ if maze.topology().contains(at) => maze.has_wall(at, side),
        other if maze.topology().contains(other) => maze.has_wall(other, back),
        other => maze.layout().contains(at) || maze.layout().contains(other),
    })
}
