//! A weave in characters. Each corridor is a line, and one that passes under another is broken there.

use std::collections::HashSet;

use mazewright::{Direction, Maze, Point};

/// The columns and the rows that a cell takes.
pub(crate) const PITCH: (u32, u32) = (4, 2);
/// By a cell's open sides: north is 1, east 2, south 4 and west 8.
const JOINTS: [char; 16] = ['·', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼'];

/// A symbol, and whether it is on the route.
pub(crate) type Stroke = (char, bool);

pub(crate) fn rows(maze: &Maze, route: &[Point]) -> Vec<Vec<Stroke>> {
    let width = (maze.width() - 1) * PITCH.0 + 1;
    let height = (maze.height() - 1) * PITCH.1 + 1;
    let mut rows = vec![vec![(' ', false); width as usize]; height as usize];
    let mut put = |x: u32, y: u32, stroke: Stroke| rows[y as usize][x as usize] = stroke;
    let steps: HashSet<[Point; 2]> =
        route.windows(2).flat_map(|step| [[step[0], step[1]], [step[1], step[0]]]).collect();
    for at in maze.cells() {
        let (x, y) = (at.x * PITCH.0, at.y * PITCH.1);
        let mut sides = 0;
        let mut is_on_route = false;
        for (way, next) in maze.passages(at) {
            let is_walked = steps.contains(&[at, next]);
            let line = match (way, next == at.step(way)) {
                (Direction::East, true) => "───",
                (Direction::East, false) => "──   ──",
                (Direction::South, true) => "│",
                (Direction::South, false) => "╵ ╷",
                _ => "",
            };
            for (along, symbol) in (1..).zip(line.chars()).filter(|&(_, symbol)| symbol != ' ') {
                let (x, y) = if way == Direction::East { (x + along, y) } else { (x, y + along) };
                put(x, y, (symbol, is_walked));
            }
            sides |= 1 << (way as usize / 2);
            is_on_route |= is_walked;
        }
        put(x, y, (JOINTS[sides], is_on_route));
    }
    rows
}

#[cfg(test)]
mod tests {
    use mazewright::Level;

    use super::*;

    #[test]
    fn the_lower_corridor_is_broken() {
        let stored = r#"{"format":"mazewright-maze","version":2,"shape":"square","width":3,"height":3,"moves":"4",
            "goals":[],"rows":["--1450","04||41","--01--"]}"#;
        let level: Level = stored.parse().unwrap();
        let rows = rows(level.maze().unwrap(), &[Point::new(0, 1), Point::new(2, 1)]);
        let text: Vec<String> = rows.iter().map(|row| row.iter().map(|stroke| stroke.0).collect()).collect();
        assert_eq!(text, ["    ╭───╮", "    │   │", "╶── │ ──╯", "    │    ", "    ╵    "]);
        assert_eq!(rows[2].iter().filter(|stroke| stroke.1).count(), 6);
    }
}
