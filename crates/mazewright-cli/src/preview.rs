//! Showing a maze on standard output: in colour on a terminal, and otherwise as text.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};

use mazewright::{Field, Grid, Level, OutputFormat, Point, Shape, Writer};
use ratatui::crossterm::terminal;

use crate::failure::{Failure, Result, say};
use crate::output::to_stdout;

/// Colours of the 256-colour palette, which every colour terminal has.
const WALL: u8 = 60;
const FLOOR: u8 = 234;
const ROUTE: u8 = 214;
const START: u8 = 42;
const GOAL: u8 = 203;
const TERRAIN: [u8; 3] = [58, 94, 130];
const HEAT: [u8; 16] = [229, 228, 192, 156, 120, 84, 85, 80, 74, 68, 62, 98, 134, 133, 127, 90];

pub(crate) fn wants_colour() -> bool {
    io::stdout().is_terminal() && !no_colour()
}

pub(crate) fn no_colour() -> bool {
    std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || std::env::var_os("TERM").is_some_and(|term| term == "dumb")
}

pub(crate) fn is_square(level: &Level) -> bool {
    level.maze().is_none_or(|maze| maze.shape() == Shape::Square)
}

fn columns() -> u32 {
    terminal::size().ok().filter(|size| size.0 > 0).map_or(80, |size| size.0.into())
}

/// Draws a level in colour. With `heat_from`, tiles are coloured by their distance from the nearest of those.
pub(crate) fn show(level: &Level, route: &[Point], heat_from: &[Point]) -> Result<()> {
    if !is_square(level) {
        return show_drawing(level, route, !heat_from.is_empty());
    }
    let grid = level.to_grid()?;
    let mut field = Field::new(level.moves());
    let tiles = |points: &[Point]| points.iter().map(|&at| level.tile(at)).collect::<Vec<_>>();
    let distances = if heat_from.is_empty() { None } else { Some(field.toward(&grid, &tiles(heat_from))?) };
    let distance = |at| distances?.cost(at).map(|cost| cost.to_f64());
    let farthest = distances.map_or(0.0, |_| grid.open_tiles().filter_map(distance).fold(0.0, f64::max));
    let ground = |at: Point| match (distance(at), grid.cost(at)) {
        (Some(distance), _) => heat_colour(distance, farthest),
        (_, None) => WALL,
        (_, Some(1)) => FLOOR,
        (_, Some(cost)) => TERRAIN[usize::from(cost.min(9) - 2) / 3],
    };
    let route = tiles(route);
    let between = route
        .windows(2)
        .filter(|_| level.maze().is_some())
        .map(|step| Point::new(step[0].x.midpoint(step[1].x), step[0].y.midpoint(step[1].y)));
    let route: Vec<Point> = route.iter().copied().chain(between).collect();
    show_tiles(
        &grid,
        ground,
        &[(&tiles(level.start().as_slice()), START, "S "), (&tiles(level.goals()), GOAL, "G "), (&route, ROUTE, "  ")],
    )
}

pub(crate) fn heat_colour(distance: f64, farthest: f64) -> u8 {
    HEAT[(distance / (farthest + 0.001) * HEAT.len() as f64) as usize]
}

pub(crate) fn plain_colour(grid: &Grid, at: Point) -> u8 {
    if grid.is_open(at) { FLOOR } else { WALL }
}

/// Tiles to paint over the ground, with their colour and their two characters. The first layer is on top.
pub(crate) type Layer<'a> = (&'a [Point], u8, &'a str);

/// A tile is two columns wide if that fits, so it looks square. Otherwise it is half a character, or shares one.
pub(crate) fn show_tiles(grid: &Grid, ground: impl Fn(Point) -> u8, layers: &[Layer<'_>]) -> Result<()> {
    let shrink = grid.width().div_ceil(columns());
    let shrunk = |at: &Point| Point::new(at.x / shrink, at.y / shrink);
    let covered: Vec<HashSet<Point>> = layers.iter().map(|layer| layer.0.iter().map(shrunk).collect()).collect();
    let look = |at: Point| match covered.iter().position(|tiles| tiles.contains(&at)) {
        Some(layer) => (layers[layer].1, layers[layer].2),
        None => (ground(Point::new(at.x * shrink, at.y * shrink)), "  "),
    };
    if 2 * grid.width() > columns() {
        half_blocks(grid.width().div_ceil(shrink), grid.height().div_ceil(shrink), |at| format!("5;{}", look(at).0))?;
        if shrink > 1 {
            say("note", &format!("shown at 1:{shrink} to fit the window; -o maze.png writes it whole"));
        }
        return Ok(());
    }
    to_stdout(|out| {
        for y in 0..grid.height() {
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

/// Cells that are not square have no tiles, so a small PNG of them is shown.
fn show_drawing(level: &Level, route: &[Point], has_heat: bool) -> Result<()> {
    let across =
        level.maze().map_or(0, |maze| if maze.shape() == Shape::Circle { 2 * maze.height() } else { maze.width() });
    let pixels = (columns() / (across + 3)).min(7);
    if pixels < 3 {
        say("note", "this maze is too wide for the window; -o maze.png writes it as a picture");
        return Ok(());
    }
    let mut png = Vec::new();
    Writer::new(OutputFormat::Png).cell_pixels(pixels).route(route).heat_map(has_heat).write(level, &mut png)?;
    let picture = image::load_from_memory(&png).map_err(io::Error::other)?.into_rgb8();
    half_blocks(picture.width().min(columns()), picture.height(), |at| {
        let [red, green, blue] = picture.get_pixel(at.x, at.y).0.map(|channel| (u32::from(channel) * 5 + 110) / 255);
        format!("5;{}", 16 + 36 * red + 6 * green + blue)
    })
}

/// Prints a square level as text. It is only to be looked at, so costs and water that text cannot hold are left out.
pub(crate) fn print(level: &Level, route: &[Point], format: OutputFormat, out: &mut dyn Write) -> Result<()> {
    let writer = Writer::new(format).route(route);
    match (writer.write(level, &mut *out), level.grid()) {
        (Err(error), Some(grid)) if error.kind() == mazewright::ErrorKind::Invalid => {
            let plain = Grid::from_fn(grid.width(), grid.height(), |at| grid.is_open(at))?;
            Ok(writer.write(&Level::from(plain).with_ends(level.start(), level.goals().to_vec()), out)?)
        }
        (outcome, _) => outcome.map_err(Failure::from),
    }
}
