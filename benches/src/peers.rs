//! Adapters for the other crates. Each gets a flat, padded array of tiles and integer costs, and reuses what it can.

use bracket_pathfinding::prelude::{Algorithm2D, BaseMap};
use grid_search_cardinal::{CanEnter, ICoord, UCoord};
use mazewright::{Grid, Moves, Point};

/// The whole numbers that stand for 1 and √2. They order these maps' routes exactly, and fit 32 bits.
pub const STRAIGHT: u32 = 33_461;
pub const DIAGONAL: u32 = 47_321;

/// The straight ones come first.
pub const STEPS: [(i16, i16); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// The length of the way across so many columns and rows, with nothing in it.
#[inline]
pub fn across<const WAYS: usize>(columns: u32, rows: u32) -> u32 {
    columns.max(rows) * STRAIGHT + columns.min(rows) * if WAYS == 4 { STRAIGHT } else { DIAGONAL - STRAIGHT }
}

pub struct Tiles {
    /// 0 for a wall.
    pub costs: Vec<u8>,
    pub stride: i32,
    pub size: UCoord,
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() as i32 + 2;
        let size = UCoord::new(grid.width(), grid.height());
        let mut tiles = Self { costs: vec![0; stride as usize * (grid.height() as usize + 2)], stride, size };
        for at in grid.open_tiles() {
            let index = tiles.index(at.x as i32, at.y as i32);
            tiles.costs[index] = grid.cost(at).and_then(|cost| cost.try_into().ok()).expect("the costs fit a byte");
        }
        tiles
    }

    pub fn index(&self, x: i32, y: i32) -> usize {
        ((y + 1) * self.stride + x + 1) as usize
    }

    fn is_open(&self, x: i32, y: i32) -> bool {
        self.cost(x, y) > 0
    }

    pub fn cost(&self, x: i32, y: i32) -> u8 {
        self.costs[self.index(x, y)]
    }

    /// `pathfinding`'s A*, 4-way or 8-way without cutting corners: the cost of the tiles that it returns.
    pub fn astar(&self, start: Point, goal: Point, moves: Moves) -> f64 {
        let found =
            if moves == Moves::Four { self.astar_by::<4>(start, goal) } else { self.astar_by::<8>(start, goal) };
        found.map_or(f64::NAN, |(_, cost)| f64::from(cost) / f64::from(STRAIGHT))
    }

    fn astar_by<const WAYS: usize>(&self, start: Point, goal: Point) -> Option<(Vec<(i16, i16)>, u32)> {
        let (start, goal) = ((start.x as i16, start.y as i16), (goal.x as i16, goal.y as i16));
        let successors = |&(x, y): &(i16, i16)| {
            let is_open = move |dx: i16, dy: i16| self.is_open((x + dx).into(), (y + dy).into());
            let legal = STEPS
                .into_iter()
                .take(WAYS)
                .filter(move |&(dx, dy)| is_open(dx, dy) && (dx == 0 || dy == 0 || is_open(dx, 0) && is_open(0, dy)));
            legal.map(move |(dx, dy)| {
                let length = if dx == 0 || dy == 0 { STRAIGHT } else { DIAGONAL };
                ((x + dx, y + dy), length * u32::from(self.cost((x + dx).into(), (y + dy).into())))
            })
        };
        let estimate = |&(x, y): &(i16, i16)| across::<WAYS>(x.abs_diff(goal.0).into(), y.abs_diff(goal.1).into());
        pathfinding::prelude::astar(&start, successors, estimate, |&at| at == goal)
    }
}

pub fn coord(at: Point) -> ICoord {
    ICoord::new(at.x as i32, at.y as i32)
}

impl CanEnter for Tiles {
    fn can_enter(&self, at: ICoord) -> bool {
        self.is_open(at.x, at.y)
    }
}

impl BaseMap for Tiles {
    fn is_opaque(&self, index: usize) -> bool {
        self.costs[index] == 0
    }
}

impl Algorithm2D for Tiles {
    fn point2d_to_index(&self, at: bracket_pathfinding::prelude::Point) -> usize {
        self.index(at.x, at.y)
    }

    fn dimensions(&self) -> bracket_pathfinding::prelude::Point {
        bracket_pathfinding::prelude::Point::new(self.size.width(), self.size.height())
    }
}
