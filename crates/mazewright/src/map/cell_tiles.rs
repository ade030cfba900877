//! From the cells of a square maze to its tiles, and back.

use crate::base::geometry::Point;

/// The tile in the middle of a square cell.
pub(crate) fn tile_of(cell: Point) -> Point {
    // A point far off the map stays off it.
    Point::new(cell.x.saturating_mul(2) | 1, cell.y.saturating_mul(2) | 1)
}

/// The cell whose middle this tile is.
pub(crate) fn cell_of(tile: Point) -> Option<Point> {
    (tile.x % 2 == 1 && tile.y % 2 == 1).then(|| Point::new(tile.x / 2, tile.y / 2))
}

/// Every tile of a walk through square cells: their middles, and the passages between them.
pub(crate) fn walk_in_tiles(cells: &[Point]) -> Vec<Point> {
    let mut tiles = Vec::from_iter(cells.first().copied().map(tile_of));
    for step in cells.windows(2) {
        tiles.push(Point::new(step[0].x + step[1].x + 1, step[0].y + step[1].y + 1));
        tiles.push(tile_of(step[1]));
    }
    tiles
}
