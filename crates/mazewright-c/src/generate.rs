//! Making a maze.

use std::mem::MaybeUninit;

use mazewright::{Algorithm, Generator};

use crate::boundary::{Out, make, meaning, mw_status, need};
use crate::grid::{mw_ends, mw_grid, with_ends};
use crate::values::whole;

/// A way to make a maze.
#[repr(i32)]
#[derive(Clone, Copy)]
pub enum mw_algorithm {
    /// Long winding corridors.
    MW_ALGORITHM_BACKTRACKER = 0,
    /// Long corridors.
    MW_ALGORITHM_HUNT_AND_KILL = 1,
    /// Between the backtracker and Prim's.
    MW_ALGORITHM_GROWING_TREE = 2,
    /// Many short dead ends.
    MW_ALGORITHM_KRUSKAL = 3,
    /// Very many short dead ends.
    MW_ALGORITHM_PRIM = 4,
    /// Every perfect maze is equally likely.
    MW_ALGORITHM_WILSON = 5,
    /// The same, and slower.
    MW_ALGORITHM_ALDOUS_BRODER = 6,
    /// Row by row, with no grain.
    MW_ALGORITHM_ELLER = 7,
    /// One corridor along the top.
    MW_ALGORITHM_SIDEWINDER = 8,
    /// The board of the classic patrol.
    MW_ALGORITHM_SIDEWINDER_CLASSIC = 9,
    /// A strong diagonal grain.
    MW_ALGORITHM_BINARY_TREE = 10,
    /// Long straight walls.
    MW_ALGORITHM_DIVISION = 11,
    /// Connected caverns. Its size counts tiles.
    MW_ALGORITHM_CAVES = 12,
    /// Rooms and corridors. Its size counts tiles.
    MW_ALGORITHM_DUNGEON = 13,
}

const ALGORITHMS: [Algorithm; 14] = [
    Algorithm::Backtracker,
    Algorithm::HuntAndKill,
    Algorithm::GrowingTree,
    Algorithm::Kruskal,
    Algorithm::Prim,
    Algorithm::Wilson,
    Algorithm::AldousBroder,
    Algorithm::Eller,
    Algorithm::Sidewinder,
    Algorithm::SidewinderClassic,
    Algorithm::BinaryTree,
    Algorithm::Division,
    Algorithm::Caves,
    Algorithm::Dungeon,
];

/// The maze to make.
#[repr(C)]
pub struct mw_maze_options {
    /// How to make it.
    pub algorithm: MaybeUninit<mw_algorithm>,
    /// Its cells across.
    pub width: i32,
    /// Its cells down.
    pub height: i32,
    /// The same seed gives the same maze, on every platform and in every release.
    pub seed: u64,
    /// The share of its dead ends to open, from 0 to 1, which adds loops.
    pub braid: f64,
    /// Whether a cell is one tile, with thin walls as fences. Otherwise walls are tiles too, and the cell (x, y) is the
    /// tile (2x + 1, 2y + 1).
    pub has_thin_walls: bool,
}

/// Makes a maze as a map. `ends` may be null.
#[unsafe(no_mangle)]
pub extern "C" fn mw_grid_generate(
    options: Option<&mw_maze_options>,
    ends: Out<mw_ends>,
    grid: Out<Option<Box<mw_grid>>>,
) -> mw_status {
    make(grid, || {
        let options = need("the options", options)?;
        let (width, height) = (whole("a width", options.width)?, whole("a height", options.height)?);
        let generator = Generator::new(meaning("algorithm", options.algorithm, &ALGORITHMS)?, width, height);
        let level = generator.seed(options.seed).braid(options.braid).generate()?;
        with_ends(&if options.has_thin_walls { level } else { level.to_tiles()? }, ends)
    })
}
