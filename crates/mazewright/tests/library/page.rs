//! Where the cells of a drawn maze lie, in cells from its top left, worked out apart from the library.

use std::f64::consts::TAU;

use mazewright::*;

fn cells_in_ring(maze: &Maze, ring: u32) -> f64 {
    maze.cells().filter(|cell| cell.y == ring).count() as f64
}

/// The middle cell of a circle has a radius of 0.8.
fn radius(maze: &Maze) -> f64 {
    f64::from(maze.height()) - 0.2
}

pub(crate) fn centre(maze: &Maze, cell: Point) -> [f64; 2] {
    let (column, row) = (f64::from(cell.x), f64::from(cell.y));
    match maze.shape() {
        Shape::Hex => [column + 0.5 + row % 2.0 / 2.0, (1.5 * row + 1.0) / 3_f64.sqrt()],
        Shape::Triangle => [0.7 * (column + 1.0), 0.7 * 3_f64.sqrt() * (row + (2.0 - (column + row) % 2.0) / 3.0)],
        Shape::Circle => {
            let (sin, cos) = ((column + 0.5) / cells_in_ring(maze, cell.y) * TAU).sin_cos();
            let out = if cell.y == 0 { 0.0 } else { row + 0.3 };
            [radius(maze) + out * sin, radius(maze) - out * cos]
        }
        _ => [column + 0.5, row + 0.5],
    }
}

#[cfg(feature = "pictures")]
pub(crate) fn cell_at(maze: &Maze, [x, y]: [f64; 2]) -> Point {
    if maze.shape() == Shape::Circle {
        let middle = radius(maze);
        let ring = (((x - middle).hypot(y - middle) + 0.2) as u32).min(maze.height() - 1);
        let turns = ((x - middle).atan2(middle - y) / TAU).rem_euclid(1.0);
        return Point::new((turns * cells_in_ring(maze, ring)) as u32, ring);
    }
    // Regular cells hold just the points that are nearest to their centres.
    let distance = |cell: &Point| (x - centre(maze, *cell)[0]).powi(2) + (y - centre(maze, *cell)[1]).powi(2);
    maze.cells().min_by(|one, other| distance(one).total_cmp(&distance(other))).unwrap()
}

/// The cells that a route passes. One that hugs a corner can dip into a side passage and come back, which is left out.
#[cfg(feature = "pictures")]
pub(crate) fn cells_passed(maze: &Maze, route: impl Iterator<Item = [f64; 2]>) -> Vec<Point> {
    let mut direct = Vec::new();
    for cell in route.map(|spot| cell_at(maze, spot)) {
        if let Some(earlier) = direct.iter().position(|&known| known == cell) {
            direct.truncate(earlier);
        }
        direct.push(cell);
    }
    direct
}

pub(crate) fn solution(level: &Level) -> Vec<Point> {
    level.query().unwrap().solve(level).unwrap().route().expect("there is a route").points().to_vec()
}
