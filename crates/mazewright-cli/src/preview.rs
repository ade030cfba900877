//! Showing a maze in colour on standard output.

use std::collections::HashSet;
use std::io;

use mazewright::{Grid, Level, Maze, Moves, OutputFormat, Point, Route, Shape, Stagger};
use mazewright_app::{field, write};
use ratatui::crossterm::terminal;

use crate::failure::{Result, say};
use crate::output::to_stdout;
use crate::weave_lines;

/// Colours of the 256-colour palette, which every colour terminal has.
const WALL: u8 = 60;
const FLOOR: u8 = 234;
const CORRIDOR: u8 = 103;
const ROUTE: u8 = 214;
const START: u8 = 42;
const GOAL: u8 = 203;
const SOURCE: u8 = 231;
const TERRAIN: [u8; 3] = [58, 94, 130];
const HEAT: [u8; 16] = [229, 228, 192, 156, 120, 84, 85, 80, 74, 68, 62, 98, 134, 133, 127, 90];

const TOO_WIDE: &str = "this maze is too wide for the window; -o maze.png writes it as a picture";

pub(crate) fn has_tiles(level: &Level) -> bool {
    level.maze().is_none_or(|maze| maze.shape() == Shape::Square && maze.crossings().next().is_none())
}

/// By how many half tiles a row is shifted right.
pub(crate) fn indent(moves: Moves, row: u32) -> usize {
    match moves {
        Moves::Hex(Stagger::OddRows) => row as usize % 2,
        Moves::Hex(Stagger::EvenRows) => 1 - row as usize % 2,
        _ => 0,
    }
}

/// Writes an empty line if a floor after the first begins with this row.
pub(crate) fn part_floors(grid: &Grid, row: u32, out: &mut dyn io::Write) -> io::Result<()> {
    if row > 0 && row.is_multiple_of(grid.floor_height()) { writeln!(out) } else { Ok(()) }
}

fn columns() -> u32 {
    terminal::size().ok().filter(|size| size.0 > 0).map_or(80, |size| size.0.into())
}

/// Draws a level in colour. With `has_heat`, tiles are coloured by their distance from the start.
pub(crate) fn show(level: &Level, route: Option<&Route>, has_heat: bool) -> Result<()> {
    if let Some(maze) = level.maze().filter(|maze| maze.crossings().next().is_some() && !has_heat) {
        return show_weave(level, maze, route);
    }
    if !has_tiles(level) {
        return show_drawing(level, route, has_heat);
    }
    let tiles = level.to_tiles()?;
    let start = Vec::from_iter(tiles.start());
    let route = match route {
        Some(route) => route.to_tiles()?.into_points(),
        None => Vec::new(),
    };
    let layers = [(&start[..], START, "S "), (tiles.goals(), GOAL, "G "), (&route, ROUTE, "  ")];
    if has_heat {
        let field = field::Request { start: tiles.start(), ..Default::default() }.run(&tiles)?;
        return show_heat(&field, |at| ground_colour(&field.grid, at, level.scale()), &layers);
    }
    let grid = tiles.to_grid()?;
    show_tiles(&grid, tiles.moves(), |at| ground_colour(&grid, at, level.scale()), &layers)
}

/// Draws a field in colour, with its sources.
pub(crate) fn show_field(field: &field::Report) -> Result<()> {
    let plain = |at| if field.grid.is_open(at) { FLOOR } else { WALL };
    show_heat(field, plain, &[(&field.sources, SOURCE, "G ")])
}

/// `cold` colours the tiles that the field does not reach.
fn show_heat(field: &field::Report, cold: impl Fn(Point) -> u8, layers: &[Layer<'_>]) -> Result<()> {
    let farthest = field.farthest();
    let ground = |at| match field.cost(at) {
        Some(cost) => HEAT[(cost / (farthest + 0.001) * HEAT.len() as f64) as usize],
        None => cold(at),
    };
    show_tiles(&field.grid, field.moves, ground, layers)
}

fn ground_colour(grid: &Grid, at: Point, scale: f64) -> u8 {
    match grid.cost(at).map(|cost| (f64::from(cost) / scale).ceil() as u16) {
        None => WALL,
        Some(..2) => FLOOR,
        Some(cost) => TERRAIN[usize::from(cost.min(9) - 2) / 3],
    }
}

/// Tiles to paint over the ground, with their colour and their two characters. The first layer is on top.
type Layer<'a> = (&'a [Point], u8, &'a str);

/// A tile is two columns wide if that fits, so it looks square. Otherwise it is half a character, or shares one.
fn show_tiles(grid: &Grid, moves: Moves, ground: impl Fn(Point) -> u8, layers: &[Layer<'_>]) -> Result<()> {
    let shrink = grid.width().div_ceil(columns());
    let shrunk = |at: &Point| Point::new(at.x / shrink, at.y / shrink);
    let covered: Vec<HashSet<Point>> = layers.iter().map(|layer| layer.0.iter().map(shrunk).collect()).collect();
    let look = |at: Point| match covered.iter().position(|tiles| tiles.contains(&at)) {
        Some(layer) => (layers[layer].1, layers[layer].2),
        None => (ground(Point::new(at.x * shrink, at.y * shrink)), "  "),
    };
    if 2 * grid.width() + u32::from(matches!(moves, Moves::Hex(_))) > columns() {
        half_blocks(grid.width().div_ceil(shrink), grid.height().div_ceil(shrink), |at| format!("5;{}", look(at).0))?;
        if shrink > 1 {
            say("note", &format!("shown at 1:{shrink} to fit the window; -o maze.png writes it whole"));
        }
        return Ok(());
    }
    to_stdout(|out| {
        for y in 0..grid.height() {
            part_floors(grid, y, out)?;
            write!(out, "{}", " ".repeat(indent(moves, y)))?;
            let mut last = None;
            for (colour, text) in (0..grid.width()).map(|x| look(Point::new(x, y))) {
                if last.replace(colour) != Some(colour) {
                    write!(out, "\x1b[1;38;5;16;48;5;{colour}m")?;
                }
                out.write_all(text.as_bytes())?;
            }
            writeln!(out, "\x1b[0m")?;
        }
        Ok(())
    })
}

/// Two pixels a character. `colour` gives the end of an ANSI colour code.
fn half_blocks(width: u32, height: u32, colour: impl Fn(Point) -> String) -> Result<()> {
    to_stdout(|out| {
        for y in (0..height).step_by(2) {
            for x in 0..width {
                let lower = if y + 1 < height { format!("48;{}", colour(Point::new(x, y + 1))) } else { "49".into() };
                write!(out, "\x1b[38;{};{lower}m▀", colour(Point::new(x, y)))?;
            }
            writeln!(out, "\x1b[0m")?;
        }
        Ok(())
    })
}

fn show_weave(level: &Level, maze: &Maze, route: Option<&Route>) -> Result<()> {
    let (across, down) = weave_lines::PITCH;
    if (maze.width() - 1) * across >= columns() {
        say("note", TOO_WIDE);
        return Ok(());
    }
    let rows = weave_lines::rows(maze, route.map_or(&[], Route::points));
    to_stdout(|out| {
        for (y, row) in (0..).zip(rows) {
            let mut last = None;
            for (x, (symbol, is_on_route)) in (0..).zip(row) {
                let cell = (x % across == 0 && y % down == 0).then(|| Point::new(x / across, y / down));
                let (symbol, colour) = match cell {
                    Some(at) if level.start() == Some(at) => ('S', START),
                    Some(at) if level.goals().contains(&at) => ('G', GOAL),
                    _ => (symbol, if is_on_route { ROUTE } else { CORRIDOR }),
                };
                if last.replace(colour) != Some(colour) {
                    write!(out, "\x1b[38;5;{colour}m")?;
                }
                write!(out, "{symbol}")?;
            }
            writeln!(out, "\x1b[0m")?;
        }
        Ok(())
    })
}

/// A maze that has no tiles is shown as a small PNG.
fn show_drawing(level: &Level, route: Option<&Route>, has_heat: bool) -> Result<()> {
    let across =
        level.maze().map_or(0, |maze| if maze.shape() == Shape::Circle { 2 * maze.height() } else { maze.width() });
    let pixels = (columns() / (across + 3)).min(7);
    if pixels < 3 {
        say("note", TOO_WIDE);
        return Ok(());
    }
    let mut png = Vec::new();
    write::Options { heat: has_heat, cell_pixels: Some(pixels), ..write::Options::new(OutputFormat::Png) }
        .write(level, route, &mut png)?;
    let picture = image::load_from_memory(&png).map_err(io::Error::other)?.into_rgb8();
    half_blocks(picture.width().min(columns()), picture.height(), |at| {
        let [red, green, blue] = picture.get_pixel(at.x, at.y).0.map(|channel| (u32::from(channel) * 5 + 110) / 255);
        format!("5;{}", 16 + 36 * red + 6 * green + blue)
    })
}
